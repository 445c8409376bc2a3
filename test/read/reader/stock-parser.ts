import { parse } from 'parse5';
import { parseHtml } from '../../../src/read/html/parse.js';

/** Their content is text to a browser, and parsed by us. */
const FALLBACK = /^(?:iframe|noembed|noframes|noscript)$/;

function written(name: string, attributes: [string, string][], content: string) {
  const sorted = attributes.map(([key, value]) => `${key.toLowerCase()}=${JSON.stringify(value)}`).sort();
  // Among frames a browser keeps only the spaces of any text.
  const kept = name === 'frameset' || name === 'html' ? content.replace(/^\s+|(?<=⟩)\s+/g, '') : content;
  return `⟨${[name.toLowerCase(), ...sorted].join(' ')}⟩${FALLBACK.test(name) ? '' : kept}⟨/⟩`;
}

function stock(node): string {
  if (node.nodeName === '#text') return node.value;
  const content = (node.content ?? node).childNodes?.map(stock).join('') ?? '';
  const attributes = node.attrs?.map(({ prefix, name, value }) => [prefix ? `${prefix}:${name}` : name, value]);
  return node.tagName ? written(node.tagName, attributes, content) : content;
}

function ours(node): string {
  if (node.type === 'text') return node.data;
  const content = node.children.map(ours).join('');
  return node.attribs ? written(node.name, Object.entries(node.attribs), content) : content;
}

/** The trees that our set-up and parse5 as it comes build of a page, written out alike. */
export const bothTrees = (html: string) => [ours(parseHtml(html)), stock(parse(html))];
