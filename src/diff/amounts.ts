// Whether two figures say the same, however they are spelled.
import { findFigures, sameFigure, toldFrom } from '../values/figures.js';
import { readNumbers } from '../values/numbers.js';
import { squeeze, type Token } from './tokens.js';

/** Not working days or nights, which the value of a period does not tell from these. */
const PLAIN_TIME =
  /(?<!business|working|calendar|consecutive|full)[ -](?:minute[ns]?|minutos?|hours?|stunden?|heures?|horas?|days?|tag(?:e[ns]?)?|jours?|d[ií]as?|weeks?|wochen?|semaines?|semanas?)$/i;

export function mayBeSameAmount(from: Token, to: Token): boolean {
  return amountOf(from) === amountOf(to) || mayBeSamePrice(from, to) || mayBeSameNumber(from, to);
}

/** `three (3) months` is `3 months`, `12 months` is `one year`, and `1.5%` is `1.50%`. */
export function amountOf({ kind, text: written }: Token): string {
  const text = written.replace(/^\D*\((\d+)\)/, '$1');
  const [figure] = kind === 'number' ? [] : findFigures(text);
  const value = figure?.text === text && figure.values.length === 1 ? figure.values.join() : null;
  if (value !== null && (kind !== 'duration' || /^P\d+M$/.test(value) || PLAIN_TIME.test(text))) return value;
  return squeeze(text).toLowerCase();
}

export function currencyOf({ kind, text }: Token): string | undefined {
  return kind === 'money' ? findFigures(text)[0]?.values[0]?.split(' ')[1] : undefined;
}

/** `€1,200` can be read in two ways, and `1200 EUR` is one of them. */
function mayBeSamePrice(from: Token, to: Token): boolean {
  const [[was], [now]] = from.kind === 'money' ? [findFigures(from.text), findFigures(to.text)] : [[], []];
  return was?.text === from.text && now?.text === to.text && sameFigure(toldFrom([now])(was), toldFrom([was])(now));
}

function mayBeSameNumber(from: Token, to: Token): boolean {
  const unitOf = ({ text }: Token): string => text.replace(/\P{L}/gu, '');
  if (from.kind !== 'number' && (from.kind !== 'quantity' || unitOf(from) !== unitOf(to))) return false;
  const [was, now] = [readNumbers(from.text, null), readNumbers(to.text, null)];
  return was.some((value) => now.includes(value));
}
