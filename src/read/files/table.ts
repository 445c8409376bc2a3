import type { Refusal } from '../../core/refusal.js';
import { rejectedFile } from './rejected.js';

export const MAX_ROWS = 200_000;
export const MAX_COLUMNS = 1000;
/** The header must be among the first so many rows that are not blank. */
export const MAX_ROWS_TO_HEADER = 50;

export interface Cell {
  /** Without the space around it. */
  text: string;
  /** Where a hyperlink leads. */
  link?: string;
}

/** A row that is not blank. */
export interface Row {
  /** As a spreadsheet shows it. */
  number: number;
  cells: Cell[];
}

/** How much a row looks like the header that is sought: 0 if it cannot be, and the more the better. */
export type HeaderScore = (keys: string[]) => number;

/** The same for headings that differ only in case, accents, spacing or punctuation. */
export function headingKey(heading: string): string {
  const folded = heading.normalize('NFKD').toLowerCase();
  return folded.replace(/[^\p{L}\p{N}]/gu, '') || folded.trim();
}

export function keysOf(row: Row): string[] {
  return row.cells.map(({ text }) => headingKey(text));
}

export function filledCells(row: Row): Cell[] {
  return row.cells.filter(({ text, link }) => text !== '' || link !== undefined);
}

export function cellOf(written: string): Cell {
  return {
    text: written
      .replace(/\r\n?/g, '\n')
      .replace(/^[\u200b\ufeff]|[\u200b\ufeff]$/g, '')
      .trim(),
  };
}

/** The best header among the first rows. Of equals, the widest, since a title is narrow; then the first. */
export function findHeader(rows: Row[], score: HeaderScore): { row: Row; rank: number } | null {
  const ranked = rows.slice(0, MAX_ROWS_TO_HEADER).flatMap((row) => {
    const points = score(keysOf(row));
    return points > 0 ? [{ row, rank: points * (MAX_COLUMNS + 1) + row.cells.length }] : [];
  });
  return ranked.sort((a, b) => b.rank - a.rank)[0] ?? null;
}

/** The rows under a header, without its repetitions, which printed reports and joined files have. */
export function rowsUnder(header: Row, rows: Row[]): Row[] {
  const keys = keysOf(header);
  const repeats = ({ cells }: Row): boolean =>
    keys.every((key, column) => key === headingKey(cells[column]?.text ?? ''));
  return rows.filter((row) => row.number > header.number && !repeats(row));
}

/** For a message: the headings of the row that is most likely the header. */
export function describeHeadings(rows: Row[]): string {
  const [widest = []] = rows
    .slice(0, MAX_ROWS_TO_HEADER)
    .map(filledCells)
    .sort((a, b) => b.length - a.length);
  if (widest.length === 0) return 'It is empty.';
  const headings = widest.slice(0, 30).map(({ text }) => JSON.stringify(text.slice(0, 60)));
  return `The columns found are ${headings.join(', ')}${widest.length > headings.length ? ' and more' : ''}.`;
}

export function tooManyRows(): Refusal {
  return rejectedFile(`The table has more than ${MAX_ROWS.toLocaleString('en')} rows, blank ones included. Split it.`);
}

const ARGUMENT = String.raw`\s*("(?:[^"]|"")*"|\$?[A-Z]{1,3}\$?\d+)\s*`;
const HYPERLINK = new RegExp(String.raw`^=?\s*HYPERLINK\(${ARGUMENT}(?:\)$|[,;](?:${ARGUMENT}\)$)?)`, 'i');
const MAX_FORMULA_LENGTH = 8192;

/**
 * Takes a `HYPERLINK("target", "label")` formula apart without evaluating anything. An argument may also be a plain
 * reference such as `B2`, which `textAt` looks up.
 */
export function hyperlinkIn(
  formula: string,
  textAt: (reference: string) => string | undefined = () => undefined,
): { link: string; label: string } | null {
  if (formula.length > MAX_FORMULA_LENGTH) return null;
  const [, target, label] = HYPERLINK.exec(formula) ?? [];
  const valueOf = (argument = '""'): string | undefined =>
    argument.startsWith('"') ? argument.slice(1, -1).replaceAll('""', '"') : textAt(argument.replaceAll('$', ''));
  const link = valueOf(target);
  return link ? { link, label: valueOf(label) || link } : null;
}
