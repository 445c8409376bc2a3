import { load } from 'cheerio/slim';
import { type AnyNode, type Document, hasChildren, type ParentNode } from 'domhandler';
import { CannotRead } from '../unreadable.js';

export const XPATH_PREFIX = 'xpath:';

/** Each `load` makes a class that holds its tree, which then outlives its reading until a full garbage collection. */
const cheerio = { html: load([]), xml: load([], { xml: true }) };

export interface SelectOptions {
  /** In XML, names keep their case. */
  xml?: boolean;
}

/**
 * What a CSS or `xpath:` selector matches below `root`, in document order. An attribute or a string that an XPath
 * yields comes as a text node outside the tree. Throws `CannotRead` if the selector is not valid.
 */
export async function selectNodes(root: ParentNode, selector: string, { xml }: SelectOptions = {}): Promise<AnyNode[]> {
  const written = selector.trim();
  const xpath = written.startsWith(XPATH_PREFIX) ? await import('./xpath.js') : null;
  try {
    if (xpath) return xpath.selectByXpath(root, written.slice(XPATH_PREFIX.length));
    return cheerio[xml ? 'xml' : 'html'](root, undefined, documentOf(root)).find(written).toArray();
  } catch (error) {
    const cause = error instanceof Error ? error.message.trim() : String(error);
    const hint = /^\(?\.?\//.test(written) ? ` Write an XPath as ${XPATH_PREFIX}${written}` : '';
    throw new CannotRead('malformed', `The selector “${selector}” is not valid (${cause}).${hint}`);
  }
}

function documentOf(node: ParentNode): Document {
  return node.parent ? documentOf(node.parent) : (node as Document);
}

export interface Selection {
  /** What `select` matches, in document order; a match inside another or inside a removed node is left out. */
  nodes: AnyNode[];
  /** What `remove` matches anywhere in the document. The tree itself is never altered. */
  removed: Set<AnyNode>;
  /** The first `select` that matches nothing. */
  unmatched: string | null;
}

/** Applies a rule's `select` and `remove`. With no `select`, the selection is the whole document. */
export async function selectArea(
  document: Document,
  rule: { select: string[]; remove: string[] },
  options: SelectOptions = {},
): Promise<Selection> {
  const matchesOf = (selectors: string[]): Promise<AnyNode[][]> =>
    Promise.all(selectors.map((selector) => selectNodes(document, selector, options)));
  const matches = await matchesOf(rule.select);
  const removed = new Set((await matchesOf(rule.remove)).flat());
  return {
    nodes: rule.select.length === 0 ? [document] : outermostInOrder(document, matches.flat(), removed),
    removed,
    unmatched: rule.select.find((_, index) => matches[index]?.length === 0) ?? null,
  };
}

/** The sentence for a `select` that matches nothing. */
export function noMatchMessage(selector: string): string {
  return `Nothing on the page matches “${selector}”. The page may have been redesigned or replaced: look at it, and correct the rule.`;
}

function outermostInOrder(document: Document, matches: AnyNode[], removed: Set<AnyNode>): AnyNode[] {
  if (matches.length < 2 && removed.size === 0) return matches;
  const wanted = new Set(matches);
  const ordered: AnyNode[] = [];
  const collect = (node: AnyNode): void => {
    if (removed.has(node)) return;
    if (wanted.has(node)) ordered.push(node);
    else if (hasChildren(node)) node.children.forEach(collect);
  };
  collect(document);
  return [...ordered, ...matches.filter((node) => node.parent === null && node !== document)];
}
