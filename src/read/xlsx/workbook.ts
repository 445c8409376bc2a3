import type { Row } from '../files/table.js';
import type { Archive } from '../files/zip.js';
import { Part } from '../office/package.js';
import { drawnParagraphs, elementsNamed, isTrue, relationOf } from '../office/xml.js';
import { type Book, readSheet } from './sheet.js';
import { numberFormats, sharedStrings } from './values.js';

const WORKBOOK = 'xl/workbook.xml';

export interface Sheet {
  name: string;
  hidden: boolean;
  /** Empty for a hidden sheet, which is not read. */
  rows: Row[];
  /** The paragraphs of its text boxes, if it is read as displayed. */
  notes: string[];
}

export function isWorkbook(archive: Archive): boolean {
  return archive.names.includes(WORKBOOK);
}

/**
 * The sheets of an .xlsx file, with the targets of their links. No formula is evaluated. `asDisplayed` gives numbers
 * in their formats and leaves hidden rows and columns out; without it they are plain, and dates are ISO.
 */
export async function readWorkbook(archive: Archive, { asDisplayed = false } = {}): Promise<Sheet[]> {
  const workbook = await Part.at(archive, WORKBOOK);
  const xml = await workbook.xml();
  const book: Book = {
    asDisplayed,
    strings: sharedStrings(await workbook.xmlOfType('sharedStrings')),
    formats: numberFormats(await workbook.xmlOfType('styles')),
    from1904: elementsNamed(xml, 'workbookPr').some(({ date1904 }) => isTrue(date1904)),
    cellsUsed: 0,
  };

  const sheets: Sheet[] = [];
  for (const attributes of elementsNamed(xml, 'sheet')) {
    const { name = '', state = 'visible' } = attributes;
    const part = state === 'visible' ? await workbook.related(relationOf(attributes)) : null;
    const rows = part ? readSheet(await part.xml(), book, (id) => part.targetOf(id)) : [];
    const notes = part && asDisplayed ? drawnParagraphs(await part.xmlOfType('drawing')) : [];
    sheets.push({ name, hidden: !part, rows, notes });
  }
  return sheets;
}
