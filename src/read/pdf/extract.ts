import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getDocumentProxy } from 'unpdf';
import type { PDFDocumentProxy, PDFPageProxy } from 'unpdf/pdfjs';
import { normaliseLine } from '../text/normalise.js';
import { CannotRead } from '../unreadable.js';
import { withAnnotations } from './annotations.js';
import { inReadingOrder } from './columns.js';
import { baselineOf, leftOf, printedLines } from './lines.js';
import { pictureShare } from './pictures.js';
import { type Page, splitRunningHeads } from './running-heads.js';
import { TableWriter } from './tables.js';

export const MAX_PDF_PAGES = 2000;
const MAX_PDF_CHARACTERS = 20_000_000;
/** A scan often has a page number or a stamp as real text. Fewer characters than this on a page are no more. */
export const STAMP_CHARACTERS = 20;
/** Beside such a stamp, a picture that covers less of the page is a logo. */
const PICTURE_SHARE = 0.25;
/** Pages without text beyond so many are taken for pictures unseen, if the last one was. */
const MAX_PAGES_LOOKED_AT = 10;

/** The standard character maps, which Chinese, Japanese and Korean fonts name instead of carrying their own. */
const CHARACTER_MAPS = `${dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))}/cmaps/`;

export const OR_AS_BYTES = 'or watch it as “bytes” to hear when the file changes';
export const DAMAGED = `The PDF is damaged or incomplete, so its text cannot be read. Ask the partner for a sound copy, ${OR_AS_BYTES}.`;
const ENCRYPTED = `The PDF is encrypted and needs a password. Ask the partner for an open copy, ${OR_AS_BYTES}.`;

export interface Content {
  heads: string[];
  pages: { lines: string[]; isPicture: boolean }[];
  feet: string[];
  title: string | null;
  /** Some page draws no text at all. */
  hasEmptyPage: boolean;
}

export async function extract(body: Uint8Array, stopAtErrors: boolean): Promise<Content> {
  let pdf;
  try {
    // A copy, since pdf.js takes the buffer away from its owner.
    pdf = await getDocumentProxy(new Uint8Array(body), {
      isEvalSupported: false,
      verbosity: 0,
      stopAtErrors,
      cMapUrl: CHARACTER_MAPS,
      cMapPacked: true,
      standardFontDataUrl: undefined,
    });
    return await contentOf(pdf);
  } catch (error) {
    if (error instanceof CannotRead) throw error;
    throw new CannotRead(
      'malformed',
      error instanceof Error && error.name === 'PasswordException' ? ENCRYPTED : DAMAGED,
    );
  } finally {
    await pdf?.destroy();
  }
}

async function contentOf(pdf: PDFDocumentProxy): Promise<Content> {
  if (pdf.numPages > MAX_PDF_PAGES) throw tooLong(`${MAX_PDF_PAGES} pages`);
  const printed: Page[] = [];
  let characters = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await printedPage(await pdf.getPage(number));
    characters += page.lines.flat().reduce((sum, { str }) => sum + str.length, 0);
    if (characters > MAX_PDF_CHARACTERS) throw tooLong(`${MAX_PDF_CHARACTERS.toLocaleString('en')} characters`);
    printed.push(page);
  }

  const { heads, bodies, feet } = splitRunningHeads(printed);
  const pages: Content['pages'] = [];
  const tables = new TableWriter();
  let [lookedAt, share] = [0, 0];
  for (const [at, body] of bodies.entries()) {
    const lines = tables.page(inReadingOrder(body));
    const { length } = lines.join('');
    if (length < STAMP_CHARACTERS && lookedAt++ < MAX_PAGES_LOOKED_AT)
      share = await pictureShare(await pdf.getPage(at + 1));
    pages.push({ lines, isPicture: length < STAMP_CHARACTERS && share > (length === 0 ? 0 : PICTURE_SHARE) });
  }
  const { Title } = (await pdf.getMetadata()).info as { Title?: unknown };
  const title = (typeof Title === 'string' && normaliseLine(Title)) || null;
  // High on its pages, the repeated head of a table passes for a running head.
  const ownHeads = heads.filter((head) => !tables.heads.has(head));
  return { heads: ownHeads, pages, feet, title, hasEmptyPage: printed.some(({ lines }) => lines.length === 0) };
}

async function printedPage(page: PDFPageProxy): Promise<Page> {
  const { items } = await page.getTextContent({ disableNormalization: true });
  const runs = items.flatMap((item) => ('str' in item ? item : []));
  const lines = withAnnotations(printedLines(runs), await page.getAnnotations());
  const { height, transform } = page.getViewport({ scale: 1 });
  const [, b = 0, , d = 0, , f = 0] = transform;
  page.cleanup();
  return { lines, height, depthOf: ([run]) => (run ? (b * leftOf(run) + d * baselineOf(run) + f) / height : 0) };
}

function tooLong(limit: string): CannotRead {
  return new CannotRead('too_complex', `The PDF has more than ${limit}. Look for a shorter document, ${OR_AS_BYTES}.`);
}
