import type { AnyNode, Document, Element } from 'domhandler';
import type { Rule } from '../../core/rule.js';
import { linesOf } from '../html/lines.js';
import { parseHtml } from '../html/parse.js';
import { childElements, rawText } from '../html/tree.js';

export const FEED_ROOT = /^(?:rss|(?:\w+:)?feed|rdf:RDF)$/;
const ENTRY = /^(?:\w+:)?(?:item|entry)$/;
const TIME = /^(?:\w+:)?(?:lastBuildDate|pubDate|updated|modified|date)$/;
const BODY = /^(?:\w+:)?(?:description|encoded|summary|content|subtitle)$/;
const HTML = /<\/[a-z]\w*>|<(?:br|p|img|li)[\s/>]|&(?:#\d+|[a-z]+);/i;

export interface FeedOptions {
  links: Rule['links'];
  base: string | null;
  removed: ReadonlySet<AnyNode>;
}

/** The elements that say when and by what a feed was built. */
export function buildStamps(document: Document): Element[] {
  const top = childElements(document).flatMap(childElements);
  const parts = top.flatMap((element) => (element.name === 'channel' ? childElements(element) : element));
  const own = parts.filter(({ name }) => TIME.test(name) || name === 'generator');
  const entries = parts.filter(({ name }) => ENTRY.test(name));
  // A generator that knows no dates gives every entry the time of the build.
  const built = new Set(own.map(rawText));
  const echoes = entries.map((entry) =>
    childElements(entry).filter((one) => TIME.test(one.name) && built.has(rawText(one))),
  );
  const isEchoed = entries.length > 1 && echoes.every((times) => times.length > 0);
  return isEchoed ? [...own, ...echoes.flat()] : own;
}

/** The lines of an element that carries HTML, as a feed reader shows it. Null for any other. */
export function htmlInFeed(element: Element, options: FeedOptions): string[] | null {
  const { type = '' } = element.attribs;
  if (type === 'xhtml') return linesOf(element.children, options);
  const mayBeHtml = type.includes('html') || (type === '' && BODY.test(element.name));
  if (!mayBeHtml || childElements(element).length > 0) return null;
  const text = rawText(element);
  return HTML.test(text) ? linesOf([parseHtml(`<body>${text}`)], options) : null;
}
