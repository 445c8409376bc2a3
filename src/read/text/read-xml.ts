import { type AnyNode, type Document, Element, hasChildren } from 'domhandler';
import type { Reading } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { noMatchMessage, selectArea } from '../html/select.js';
import { findElement, rawText } from '../html/tree.js';
import { unreadable } from '../unreadable.js';
import { finish } from './finish.js';
import { normaliseLine } from './normalise.js';

export async function readXml(document: Document, rule: Rule): Promise<Reading> {
  const { nodes, removed, unmatched } = await selectArea(document, rule, { xml: true });
  if (unmatched !== null) return unreadable('no_match', noMatchMessage(unmatched), xmlLines([document]).join('\n'));
  const title = findElement(document, ({ name }) => name === 'title');
  return finish(xmlLines(nodes, removed), rule, (title && normaliseLine(rawText(title))) || null);
}

/** One line for each element that has text of its own. An empty one says what it has to say in its attributes. */
function xmlLines(nodes: AnyNode[], removed: ReadonlySet<AnyNode> = new Set()): string[] {
  const lines: string[] = [];
  const textIn = (node: AnyNode): string => {
    if (removed.has(node)) return '';
    if (!hasChildren(node)) return rawText(node);
    // Nothing tells which elements of an unknown format run on, so none do: `<n>1</n><n>23</n>` is not 123.
    return node.children.map(textIn).join(' ');
  };
  const visit = (node: AnyNode): void => {
    if (removed.has(node)) return;
    if (node instanceof Element && !node.children.some(isElement) && rawText(node).trim() === '') {
      lines.push(describe(node));
    } else if (!hasChildren(node) || node.children.some((child) => !isElement(child) && rawText(child).trim() !== '')) {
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

function describe({ name, attribs }: Element): string {
  const values = Object.entries(attribs)
    .filter(([key]) => !key.startsWith('xmlns'))
    .map(([key, value]) => `${key}=${value}`)
    .sort();
  return values.length === 0 ? '' : `${name}: ${values.join(' ')}`;
}
