import { looksLikeAddress } from '../../core/url.js';
import { readCsv } from '../../read/files/csv.js';
import { rejectedFile } from '../../read/files/rejected.js';
import { describeHeadings, filledCells, findHeader, keysOf, type Row } from '../../read/files/table.js';
import type { Archive } from '../../read/files/zip.js';
import { readWorkbook } from '../../read/xlsx/workbook.js';
import { addressInCell, quote } from '../address.js';
import { linesOf, readList } from '../list.js';
import type { Found } from '../types.js';
import { columnFor, headerScore } from './columns.js';
import { readRows } from './rows.js';

type Part = Omit<Found, 'format'>;

/** Separated values with a header, or else a plain list. */
export function readTextTable(text: string): Found {
  const { rows, header } = readCsv(text, headerScore);
  if (header && isHeader(header, rows)) return { format: 'CSV', ...readRows({ header, rows, separated: true }) };
  return readList(linesOf(text)) ?? refuseHeaderless(rows);
}

/** Every visible sheet that has addresses: teams keep one for each partner. */
export async function readSpreadsheet(archive: Archive): Promise<Found> {
  const sheets = (await readWorkbook(archive)).map((sheet) => ({ ...sheet, part: readSheet(sheet.rows) }));
  if (sheets.every(({ part }) => part === null))
    refuseHeaderless(sheets.find(({ rows }) => rows.length > 0)?.rows ?? []);

  const several = sheets.filter(({ rows }) => rows.length > 0).length > 1;
  const parts = sheets.map(({ name, hidden, rows, part }): Part => {
    const sheet = `sheet ${quote(name)}`;
    if (part === null) {
      const why = hidden ? 'is hidden' : 'has no column of addresses';
      return { drafts: [], notes: hidden || rows.length > 0 ? [`Left out: ${sheet}, which ${why}.`] : [] };
    }
    if (!several) return part;
    return {
      drafts: part.drafts.map((draft) => ({ ...draft, where: `${draft.where} of ${sheet}` })),
      notes: part.notes.map((note) => `Sheet ${quote(name)}: ${note}`),
    };
  });
  return {
    format: 'Excel workbook',
    complete: sheets.every(({ part }) => part === null || part.complete),
    drafts: parts.flatMap(({ drafts }) => drafts),
    notes: parts.flatMap(({ notes }) => notes),
  };
}

function readSheet(rows: Row[]): Part | null {
  const header = findHeader(rows, headerScore)?.row ?? headerOverLinks(rows);
  if (header && isHeader(header, rows)) return readRows({ header, rows, separated: false });
  if (rows.some((row) => filledCells(row).length > 1)) return null;
  return readList(
    rows.flatMap((row) =>
      filledCells(row).map((cell) => ({ where: `row ${row.number}`, text: addressInCell(cell).address })),
    ),
  );
}

/** A sheet needs no column of addresses where its names are links. */
function headerOverLinks(rows: Row[]): Row | undefined {
  const isName = (heading: string): boolean => columnFor(heading)?.key === 'name';
  const header = findHeader(rows, (headings) => Number(headings.some(isName)))?.row;
  const place = header ? keysOf(header).findIndex(isName) : -1;
  return rows.some(({ cells }) => cells[place]?.link !== undefined) ? header : undefined;
}

/** In a list without a header, `acme.example/link` or a stray "Links" further down could pass for one. */
function isHeader(candidate: Row, rows: Row[]): boolean {
  const hasAddress = ({ cells }: Row): boolean => cells.some(({ text }) => looksLikeAddress(text));
  return headerScore(keysOf(candidate)) > 1 || !rows.some((row) => row.number <= candidate.number && hasAddress(row));
}

function refuseHeaderless(rows: Row[]): never {
  const safe = rows
    .slice(0, 50)
    .map((row) => ({ ...row, cells: row.cells.map(({ text }) => ({ text: text && quote(text).slice(1, -1) })) }));
  throw rejectedFile(`No column is headed “url”. Put that heading above the addresses. ${describeHeadings(safe)}`);
}
