import { type AnyNode, Element, hasChildren } from 'domhandler';
import type { Raw } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import type { Opened } from '../fields.js';
import { guarded } from '../html/guards.js';
import { noMatchMessage, selectArea } from '../html/select.js';
import { childElements, rawText, walk } from '../html/tree.js';
import { finish } from '../text/finish.js';
import { normaliseLine, plainLines } from '../text/normalise.js';
import { unreadable } from '../unreadable.js';
import { buildStamps, FEED_ROOT, type FeedOptions, htmlInFeed } from './feed.js';
import { parseXml } from './parse.js';

/** Attributes that say how or when the file was written, and not what is in it. */
const plumbing = /^(?:xml|xsi):|generat|timestamp|^(?:export|build|request)/i;

export async function readXml(raw: Raw, rule: Rule): Promise<Opened> {
  const { document, title, declarations } = parseXml(raw, { mayBeUntidy: true });
  const { nodes, removed, unmatched } = await selectArea(document, rule, { xml: true });
  const isFeed = FEED_ROOT.test(childElements(document)[0]?.name ?? '');
  for (const stamp of isFeed ? buildStamps(document) : []) if (!nodes.includes(stamp)) removed.add(stamp);
  const options = { isFeed, removed, links: rule.links, base: raw.url };
  const reading =
    unmatched === null
      ? await finish([...plainLines(declarations), ...xmlLines(nodes, options)], rule, title)
      : unreadable('no_match', noMatchMessage(unmatched), xmlLines([document], options).join('\n'));
  return guarded(reading, document, rule, { xml: true, base: raw.url });
}

/**
 * One line for each element that has text of its own, after one for its attributes. In a feed those only give the
 * type of a text, so there they count for empty elements alone.
 */
function xmlLines(nodes: AnyNode[], options: FeedOptions & { isFeed: boolean }): string[] {
  const { isFeed, removed } = options;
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
    const html = isFeed && node instanceof Element ? htmlInFeed(node, options) : null;
    if (node instanceof Element) writeAttributes(node);
    if (html) {
      for (const line of html) lines.push(line);
    } else if (!hasChildren(node) || node.children.some((child) => !isElement(child) && rawText(child).trim() !== '')) {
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
