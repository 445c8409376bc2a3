import { findFigures } from '../../values/figures.js';

/** Whether a row of a table that marks no heads may head those below: it has different words, or years, and no figure. */
export function mayHeadColumns(cells: string[]): boolean {
  const heads = cells.slice(1).filter((cell) => cell !== '');
  return heads.length > 0 && new Set(heads).size === heads.length && !heads.some(isFigure);
}

function isFigure(cell: string): boolean {
  if (!/\d/.test(cell) || /^(?:19|20)\d\d$/.test(cell)) return false;
  return !/\p{L}/u.test(cell) || statesPrice(cell);
}

export function statesPrice(text: string): boolean {
  return /\d/.test(text) && findFigures(text).some(({ kind }) => kind === 'amount' || kind === 'percentage');
}
