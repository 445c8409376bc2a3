import type { Document, Element } from 'domhandler';
import { textOf } from './lines.js';
import { parseHtml } from './parse.js';
import { childElements, findElement } from './tree.js';

export interface Page {
  source: string;
  url: string | null;
  document: Document;
  /** Or the `<frameset>` that stands in its place. */
  body: Element;
  title: string | null;
  /** What relative links resolve against. */
  base: string | null;
}

export function parsePage(source: string, url: string | null): Page {
  const document = parseHtml(source);
  const [head, body] = childElements(document).flatMap(childElements) as [Element, Element];
  const title = findElement(document, ({ name, parent }) => name === 'title' && (parent as Element).name !== 'svg');
  const baseHref = findElement(head, ({ name }) => name === 'base')?.attribs.href;
  const base = baseHref === undefined ? url : (URL.parse(baseHref, url ?? undefined)?.href ?? url);
  return { source, url, document, body, title: (title && textOf(title)) || null, base };
}
