import type { Document } from 'domhandler';
import type { Raw } from '../../core/reading.js';
import { decodeMarkup } from '../decode.js';
import { childElements, findElement, rawText } from '../html/tree.js';
import { TreeBuilder } from '../html/tree-builder.js';
import { literal } from '../patterns.js';
import { normaliseLine } from '../text/normalise.js';
import { CannotRead } from '../unreadable.js';
import { walkXml } from './walk.js';

export interface Xml {
  document: Document;
  title: string | null;
  /** What the DOCTYPE declares between its brackets. Entities are never expanded, so this is kept as text. */
  declarations: string;
}

/** Half a document would pass for a change, so it is refused. Other faults pass where `mayBeUntidy`. */
export function parseXml(raw: Raw, { mayBeUntidy = false } = {}): Xml {
  const { declarations, rest } = splitDeclarations(decodeMarkup(raw));
  const builder = new TreeBuilder();
  const fault = walkXml(rest, {
    open: (name, attributes) => builder.startTag(name, attributes),
    close: (name) => builder.endTag(name),
    text: (data, isCdata) => (isCdata ? builder.cdata(data) : builder.text(data)),
  });
  const document = builder.finish();
  if (fault !== null && (!mayBeUntidy || isCutOff(document, rest))) {
    throw new CannotRead('malformed', `The XML is broken: ${fault}. If that lasts, ask its publisher.`);
  }
  const title = findElement(document, ({ name }) => name === 'title');
  return { document, declarations, title: (title && normaliseLine(rawText(title))) || null };
}

function isCutOff(document: Document, source: string): boolean {
  const [root] = childElements(document);
  return !!root?.children.length && !new RegExp(`</${literal(root.name)}\\s*>`, 'i').test(source);
}

function splitDeclarations(source: string): { declarations: string; rest: string } {
  const doctype = /<!DOCTYPE[^[>]*(\[)?/.exec(source.slice(0, source.search(/<[^?!]/)));
  const inside = doctype?.[1] ? source.slice(doctype.index + doctype[0].length) : '';
  const end = /\]\s*>/.exec(inside);
  if (!end) return { declarations: '', rest: source };
  return { declarations: inside.slice(0, end.index), rest: inside.slice(end.index + end[0].length) };
}
