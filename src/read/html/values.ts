import { type AnyNode, Element, hasChildren, type ParentNode } from 'domhandler';
import { normaliseLine } from '../text/normalise.js';
import { textOf } from './lines.js';
import { selectNodes, XPATH_PREFIX } from './select.js';
import { ancestorsOf, rawText } from './tree.js';

export interface ValueOptions {
  xml?: boolean;
  /** What relative links resolve against. */
  base?: string | null;
  removed?: ReadonlySet<AnyNode>;
}

/** `a@href`: a selector, which may be empty, and an attribute. */
const WITH_ATTRIBUTE = new RegExp(String.raw`^(?!${XPATH_PREFIX})(.*)@([\w:.-]+)$`, 's');
const LINK_ATTRIBUTE = /@(?:xlink:|rdf:)?(?:href|src|url|about)$/;

/**
 * One text for each match of a selector below `root`: what it says, or with `@name` that attribute, which is empty
 * where the match lacks it. `@id` and `.` mean `root` itself. Links come resolved.
 */
export async function selectValues(root: ParentNode, written: string, options: ValueOptions = {}): Promise<string[]> {
  const { xml = false, base = null, removed } = options;
  const [, selector = written, attribute] = WITH_ATTRIBUTE.exec(written.trim()) ?? [];
  const nodes = /^\s*\.?\s*$/.test(selector) ? [root] : await selectNodes(root, selector, { xml });
  return nodes
    .filter((node) => !isRemoved(node, removed))
    .map((node) => {
      const text = attribute === undefined ? contentOf(node, options) : attributeOf(node, attribute, xml);
      const isFeedLink = xml && attribute === undefined && node instanceof Element && node.name === 'link';
      return isFeedLink || LINK_ATTRIBUTE.test(written.trim()) ? resolveLink(text, baseAt(node, root, base)) : text;
    });
}

export function isRemoved(node: AnyNode, removed: ReadonlySet<AnyNode> | undefined): boolean {
  return !!removed?.size && [node, ...ancestorsOf(node)].some((one) => removed.has(one));
}

export function resolveLink(link: string, base: string | null): string {
  return link === '' ? '' : (URL.parse(link, base ?? undefined)?.href ?? link);
}

function contentOf(node: AnyNode, { xml, removed }: ValueOptions): string {
  const kept = (one: AnyNode): string =>
    removed?.has(one) ? '' : hasChildren(one) ? one.children.map(kept).join(' ') : rawText(one);
  return xml ? normaliseLine(kept(node)) : textOf(node, { removed });
}

function attributeOf(node: AnyNode, name: string, xml: boolean): string {
  const key = xml ? name : name.toLowerCase();
  return node instanceof Element && Object.hasOwn(node.attribs, key) ? normaliseLine(node.attribs[key] ?? '') : '';
}

/** Atom feeds set `xml:base` on any element. */
function baseAt(node: AnyNode, root: ParentNode, base: string | null): string | null {
  const inTree = node.parent ? node : root;
  return [inTree, ...ancestorsOf(inTree)].reduceRight((outer, one) => {
    const own = attributeOf(one, 'xml:base', true);
    return own === '' ? outer : resolveLink(own, outer);
  }, base);
}
