import type { Element } from 'domhandler';
import { distinct } from '../../core/lists.js';
import type { Place } from '../../core/reading.js';
import { statesPrice } from '../text/tables.js';
import { linesOf, textOf } from './lines.js';
import { ancestorsOf, childElements } from './tree.js';

const MAX_COLUMNS = 50;
const MAX_HEAD_ROWS = 3;
/** A longer row of one cell is a note. */
const MAX_GROUP_LENGTH = 40;

/** For each row, the cell that covers each column. */
type Grid = Map<Element, Element[]>;

interface Table {
  grid: Grid;
  headRows: Element[];
  columns: string[];
  /** For each row, the last one above it with a single cell, which names a group of rows. */
  groups: Map<Element, string>;
}

/** Gives the heads of a row's cells: of their columns, and those that reach into the row from one above. */
export function tableHeads(): (cells: Element[]) => Place {
  const tables = new Map<Element, Table>();
  return (cells) => {
    const [row, ...around] = cells[0] ? ancestorsOf(cells[0]) : [];
    const element = around.find(({ name }) => name === 'table');
    if (!row || !element) return { path: [] };
    const table = tables.get(element) ?? tableOf(element);
    tables.set(element, table);
    const [first, ...slots] = table.grid.get(row) ?? [];
    if (!first) return { path: [] };
    // A head may have its plan's price below its name.
    if (table.headRows.includes(row))
      return { path: [], ...(cells.some((cell) => linesOf([cell]).length > 1) && { columns: cells.map(nameOf) }) };
    return {
      path: distinct([table.groups.get(row), first.parent === row ? null : textOf(first)]),
      columns: cells.map((cell) => table.columns[[first, ...slots].indexOf(cell)] ?? ''),
    };
  };
}

function tableOf(table: Element): Table {
  const rows = childElements(table)
    .flatMap(childElements)
    .filter(({ name }) => name === 'tr');
  const grid = gridOf(rows);
  const end = rows.findIndex((row, at) => at === MAX_HEAD_ROWS || !isHeadRow(row, at));
  const headRows = rows.slice(0, Math.max(end, 0));
  const heads = headRows.map((row) => grid.get(row) ?? []);
  const columns = Array.from({ length: Math.max(0, ...heads.map(({ length }) => length)) }, (_, column) => {
    const names = heads.flatMap((slots) => slots[column] ?? []).map(nameOf);
    return [...new Set(names)].filter(Boolean).join(' · ');
  });
  const groups = new Map<Element, string>();
  let group = '';
  for (const row of rows.slice(headRows.length)) {
    const [cell, other] = childElements(row);
    if (cell && !other && spanOf(cell.attribs.colspan) > 1) group = nameOf(cell);
    else if (group !== '' && group.length <= MAX_GROUP_LENGTH) groups.set(row, group);
  }
  return { grid, headRows, columns, groups };
}

/** Without the price and the button that follow a plan's name. */
function nameOf(cell: Element): string {
  const lines = linesOf([cell]);
  const priced = lines.length > 1 ? lines.findIndex(statesPrice) : -1;
  return lines.slice(0, priced > 0 ? priced : undefined).join(' ');
}

/** Marked as one; or the first row, if it has words where the others have figures. */
function isHeadRow(row: Element, at: number): boolean {
  const [, ...cells] = childElements(row);
  if ((row.parent as Element).name === 'thead') return true;
  if (cells.length > 0 && cells.every(({ name }) => name === 'th')) return true;
  return at === 0 && cells.length > 1 && !cells.some((cell) => /\d/.test(textOf(cell)));
}

function gridOf(rows: Element[]): Grid {
  const slots = rows.map((): Element[] => []);
  for (const [at, row] of rows.entries()) {
    let column = 0;
    for (const cell of childElements(row)) {
      while (slots[at]?.[column]) column++;
      const end = Math.min(column + spanOf(cell.attribs.colspan), MAX_COLUMNS);
      for (const covered of slots.slice(at, at + spanOf(cell.attribs.rowspan))) {
        for (let slot = column; slot < end; slot++) covered[slot] = cell;
      }
      column = end;
    }
  }
  return new Map(rows.map((row, at) => [row, slots[at] ?? []]));
}

function spanOf(attribute = ''): number {
  return Math.min(Math.max(Number.parseInt(attribute, 10) || 1, 1), MAX_COLUMNS);
}
