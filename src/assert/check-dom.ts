import type { Document } from 'domhandler';
import type { Reading } from '../core/reading.js';
import { Refusal } from '../core/refusal.js';
import type { Rule } from '../core/rule.js';
import { checkGuards } from '../read/html/guards.js';
import { linesOf } from '../read/html/lines.js';
import { noMatchMessage, selectArea, selectNodes, XPATH_PREFIX } from '../read/html/select.js';
import { TreeBuilder } from '../read/html/tree-builder.js';
import { readMarkupTree } from '../read/markup/read-markup.js';
import { finish } from '../read/text/finish.js';
import { orUnreadable, unreadable } from '../read/unreadable.js';
import { checkReading, checkUnderRule, readUnder, soundRule } from './check-reading.js';
import { type Expectation, unreadableFinding } from './hashes.js';
import type { Dom, DomNode, DomOptions, HashFinding } from './types.js';
import { zavodNodeHash } from './zavod.js';

export function domRule(options: DomOptions): Promise<Rule> {
  const {
    textOnly,
    path,
    select,
    remove,
    from,
    to,
    dropLines,
    keepLines,
    masks,
    order,
    anchors,
    expect,
    links,
    minLength = 1,
  } = options;
  if (path !== undefined && select !== undefined)
    throw new Refusal('invalid', 'Give select or path, not both.', 'path');
  const area = path === undefined ? select : `${XPATH_PREFIX}(/*/${path})[1]`;
  const watch = textOnly ? 'text' : 'markup';
  return soundRule({
    follow: options.follow,
    unfollow: options.unfollow,
    watch,
    select: area,
    remove,
    from,
    to,
    dropLines,
    keepLines,
    masks,
    order,
    anchors,
    expect,
    links,
    minLength,
  });
}

export async function checkDom(dom: Dom, rule: Rule, wanted: Expectation): Promise<HashFinding> {
  if (typeof dom === 'string' || dom instanceof Uint8Array) {
    const content =
      typeof dom === 'string' ? { body: Buffer.from(dom), contentType: HTML } : { body: dom, contentType: null };
    return checkUnderRule(await readUnder(rule, { ...content, url: null }), rule, wanted);
  }
  const nodes = !dom ? [] : 'length' in dom ? Array.from(dom) : [dom];
  const [first] = nodes;
  if (!first) return unreadableFinding(wanted, 'The node was not found.');

  const zavodHash = async (): Promise<string | null> => {
    const copy = copyOf(first.next?.type === 'text' ? [first, first.next] : [first]);
    const [node] = rule.select[0] === undefined ? copy.children : await selectNodes(copy, rule.select[0]);
    return node ? zavodNodeHash(first.type === 'root' && rule.select.length === 0 ? copy : node) : null;
  };
  return checkReading(await orUnreadable(() => readNodes(copyOf(nodes), rule)), zavodHash, rule, wanted);
}

const HTML = 'text/html; charset=utf-8';

async function readNodes(document: Document, rule: Rule): Promise<Reading> {
  const tree = { document, xml: false, page: null, title: null, base: null, declarations: '' };
  if (rule.watch === 'markup') return (await readMarkupTree(tree, rule)).reading;
  const { nodes, removed, unmatched } = await selectArea(document, rule);
  if (unmatched !== null) return unreadable('no_match', noMatchMessage(unmatched));
  const area = rule.select.length === 0 ? document.children : nodes;
  return (await checkGuards(document, rule.expect)) ?? finish(linesOf(area, { removed, links: rule.links }), rule);
}

/** The caller's nodes may come from another copy of domhandler, whose classes are not ours. */
function copyOf(nodes: DomNode[]): Document {
  const builder = new TreeBuilder();
  const copy = ({ type, name, data, attribs, children = [] }: DomNode): void => {
    if (type === 'text') {
      builder.text(String(data));
      return;
    }
    const tag = attribs && name;
    if (tag) builder.startTag(tag, { ...attribs });
    children.forEach(copy);
    if (tag) builder.endTag(tag);
  };
  nodes.forEach(copy);
  return builder.finish();
}
