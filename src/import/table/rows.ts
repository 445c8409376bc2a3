import { Refusal } from '../../core/refusal.js';
import { sourceSchema } from '../../core/source.js';
import { looksLikeAddress } from '../../core/url.js';
import { type Cell, headingKey, hyperlinkIn, type Row, rowsUnder } from '../../read/files/table.js';
import { addressInCell, quote } from '../address.js';
import { orProblem, refuseTooMany } from '../collect.js';
import { isMapping, jsonIn, type Mapping } from '../shapes.js';
import type { Draft, Found } from '../types.js';
import { exactEntries } from './cells.js';
import { type Column, columnFor, isExportHeader } from './columns.js';
import { undefused } from './csv.js';

export interface Table {
  header: Row;
  rows: Row[];
  /** In separated text, a cell beyond the header means that a separator has split another. */
  separated: boolean;
}

/** The sources in the rows under a header. */
export function readRows({ header, rows: all, separated }: Table): Omit<Found, 'format'> {
  const rows = rowsUnder(header, all);
  refuseTooMany(rows.length);
  const layout = layoutOf(header, rows);
  const complete = isExportHeader(header.cells.map(({ text }) => text));
  const drafts = rows.map((row) => {
    const where = `row ${row.number}`;
    return orProblem(where, () => {
      if (separated) refuseBroken(row, header, layout);
      const draft = draftOf(row, layout);
      const isPartner = complete && 'partner' in draft.input && !('id' in draft.input || 'url' in draft.input);
      return { where, ...draft, ...(isPartner && { isPartner }) };
    });
  });
  return {
    complete,
    drafts,
    notes: [...skippedAbove(header, all), ...unusedColumns(header, rows, layout, separated)],
  };
}

/** What a column makes of a cell's text. */
export function cellValue(column: Column, written: string): unknown {
  const text = undefused(written);
  const exact = exactEntries(text);
  if (exact === null) return column.read(text);
  return column.isList ? exact : exact.join('\n');
}

/** The column at each place. Of two that claim one value, that with addresses and the more telling heading wins. */
function layoutOf(header: Row, rows: Row[]): Map<number, Column> {
  const claims = header.cells.flatMap(({ text }, place) => {
    const heading = headingKey(text);
    const column = columnFor(heading);
    if (!column) return [];
    const order = column.headings.indexOf(heading);
    // "Offer URL" says less than "URL", and more than "Website".
    const rank = order >= 0 ? order : column.headings.indexOf('link') + 0.5;
    const hollow = column.key === 'url' && !rows.some(({ cells }) => holdsAddress(cells[place]));
    return [{ place, column, rank: hollow ? rank + column.headings.length : rank }];
  });
  const winners = claims.filter(
    (claim) =>
      claim.column.isList ||
      claim === claims.filter(({ column }) => column === claim.column).sort((a, b) => a.rank - b.rank)[0],
  );
  return new Map(winners.map(({ place, column }) => [place, column]));
}

function holdsAddress(cell: Cell | undefined): boolean {
  return cell !== undefined && looksLikeAddress(withFormulaRead(cell).link ?? cell.text);
}

/** A CSV file may hold the formulas themselves: a link, or `="007"` to keep a text from becoming a number. */
function withFormulaRead(cell: Cell): Cell {
  if (!cell.text.startsWith('=')) return cell;
  const found = hyperlinkIn(cell.text);
  return found ? { text: found.label, link: found.link } : { ...cell, text: cell.text.replace(/^="([^"]*)"$/, '$1') };
}

function refuseBroken({ cells }: Row, header: Row, layout: Map<number, Column>): void {
  if (cells.slice(header.cells.length).some(({ text }) => text !== '')) {
    throw new Refusal(
      'invalid',
      'The row has more cells than the header. Put a cell that holds the separator in quotation marks.',
    );
  }
  const swallows = (place: number): boolean =>
    /\n[^]*?[,;\t|]\s?https?:\/\/|\nhttps?:\/\/[^\n]*[,;\t|]/.test(cells[place]?.text.slice(0, 2000) ?? '');
  if ([...layout].some(([place, { key }]) => ['name', 'partner', 'id'].includes(key) && swallows(place))) {
    throw new Refusal('invalid', 'A quotation mark (") is not closed, so that one cell runs on into the next rows.');
  }
}

function draftOf({ cells }: Row, layout: Map<number, Column>): Omit<Draft, 'where'> {
  const input: Mapping = {};
  const rule: Mapping = {};
  const notes: string[] = [];
  const linkless = ![...layout.values()].some(({ key }) => key === 'url');

  for (const [place, column] of layout) {
    const cell = withFormulaRead(cells[place] ?? { text: '' });
    if (cell.text === '') continue;
    const { key } = column;
    if (key === 'url' || (key === 'name' && linkless && cell.link !== undefined)) {
      const { address, note } = addressInCell(cell);
      input.url = exactEntries(address)?.join('\n') ?? address;
      if (note !== undefined) notes.push(note);
      if (key === 'url') continue;
    }

    const value = cellValue(column, key === 'ourPage' ? (cell.link ?? cell.text) : cell.text);
    const target = column.inRule ? rule : input;
    if ((key === 'owner' || key === 'channel') && !sourceSchema.shape[key].safeParse(value).success) {
      // Spreadsheets name people as people do. That is no reason to leave the page unwatched.
      notes.push(`Not carried over: the ${key} ${quote(cell.text)}, which is not a Slack id. Pick it in Slack.`);
    } else {
      target[key] = column.isList ? [target[key] ?? [], value].flat() : value;
    }
  }

  const otherKeys = typeof input.rule === 'string' ? jsonIn(input.rule) : {};
  if (!isMapping(otherKeys)) throw new Refusal('invalid', 'rule: must be a JSON object, such as {"links": "all"}');
  return { input: { ...input, rule: { ...otherKeys, ...rule } }, notes };
}

function skippedAbove(header: Row, rows: Row[]): string[] {
  return rows
    .filter(({ number, cells }) => number < header.number && cells.some(holdsAddress))
    .map(({ number }) => `Left out: row ${number}, which holds an address but stands above the header.`);
}

function unusedColumns(header: Row, rows: Row[], layout: Map<number, Column>, separated: boolean): string[] {
  const filled = new Set(rows.flatMap(({ cells }) => cells.flatMap(({ text }, place) => (text === '' ? [] : [place]))));
  const names = [...filled]
    .filter((place) => !layout.has(place) && (!separated || place < header.cells.length))
    .sort((a, b) => a - b)
    .map((place) => (header.cells[place]?.text ? quote(header.cells[place].text) : `column ${place + 1} (no heading)`));
  return names.length > 0 ? [`Columns that are not imported: ${names.join(', ')}.`] : [];
}
