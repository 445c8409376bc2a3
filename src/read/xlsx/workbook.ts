import { distinct } from '../../core/lists.js';
import type { Row } from '../files/table.js';
import type { Archive } from '../files/zip.js';
import { Part } from '../office/package.js';
import { drawnParagraphs, elementsNamed, isTrue, onlyCountsPages, relationOf } from '../office/xml.js';
import { normaliseLine } from '../text/normalise.js';
import { type Book, readSheet } from './sheet.js';
import { numberFormats, stringsIn, struckStyles } from './values.js';

const WORKBOOK = 'xl/workbook.xml';

export interface Sheet {
  name: string;
  hidden: boolean;
  /** Empty for a hidden sheet, which is not read. */
  rows: Row[];
  /** Its text boxes, comments and page margins, if it is read as displayed. */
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
  const styles = await workbook.xmlOfType('styles');
  const book: Book = {
    asDisplayed,
    strings: stringsIn(await workbook.xmlOfType('sharedStrings'), 'si', asDisplayed),
    formats: numberFormats(styles),
    struck: asDisplayed ? struckStyles(styles) : [],
    from1904: elementsNamed(xml, 'workbookPr').some(({ date1904 }) => isTrue(date1904)),
    cellsUsed: 0,
  };

  const sheets: Sheet[] = [];
  for (const attributes of elementsNamed(xml, 'sheet')) {
    const { name = '', state = 'visible' } = attributes;
    const part = state === 'visible' ? await workbook.related(relationOf(attributes)) : null;
    const { rows, margins } = part
      ? readSheet(await part.xml(), book, (id) => part.targetOf(id))
      : { rows: [], margins: [] };
    const notes = part && asDisplayed ? await notesOf(part, margins) : [];
    sheets.push({ name, hidden: !part, rows, notes });
  }
  return sheets;
}

async function notesOf(sheet: Part, margins: string[]): Promise<string[]> {
  return [
    ...drawnParagraphs(await sheet.xmlOfType('drawing')),
    ...stringsIn(await sheet.xmlOfType('comments'), 'comment', true).map((text) => `Comment: ${text}`),
    ...distinct(margins.map(normaliseLine)).filter((text) => !onlyCountsPages(text)),
  ];
}
