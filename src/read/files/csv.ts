import { CsvError, parse } from 'csv-parse/sync';
import { MB } from '../../core/size.js';
import { megabytes } from '../../core/words.js';
import { decodeTextFile } from '../decode.js';
import { rejectedFile } from './rejected.js';
import {
  cellOf,
  describeHeadings,
  filledCells,
  findHeader,
  type HeaderScore,
  headingKey,
  keysOf,
  MAX_COLUMNS,
  MAX_ROWS,
  MAX_ROWS_TO_HEADER,
  type Row,
  rowsUnder,
  tooManyRows,
} from './table.js';

export const MAX_TEXT_BYTES = 20 * MB;

/** Stands for none: in a table of one column, a comma is part of the cell. */
const NO_SEPARATOR = '\0';
const SEPARATORS = [NO_SEPARATOR, '\t', ';', ',', '|'];
const SAMPLE_LENGTH = 128 * 1024;
/** Excel obeys this line and does not show it. */
const SEPARATOR_LINE = /^"?sep=([^\r\n])"?[,;\t ]*(?:\r\n?|\n)/i;

/** The text of a file, if it is text and within the limit. */
export function textOfFile(bytes: Uint8Array): string {
  if (bytes.length > MAX_TEXT_BYTES)
    throw rejectedFile(`The file is larger than ${megabytes(MAX_TEXT_BYTES)}. Split it.`);
  const text = withoutTail(decodeTextFile(bytes), '\0\x1a');
  if (text.includes('\0')) throw rejectedFile('The file is not plain text. Save it as CSV.');
  return text;
}

/** Reads separated values. The separator is the one that gives the best header, or without one, the most even rows. */
export function readCsv(file: string, score: HeaderScore): { rows: Row[]; header: Row | null } {
  const [line = '', declared] = SEPARATOR_LINE.exec(file) ?? [];
  const text = file.slice(line.length);
  const rows = splitRows(text, declared ?? bestSeparator(text, score));
  return { rows, header: findHeader(rows, score)?.row ?? null };
}

function splitRows(text: string, separator: string): Row[] {
  const rows: Row[] = [];
  let last = 0;
  try {
    forEachRow(text, separator, (row) => {
      last = row.number;
      if (row.number > MAX_ROWS) throw tooManyRows();
      if (row.cells.length > MAX_COLUMNS) throw rejectedFile(`Row ${row.number} has more than ${MAX_COLUMNS} columns.`);
      if (filledCells(row).length > 0) rows.push(row);
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw rejectedFile(`Row ${last + 1} has a quotation mark (") that is not closed where its cell ends.`);
  }
  return rows;
}

function bestSeparator(text: string, score: HeaderScore): string {
  const trials = SEPARATORS.map((separator) => {
    const rows = sampleRows(text, separator);
    const header = findHeader(rows, score);
    // Without a separator "url,,," has the key of "url", but under the comma the same header is wider and wins.
    return { separator, rank: header?.rank ?? 0, evenness: evenness(rows) };
  });
  const best = trials.sort((a, b) => b.rank - a.rank || (a.rank === 0 ? b.evenness - a.evenness : 0))[0];
  return best?.separator ?? ',';
}

/** How many rows share the most common width, rows of one cell aside. */
function evenness(rows: Row[]): number {
  const widths = rows.map(({ cells }) => cells.length).filter((width) => width > 1);
  return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
}

function sampleRows(text: string, separator: string): Row[] {
  const rows: Row[] = [];
  try {
    forEachRow(text.slice(0, SAMPLE_LENGTH), separator, (row) => {
      if (rows.length < MAX_ROWS_TO_HEADER && filledCells(row).length > 0) rows.push(row);
    });
  } catch (error) {
    // The wrong separator, or the end of the sample, can leave a quotation mark open. The rows before it still tell.
    if (!(error instanceof CsvError)) throw error;
  }
  return rows;
}

function forEachRow(text: string, separator: string, take: (row: Row) => void): void {
  let number = 0;
  parse(text, {
    delimiter: separator,
    record_delimiter: ['\r\r\n', '\r\n', '\n', '\r'],
    trim: true,
    relax_quotes: true,
    relax_column_count: true,
    on_record(record: string[]) {
      take({ number: ++number, cells: record.slice(0, MAX_COLUMNS + 1).map(cellOf) });
      return null;
    },
  });
}

function withoutTail(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** The cells of one column of a team's reviewed CSV that are not empty, however the file was saved. */
export function readReviewedColumn(bytes: Uint8Array, column: string): string[] {
  const wanted = headingKey(column);
  const { rows, header } = readCsv(textOfFile(bytes), (keys) => Number(keys.includes(wanted)));
  if (header === null) throw rejectedFile(`The reviewed CSV has no column "${column}". ${describeHeadings(rows)}`);

  const places = keysOf(header).flatMap((key, place) => (key === wanted ? [place] : []));
  return rowsUnder(header, rows)
    .flatMap(({ cells }) => places.map((place) => cells[place]?.text ?? ''))
    .filter((text) => text !== '');
}
