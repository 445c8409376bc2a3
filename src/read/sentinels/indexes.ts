import { type AnyNode, Element, hasChildren } from 'domhandler';
import type { Unreadable } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import type { Selected } from '../fields.js';
import { checkGuards } from '../html/guards.js';
import { textOf } from '../html/lines.js';
import { parseHtml } from '../html/parse.js';
import { noMatchMessage, selectArea, selectNodes } from '../html/select.js';
import { ancestorsOf, childElements } from '../html/tree.js';
import { isRemoved, resolveLink, selectValues } from '../html/values.js';
import type { JsonNode } from '../json/parse.js';
import { brokenJsonGuard, dataOf, fieldValue, wholeJson } from '../json/read-json.js';
import { members, scalarText, selectJson } from '../json/select.js';
import { type Tree, wholeText } from '../markup/tree.js';
import { unreadable } from '../unreadable.js';

/** Each item is searched by itself, so items within items are read again and again. */
const MAX_ITEM_NESTING = 10;

type Eventually<T> = T | Promise<T>;

/** What `items` matches. */
export interface Entry {
  values(selector: string): Eventually<string[]>;
  /** A row of column headings, which need not have a key. */
  isHeading: boolean;
}

/** An index, whichever its format. */
export interface Index {
  entries: Entry[];
  title: string | null;
  /** The sentence for the first guard that it breaks. */
  brokenGuard: string | null;
  wholeText(): string;
  select(selector: string): Eventually<Selected[]>;
  /** Feeds carry HTML as text. */
  readable(context: string): string;
}

export async function treeIndex(tree: Tree, items: string, rule: Rule): Promise<Index | Unreadable> {
  const { document, xml, base, title } = tree;
  const { nodes, removed, unmatched } = await selectArea(document, rule, { xml });
  if (unmatched !== null) return unreadable('no_match', noMatchMessage(unmatched), wholeText(tree));
  const area = new Set(nodes);
  const isWatched = (node: AnyNode): boolean =>
    !isRemoved(node, removed) && [document, node, ...ancestorsOf(node)].some((one) => area.has(one));
  const matches = (await selectNodes(document, items, { xml })).filter(hasChildren).filter(isWatched);
  const matched = new Set<AnyNode>(matches);
  if (matches.some((node) => ancestorsOf(node).filter((one) => matched.has(one)).length > MAX_ITEM_NESTING)) {
    const message = `“${items}” matches items that lie more than ${MAX_ITEM_NESTING} deep within one another. Narrow it.`;
    return unreadable('too_complex', message);
  }
  return {
    entries: matches.map((node) => ({
      values: (selector) => selectValues(node, selector, { xml, base, removed }),
      isHeading:
        node instanceof Element && node.name === 'tr' && childElements(node).every(({ name }) => name === 'th'),
    })),
    title,
    brokenGuard: (await checkGuards(document, rule.expect, { xml, base }))?.message ?? null,
    wholeText: () => wholeText(tree),
    select: (selector) => selectValues(document, selector, { xml, base }),
    readable: (context) => (xml && /<\/\w+>|<br ?\/?>/.test(context) ? textOf(parseHtml(context)) : context),
  };
}

export async function jsonIndex(root: JsonNode, items: string, rule: Rule, base: string | null): Promise<Index> {
  const removed = new Set(rule.remove.flatMap((path) => selectJson(root, path)));
  // `$.versions` means what `$.versions[*]` means.
  const matches = /[*?]|\.\./.test(items) ? selectJson(root, items) : selectJson(root, items).flatMap(members);
  const linked = (text: string): string =>
    /^(?:\.{0,2}\/|https?:\/\/)\S+$/.test(text) ? resolveLink(text, base) : text;
  return {
    entries: matches
      .filter((node) => !removed.has(node))
      .map((node) => ({
        values: (path) =>
          (path.trim() === '.' ? [node] : selectJson(node, path)).flatMap(members).map(scalarText).map(linked),
        isHeading: false,
      })),
    title: null,
    brokenGuard: await brokenJsonGuard(dataOf(root), rule),
    wholeText: () => wholeJson(dataOf(root)),
    select: (path) => selectJson(root, path).map(fieldValue),
    readable: (context) => context,
  };
}
