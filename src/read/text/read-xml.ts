import { type AnyNode, type Document, Element, hasChildren } from 'domhandler';
import type { Reading } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { clip } from '../../core/words.js';
import { parseXml } from '../html/parse.js';
import { noMatchMessage, selectArea } from '../html/select.js';
import { childElements, findElement, rawText, walk } from '../html/tree.js';
import { literal } from '../patterns.js';
import { CannotRead, unreadable } from '../unreadable.js';
import { finish } from './finish.js';
import { normaliseLine } from './normalise.js';

const feedRoot = /^(?:rss|(?:\w+:)?feed|rdf:RDF)$/;
/** Attributes that say how or when the file was written, and not what is in it. */
const plumbing = /^(?:xml|xsi):|generat|timestamp|^(?:export|build|request)/i;

/** Untidy XML is read as well as it can be, but half a document would pass for a change. */
export function parseUncutXml(source: string): Document {
  const document = parseXml(source);
  const [root] = childElements(document);
  if (root && root.children.length > 0 && !new RegExp(`</${literal(root.name)}\\s*>`, 'i').test(source)) {
    const message = `The XML is broken: it ends in the middle of <${clip(root.name, 40)}>. If that lasts, ask its publisher.`;
    throw new CannotRead('malformed', message);
  }
  return document;
}

export async function readXml(document: Document, rule: Rule): Promise<Reading> {
  const isFeed = feedRoot.test(childElements(document)[0]?.name ?? '');
  const { nodes, removed, unmatched } = await selectArea(document, rule, { xml: true });
  if (unmatched !== null)
    return unreadable('no_match', noMatchMessage(unmatched), xmlLines([document], isFeed).join('\n'));
  const title = findElement(document, ({ name }) => name === 'title');
  return finish(xmlLines(nodes, isFeed, removed), rule, (title && normaliseLine(rawText(title))) || null);
}

/**
 * One line for each element that has text of its own, after one for its attributes. In a feed those only give the
 * type of a text, so there they count for empty elements alone.
 */
function xmlLines(nodes: AnyNode[], isFeed: boolean, removed: ReadonlySet<AnyNode> = new Set()): string[] {
  const lines: string[] = [];
  const textIn = (node: AnyNode): string => {
    if (removed.has(node)) return '';
    if (!hasChildren(node)) return rawText(node);
    // Nothing tells which elements of an unknown format run on, so none do: `<n>1</n><n>23</n>` is not 123.
    return node.children.map(textIn).join(' ');
  };
  const writeAttributes = (element: Element): boolean => {
    if (isFeed || removed.has(element)) return false;
    lines.push(describe(element, plumbing));
    return true;
  };
  const visit = (node: AnyNode): void => {
    if (removed.has(node)) return;
    if (node instanceof Element && !node.children.some(isElement) && rawText(node).trim() === '') {
      lines.push(describe(node));
      return;
    }
    if (node instanceof Element) writeAttributes(node);
    if (!hasChildren(node) || node.children.some((child) => !isElement(child) && rawText(child).trim() !== '')) {
      walk(node, writeAttributes);
      lines.push(textIn(node));
    } else {
      node.children.forEach(visit);
    }
  };
  nodes.forEach(visit);
  return lines.map(normaliseLine).filter((line) => line !== '');
}

function isElement(node: AnyNode): boolean {
  return node instanceof Element;
}

function describe({ name, attribs }: Element, leftOut?: RegExp): string {
  const values = Object.entries(attribs)
    .filter(([key]) => !key.startsWith('xmlns') && !leftOut?.test(key))
    .map(([key, value]) => `${key}=${value}`)
    .sort();
  return values.length === 0 ? '' : `${name}: ${values.join(' ')}`;
}
