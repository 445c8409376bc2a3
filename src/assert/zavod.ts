import { createHash } from 'node:crypto';
import { type AnyNode, type Document, Element, Text } from 'domhandler';
import type { Raw } from '../core/reading.js';
import { bufferOf, charsetOf, decodeMarkup } from '../read/decode.js';
import { parseHtml } from '../read/html/parse.js';
import { selectNodes } from '../read/html/select.js';
import { rawText, walk } from '../read/html/tree.js';

/** What zavod deletes before it hashes. `\s` is not the same. */
const SPACES =
  // eslint-disable-next-line no-control-regex -- each is deleted on its own
  /[\t-\r\x1c-\x20\x85\xa0\xad\u0a00\u1680\u2000-\u200d\u2028\u2029\u202f\u205f-\u2064\u3000\ufeff]/g;

export function sha1(content: string | Uint8Array): string {
  return createHash('sha1').update(content).digest('hex');
}

/** zavod's `text_only` hash of the first node that the selector matches, or of the page. Null if there is no text. */
export async function zavodPageHash(html: string, selector: string | undefined): Promise<string | null> {
  // lxml reads nothing after the end of the page, where browsers go on.
  const page = html.slice(0, [...html.matchAll(/<\/html\s*>/gi)].at(-1)?.index);
  const document = parseHtml(page, { asWritten: true });
  if (selector === undefined) return zavodNodeHash(document);
  // lxml supplies no `tbody`, so a path from zavod may go straight from a table to its rows.
  const node =
    (await selectNodes(document, selector))[0] ??
    (await selectNodes(withoutTbody(parseHtml(page, { asWritten: true })), selector))[0];
  return node ? zavodNodeHash(node) : null;
}

function withoutTbody(document: Document): Document {
  walk(document, (element) => {
    element.children = element.children.flatMap((child) =>
      child instanceof Element && child.name === 'tbody' ? child.children : child,
    );
    for (const child of element.children) child.parent = element;
    return true;
  });
  return document;
}

/** As lxml writes it out: all text, scripts and styles too, and the text that follows the closing tag. */
export function zavodNodeHash(node: AnyNode): string | null {
  const tail = node.next instanceof Text ? node.next.data : '';
  const text = (rawText(node) + tail).toLowerCase().replace(SPACES, '');
  return text === '' ? null : sha1(text);
}

/** As Python's requests decodes: by the header alone, and `text/*` without a charset as Latin-1. */
export function decodeAsZavod(raw: Raw): string {
  const type = raw.contentType ?? '';
  const label = charsetOf(type) ?? (/^\s*text\//i.test(type) ? 'latin1' : '');
  // Browsers take that label for Windows-1252; Python means it.
  return /^(?:latin-?1|iso[-_]?8859-1)$/i.test(label) ? bufferOf(raw.body).toString('latin1') : decodeMarkup(raw);
}
