import type { PlacedLine, Raw } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import type { Opened } from '../fields.js';
import type { Cell } from '../files/table.js';
import { readOfficeFile, targetAfter } from '../office/package.js';
import { finishUnstructured } from '../text/finish.js';
import { normaliseLine } from '../text/normalise.js';
import { mayHeadColumns } from '../text/tables.js';
import { readWorkbook, type Sheet } from './workbook.js';

/** A line for each row of each visible sheet. Where there are several, each begins with its name. */
export async function readXlsx(raw: Raw, rule: Rule): Promise<Opened> {
  const { content, title } = await readOfficeFile(raw, (archive) => readWorkbook(archive, { asDisplayed: true }));
  const sheets = content.filter(({ rows, notes }) => rows.length + notes.length > 0);
  const textOf = ({ text, link }: Cell): string => normaliseLine(text + targetAfter(link, rule, raw.url));
  const lines = sheets
    .flatMap((sheet) => sheetLines(sheet, sheets.length > 1, textOf))
    .filter(({ text }) => text !== '');
  return { reading: await finishUnstructured('xlsx', lines, rule, title) };
}

function sheetLines({ name, rows, notes }: Sheet, isNamed: boolean, textOf: (cell: Cell) => string): PlacedLine[] {
  const used = new Set(rows.flatMap(({ cells }) => cells.flatMap(({ text }, column) => (text === '' ? [] : column))));
  const sheet = isNamed ? [normaliseLine(name)] : [];
  let section = sheet;
  let columns: string[] = [];
  let nextRow = 0;
  const rowLines = rows.map((row): PlacedLine => {
    const cells = row.cells.filter((_, column) => used.has(column)).map(textOf);
    const filled = cells.filter((cell) => cell !== '');
    if (filled.length <= 1) {
      section = [...sheet, ...filled];
      return { text: filled.join(''), place: { path: sheet } };
    }
    // Within a table, a row of words is an entry, such as one whose prices are “on request”.
    const opensTable = row.number !== nextRow || filled.length > columns.filter(Boolean).length;
    const isHead = opensTable && mayHeadColumns(cells);
    const place = isHead ? { path: section } : { path: section, columns: cells.map((_, at) => columns[at] ?? '') };
    nextRow = row.number + 1;
    if (isHead) columns = cells;
    // Empty cells stay, so that a price which moves to another column is a change.
    return { text: normaliseLine(cells.join(' | ')), place };
  });
  const plain = (text: string): PlacedLine => ({ text: normaliseLine(text), place: { path: sheet } });
  return [...sheet.map((title) => plain(`Sheet: ${title}`)), ...rowLines, ...notes.map(plain)];
}
