import { getDocumentProxy } from 'unpdf';
import type { Raw } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { bufferOf } from '../decode.js';
import type { Opened } from '../fields.js';
import { finishUnstructured } from '../text/finish.js';
import { normaliseLine } from '../text/normalise.js';
import { CannotRead, unreadable } from '../unreadable.js';
import { hasBrokenStream, isCutOff } from './damage.js';
import { pageLines } from './lines.js';
import { despiteStrayRejections } from './stray-rejections.js';

export const MAX_PDF_PAGES = 2000;
const MAX_PDF_CHARACTERS = 20_000_000;
/** A scan often has a page number or a stamp as real text. Fewer characters than this on a page are no more. */
const STAMP_CHARACTERS = 20;

const asBytes = 'or watch it as “bytes” to hear when the file changes';
const damaged = `The PDF is damaged or incomplete, so its text cannot be read. Ask the partner for a sound copy, ${asBytes}.`;
const encrypted = `The PDF is encrypted and needs a password. Ask the partner for an open copy, ${asBytes}.`;
const scanned = `The PDF has no text: it was probably scanned. Ask the partner for a copy with text, ${asBytes}.`;

export async function readPdf(raw: Raw, rule: Rule): Promise<Opened> {
  // pdf.js would read what there is of a file that was cut off, and the rest would pass for deleted.
  if (isCutOff(bufferOf(raw.body))) throw new CannotRead('malformed', damaged);
  const { pages, title } = await despiteStrayRejections(() => extractWhole(raw.body));
  const lines = pages.flat();
  const hasPictures = bufferOf(raw.body).includes('/Image');
  const isScan = pages.every((page) => page.join('').length < (hasPictures ? STAMP_CHARACTERS : 1));
  if (isScan) return { reading: unreadable('content_type', scanned, lines.join('\n')) };
  return { reading: await finishUnstructured('a PDF', lines, rule, title) };
}

interface Content {
  pages: string[][];
  title: string | null;
}

/** Many files have a flaw in a font, or a blank page. They pass, as long as nothing shows that text was lost. */
async function extractWhole(body: Uint8Array): Promise<Content> {
  const strict = await extract(body, true).catch((error: unknown) => {
    if (error instanceof CannotRead && error.reason === 'malformed') return null;
    throw error;
  });
  if (strict?.pages.every((page) => page.length > 0)) return strict;
  const content = strict ?? (await extract(body, false));
  const isLost = hasBrokenStream(bufferOf(body)) || (!strict && content.pages.some((page) => page.length === 0));
  if (isLost) throw new CannotRead('malformed', damaged);
  return content;
}

async function extract(body: Uint8Array, stopAtErrors: boolean): Promise<Content> {
  let pdf;
  try {
    // A copy, since pdf.js takes the buffer away from its owner.
    pdf = await getDocumentProxy(new Uint8Array(body), { isEvalSupported: false, verbosity: 0, stopAtErrors });
    if (pdf.numPages > MAX_PDF_PAGES) throw tooLong(`${MAX_PDF_PAGES} pages`);
    const pages: string[][] = [];
    let characters = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent({ disableNormalization: true });
      const lines = pageLines(items.filter((item) => 'str' in item));
      characters += lines.join('').length;
      if (characters > MAX_PDF_CHARACTERS) throw tooLong(`${MAX_PDF_CHARACTERS.toLocaleString('en')} characters`);
      pages.push(lines);
      page.cleanup();
    }
    const { Title } = (await pdf.getMetadata()).info as { Title?: unknown };
    return { pages, title: (typeof Title === 'string' && normaliseLine(Title)) || null };
  } catch (error) {
    if (error instanceof CannotRead) throw error;
    throw new CannotRead(
      'malformed',
      error instanceof Error && error.name === 'PasswordException' ? encrypted : damaged,
    );
  } finally {
    await pdf?.destroy();
  }
}

function tooLong(limit: string): CannotRead {
  return new CannotRead('too_complex', `The PDF has more than ${limit}. Look for a shorter document, ${asBytes}.`);
}
