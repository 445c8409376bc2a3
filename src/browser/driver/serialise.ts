import { escapeAttribute, escapeText } from 'entities/escape';

/** A node of the tree as it is drawn, in which shadow trees stand in place of their hosts' children. */
export interface PageNode {
  /** In lower case; `#text` for text. */
  name: string;
  text: string;
  attributes: (readonly [name: string, value: string])[];
  children: PageNode[];
  /** Whether it has a visible box of its own. */
  shown: boolean;
  struck: boolean;
  frame?: { url: string; root: PageNode } | undefined;
}

const MARK = 'data-smallprint-';
const voids = new Set('area base br col embed frame hr img input link meta param source track wbr'.split(' '));
/** Their content is for browsers that lack something, or is never drawn. */
const dropped = new Set(['noscript', 'noframes', 'noembed', 'template']);
const rawText = new Set(['script', 'style', 'xmp']);
/** Their text never has a box, so that the lack of one says nothing. */
const boxless = new Set('head title script style option optgroup textarea desc metadata'.split(' '));
/** Within another document, a parser would ignore these tags or give their attributes to its own. */
const documentParts = new Set(['html', 'body', 'frameset']);

interface Place {
  /** An ancestor has the mark already. */
  hidden: boolean;
  /** The address of the frame, against which its links are resolved. */
  frameUrl: string | null;
}

/** HTML from which the reader gets this tree again. Its byte order mark overrules any charset that the page declares. */
export function toHtml(document: PageNode): string {
  return `\uFEFF<!doctype html>${childrenOf(document, { hidden: false, frameUrl: null })}`;
}

function childrenOf({ name, children }: PageNode, place: Place): string {
  if (!rawText.has(name)) return children.map((child) => htmlOf(child, place)).join('');
  // A script may have written what would end the element, or keep it from ending.
  return children
    .map(({ text }) => text)
    .join('')
    .replace(/<(?=\/(?:script|style|xmp)|!--)/gi, '\\u003c');
}

function htmlOf(node: PageNode, place: Place): string {
  if (node.name === '#text') return escapeText(node.text);
  if (dropped.has(node.name) || (node.name === 'head' && place.frameUrl !== null)) return '';

  const hides = !place.hidden && !boxless.has(node.name) && isHidden(node);
  const hidden = place.hidden || hides;
  const frame = node.frame && hasContent(node.frame.root) ? node.frame : null;
  const attributes = [
    ...ownAttributes(node, place),
    ...(node.name === 'html' && place.frameUrl === null ? [`${MARK}rendered`] : []),
    ...(node.struck ? [`${MARK}struck`] : []),
    ...(hides ? [`${MARK}hidden`] : []),
    ...(frame ? [`${MARK}frame="${escapeAttribute(frame.url)}"`] : []),
  ];

  const name = frame ? 'div' : tagName(node, place);
  const start = `<${[name, ...attributes].join(' ')}>`;
  if (frame) return `${start}${childrenOf(frame.root, { hidden, frameUrl: frame.url })}</div>`;
  return voids.has(name) ? start : `${start}${childrenOf(node, { ...place, hidden })}</${name}>`;
}

function tagName({ name }: PageNode, { frameUrl }: Place): string {
  return name === 'frameset' || (frameUrl !== null && documentParts.has(name)) ? 'div' : name;
}

function ownAttributes({ attributes }: PageNode, { frameUrl }: Place): string[] {
  return attributes
    .filter(([name]) => !name.startsWith(MARK) && name !== 'srcdoc')
    .map(([name, value]) => {
      const resolved = name === 'href' && frameUrl !== null ? URL.parse(value, frameUrl)?.href : undefined;
      return `${name}="${escapeAttribute(resolved ?? value)}"`;
    });
}

/** An element without a box may still show its children: `display: contents`, or `visibility` set anew. */
function isHidden(node: PageNode): boolean {
  const isShown = (inner: PageNode): boolean => inner.shown || (!inner.frame && inner.children.some(isShown));
  return hasContent(node) && !isShown(node);
}

function hasContent(node: PageNode): boolean {
  if (boxless.has(node.name) || dropped.has(node.name)) return false;
  return node.frame ? hasContent(node.frame.root) : node.text.trim() !== '' || node.children.some(hasContent);
}
