import type { Raw } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import type { Warning } from '../../core/warning.js';
import { someOf } from '../../core/words.js';
import { bufferOf } from '../decode.js';
import type { Opened } from '../fields.js';
import { finishUnstructured } from '../text/finish.js';
import { CannotRead, unreadable } from '../unreadable.js';
import { hasBrokenStream, isCutOff } from './damage.js';
import { type Content, DAMAGED, extract, OR_AS_BYTES, STAMP_CHARACTERS } from './extract.js';
import { paragraphs } from './lines.js';
import { picturesHash } from './pictures.js';
import { despiteStrayRejections } from './stray-rejections.js';

const PICTURE_PAGE = '[A page with only a picture, which is not read]';
const SCANNED = `The PDF has no text: it was probably scanned. Ask the partner for a copy with text, ${OR_AS_BYTES}.`;

export async function readPdf(raw: Raw, rule: Rule): Promise<Opened> {
  const bytes = bufferOf(raw.body);
  // pdf.js would read what there is of a file that was cut off, and the rest would pass for deleted.
  if (isCutOff(bytes)) throw new CannotRead('malformed', DAMAGED);
  const { heads, pages, feet, title } = await despiteStrayRejections(() => extractWhole(bytes));
  const written = [heads, ...pages.map(({ lines }) => lines), feet];
  const least = bytes.includes('/Image') ? STAMP_CHARACTERS : 1;
  if (written.every((lines) => lines.join('').length < least) || pages.every(({ isPicture }) => isPicture)) {
    return { reading: unreadable('content_type', SCANNED, written.flat().join('\n')) };
  }

  const pictures = pages.flatMap(({ isPicture }, at) => (isPicture ? String(at + 1) : []));
  // A sentence runs on over the end of a page, so that the text is the same wherever pages break.
  const body = paragraphs(pages.flatMap(({ lines, isPicture }) => (isPicture ? [...lines, PICTURE_PAGE] : lines)));
  const hash = pictures.length > 0 ? [`[The file’s pictures: ${picturesHash(bytes)}]`] : [];
  const reading = await finishUnstructured('pdf', [...heads, ...body, ...feet, ...hash], rule, title);
  const isWarned = reading.outcome === 'text' && pictures.length > 0;
  return { reading: isWarned ? { ...reading, warnings: [pagesUnread(pictures)] } : reading };
}

function pagesUnread(numbers: string[]): Warning {
  const pages =
    numbers.length === 1 ? `Page ${numbers.join()} of the PDF has` : `Pages ${someOf(numbers, 10)} of the PDF have`;
  return {
    code: 'pages_unread',
    message: `${pages} only a picture. What it says is not read: open the file to see it.`,
  };
}

/** Many files have a flaw in a font, or a blank page. They pass, as long as nothing shows that text was lost. */
async function extractWhole(bytes: Buffer): Promise<Content> {
  const strict = await extract(bytes, true).catch((error: unknown) => {
    if (error instanceof CannotRead && error.reason === 'malformed') return null;
    throw error;
  });
  if (strict && !strict.hasEmptyPage) return strict;
  const content = strict ?? (await extract(bytes, false));
  if (hasBrokenStream(bytes) || (!strict && content.hasEmptyPage)) throw new CannotRead('malformed', DAMAGED);
  return content;
}
