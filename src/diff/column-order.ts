import { findFigures } from '../values/figures.js';

/**
 * Follows columns that changed places. Give the function the changed lines of the new text from the top, counted from 1:
 * it returns each old row with its cells in the order of the new heads.
 */
export function columnOrder(lines: string[]): (before: string, after: string, line: number) => string {
  let table = { order: [] as number[], lastLine: 0 };
  return (before, after, line) => {
    const cells = cellsOf(before);
    const order = cellsOf(after).map((head) => cells.indexOf(head));
    const isEachOnce = order.length === cells.length && new Set(order).size === cells.length && !order.includes(-1);
    if (isEachOnce && findFigures(before).length === 0) table = { order, lastLine: lastRowFrom(lines, line) };
    const isInTable = line <= table.lastLine && cells.length === table.order.length;
    return isInTable ? table.order.map((at) => cells[at]).join(' | ') : before;
  };
}

function cellsOf(row: string): string[] {
  return row.split('|').map((cell) => cell.trim());
}

function lastRowFrom(lines: string[], line: number): number {
  let last = line;
  while (lines[last]?.includes('|')) last += 1;
  return last;
}
