import { isUtf8 } from 'node:buffer';
import type { Document } from 'domhandler';
import type { Raw } from '../../core/reading.js';
import { bufferOf, decode, decodeUtf8 } from '../decode.js';
import { type Format, formatOf } from '../format.js';
import { linesOf } from '../html/lines.js';
import { type Page, parsePage } from '../html/page.js';
import { findElement, rawText } from '../html/tree.js';
import { normaliseLine, plainLines } from '../text/normalise.js';
import { type JsonNode, parseJson } from './json/parse.js';
import { parseWholeXml } from './markup/xml.js';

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

/** Data is often served as plain text or HTML, and an error page as data, so the bytes have the last word. */
export function dataFormatOf(raw: Raw): Format {
  const [declared, sniffed] = [formatOf(raw), formatOf({ ...raw, contentType: null })];
  if (sniffed === 'json' || sniffed === 'xml') return sniffed;
  if (sniffed !== 'html') return declared;
  const isPage = /<(?:!doctype\s+html|html|body)[\s>]/i.test(bufferOf(raw.body).toString('latin1', 0, 1024));
  if (!isPage && /^(?![^;]*xhtml)[^;]*[/+]xml\b/i.test(raw.contentType ?? '')) return 'xml';
  return declared === 'json' ? 'html' : declared;
}

export async function openJson(raw: Raw): Promise<JsonNode> {
  // JSON is UTF-8, whatever a header or a `<meta>` in one of its strings may say.
  return parseJson(isUtf8(raw.body) ? decodeUtf8(bufferOf(raw.body)) : await decode(raw));
}

export async function openTree(raw: Raw, format: 'html' | 'xml'): Promise<Tree> {
  const source = await decode(raw);
  if (format === 'html') {
    const page = parsePage(source, raw.url);
    return { document: page.document, xml: false, page, title: page.title, base: page.base, declarations: '' };
  }
  const { document, declarations } = parseWholeXml(source);
  const title = findElement(document, ({ name }) => name === 'title');
  return {
    document,
    xml: true,
    page: null,
    title: (title && normaliseLine(rawText(title))) || null,
    base: raw.url,
    declarations,
  };
}

/** All that a person would read in it. */
export function wholeText({ document, page }: Tree): string {
  return (page ? linesOf([page.body]) : plainLines(rawText(document))).join('\n');
}
