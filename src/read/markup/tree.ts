import type { Document } from 'domhandler';
import type { Format } from '../../core/format.js';
import type { Raw } from '../../core/reading.js';
import { decodeMarkup } from '../decode.js';
import { linesOf } from '../html/lines.js';
import { type Page, parsePage } from '../html/page.js';
import { rawText } from '../html/tree.js';
import { plainLines } from '../text/normalise.js';
import { parseXml } from '../xml/parse.js';

/** An HTML page or an XML document. */
export interface Tree {
  document: Document;
  xml: boolean;
  /** For HTML. */
  page: Page | null;
  title: string | null;
  base: string | null;
  declarations: string;
}

export function openTree(raw: Raw, format: Format): Tree {
  if (format !== 'html') return { ...parseXml(raw), xml: true, page: null, base: raw.url };
  const page = parsePage(decodeMarkup(raw), raw.url);
  return { document: page.document, xml: false, page, title: page.title, base: page.base, declarations: '' };
}

/** All that a person would read in it. */
export function wholeText({ document, page }: Tree): string {
  return (page ? linesOf([page.body]) : plainLines(rawText(document))).join('\n');
}
