import { posix } from 'node:path';
import { rejectedFile } from '../files/rejected.js';
import type { Row } from '../files/table.js';
import { decodeTextFile } from '../decode.js';
import type { Archive } from '../files/zip.js';
import { type Book, readSheet } from './sheet.js';
import { dateStyles, sharedStrings } from './values.js';
import { elementsNamed, relationOf } from '../office/xml.js';

const WORKBOOK = 'xl/workbook.xml';

export interface Sheet {
  name: string;
  hidden: boolean;
  /** Empty for a hidden sheet, which is not read. */
  rows: Row[];
}

interface Relationship {
  id: string;
  type: string;
  target: string;
}

export function isWorkbook(archive: Archive): boolean {
  return archive.names.includes(WORKBOOK);
}

/** The sheets of an .xlsx file, with the targets of their links. No formula is evaluated. */
export async function readWorkbook(archive: Archive): Promise<Sheet[]> {
  const workbook = await partOf(archive, WORKBOOK);
  const relationships = await relationshipsOf(archive, WORKBOOK);
  const paths = new Map(relationships.map(({ id, target }) => [id, posix.resolve('/xl', target).slice(1)]));
  const partOfType = async (wanted: string): Promise<string> => {
    const path = paths.get(relationships.find(({ type }) => type.endsWith(`/${wanted}`))?.id ?? '');
    return path === undefined ? '' : partOf(archive, path);
  };

  const from1904 = elementsNamed(workbook, 'workbookPr').some(
    ({ date1904 }) => date1904 === '1' || date1904 === 'true',
  );
  const book: Book = {
    strings: sharedStrings(await partOfType('sharedStrings')),
    dateStyles: dateStyles(await partOfType('styles')),
    epoch: from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30),
    cellsUsed: 0,
  };

  const sheets: Sheet[] = [];
  for (const attributes of elementsNamed(workbook, 'sheet')) {
    const { name = '', state = 'visible' } = attributes;
    const hidden = state !== 'visible';
    sheets.push({
      name,
      hidden,
      rows: hidden ? [] : await rowsOf(archive, paths.get(relationOf(attributes)) ?? '', book),
    });
  }
  return sheets;
}

async function rowsOf(archive: Archive, path: string, book: Book): Promise<Row[]> {
  const links = new Map((await relationshipsOf(archive, path)).map(({ id, target }) => [id, target]));
  return readSheet(await partOf(archive, path), book, links);
}

async function partOf(archive: Archive, path: string): Promise<string> {
  const bytes = await archive.read(path);
  if (bytes === null) throw rejectedFile('The workbook is damaged: one of its parts is missing. Save it again.');
  return decodeTextFile(bytes);
}

async function relationshipsOf(archive: Archive, path: string): Promise<Relationship[]> {
  const bytes = await archive.read(`${posix.dirname(path)}/_rels/${posix.basename(path)}.rels`);
  const elements = bytes === null ? [] : elementsNamed(decodeTextFile(bytes), 'Relationship');
  return elements.map(({ Id = '', Type = '', Target = '' }) => ({ id: Id, type: Type, target: Target }));
}
