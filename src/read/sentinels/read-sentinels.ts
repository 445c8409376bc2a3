import type { Format } from '../../core/format.js';
import type { UnreadableReason } from '../../core/outcome.js';
import type { Item, Raw, Reading } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { clip } from '../../core/words.js';
import type { Opened } from '../fields.js';
import { withoutCredentials } from '../html/links.js';
import { openJson } from '../json/parse.js';
import { openTree } from '../markup/tree.js';
import { finish, withoutNoise } from '../text/finish.js';
import { CannotRead, unreadable } from '../unreadable.js';
import { unlessWrongMarkup } from '../wrong-page/markup.js';
import { type Entry, type Index, jsonIndex, treeIndex } from './indexes.js';

export const MAX_ITEMS = 10_000;
export const MAX_KEY_LENGTH = 2000;
/** A longer context is cut. */
const MAX_CONTEXT_LENGTH = 500;

const ADVICE = 'The index may have been redesigned: look at it, and correct the rule.';

export async function readSentinels(raw: Raw, format: Format, rule: Rule): Promise<Opened> {
  const { items = '' } = rule;
  const tree = format === 'json' ? null : openTree(raw, format);
  const index = await (tree ? treeIndex(tree, items, rule) : jsonIndex(openJson(raw), items, rule, raw.url));
  if ('outcome' in index) return { reading: unlessWrongMarkup(index, rule, tree?.page ?? null) };
  // Anchors and fields are about the index, so they are sought in all of it rather than among its keys.
  const text = rule.anchors.length > 0 || Object.keys(rule.fields).length > 0 ? index.wholeText() : '';
  const reading = unlessWrongMarkup(await readIndex(index, text, rule), rule, tree?.page ?? null);
  return { reading, text, select: (selector) => index.select(selector) };
}

/** The text is the sorted keys, so that neither the order of the items nor their context is a change. */
async function readIndex(index: Index, whole: string, rule: Rule): Promise<Reading> {
  const failure = (reason: UnreadableReason, message: string): Reading =>
    unreadable(reason, message, index.wholeText());
  if (index.entries.length > MAX_ITEMS) throw tooMany();

  const found = new Map<string, Item>();
  for (const [at, entry] of index.entries.entries()) {
    const parts = await partsOf(entry, rule);
    const missing = rule.key.find((_, place) => parts[place]?.length === 0);
    if (missing !== undefined && entry.isHeading) continue;
    if (missing !== undefined) {
      return failure('no_match', `Item ${at + 1} of the index has no “${missing}” for its key. ${ADVICE}`);
    }
    const context = await contextOf(entry, index, rule);
    for (const item of await itemsOf(parts, context, rule)) {
      const twin = found.get(item.key);
      if (!twin || item.context > twin.context) found.set(item.key, item);
    }
    if (found.size > MAX_ITEMS) throw tooMany();
  }
  if (found.size === 0)
    return failure('no_match', `The index has no items that match “${rule.items ?? ''}”. ${ADVICE}`);
  if (index.brokenGuard !== null) return failure('guard', index.brokenGuard);

  const items = [...found.values()].sort((a, b) => (a.key < b.key ? -1 : 1));
  const keys = items.map(({ key }) => key);
  const quiet = { ...rule, from: undefined, to: undefined, dropLines: [], masks: [] };
  const anchored = await finish([index.title ?? '', whole], { ...quiet, minLength: 0 });
  if (anchored.outcome !== 'text') return anchored;
  const reading = await finish(keys, { ...quiet, anchors: [] }, index.title);
  return reading.outcome === 'text' ? { ...reading, items } : reading;
}

/** For each part of the key, the different values that it has in this entry. */
async function partsOf(entry: Entry, rule: Rule): Promise<string[][]> {
  const parts: string[][] = [];
  for (const selector of rule.key) {
    const values = await withoutNoise(await entry.values(selector), { ...rule, dropLines: [] });
    parts.push([...new Set(values.map(withoutCredentials))].filter((value) => value !== ''));
  }
  return parts;
}

/** A row with two links gives two items: taking only the first would miss a document that is added beside it. */
async function itemsOf(choices: string[][], context: string, rule: Rule): Promise<Item[]> {
  if (choices.reduce((count, values) => count * values.length, 1) > MAX_ITEMS) throw tooMany();
  const items = choices
    .reduce<string[][]>((keys, values) => keys.flatMap((parts) => values.map((value) => [...parts, value])), [[]])
    .map((parts) => ({ parts, key: parts.join(' | '), context }));
  const keys = items.map(({ key }) => key);
  if (keys.some((key) => key.length > MAX_KEY_LENGTH)) {
    const message = `A key is longer than ${MAX_KEY_LENGTH} characters. Choose a link, an identifier or a date as the key.`;
    throw new CannotRead('too_complex', message);
  }
  const kept = new Set(await withoutNoise(keys, { ...rule, masks: [] }));
  return items.filter(({ key }) => kept.has(key));
}

async function contextOf(entry: Entry, index: Index, rule: Rule): Promise<string> {
  const values = await Promise.all(rule.context.map(async (selector) => entry.values(selector)));
  const texts = values.flat().map((value) => index.readable(value));
  return clip(texts.filter((text) => text !== '').join(' | '), MAX_CONTEXT_LENGTH);
}

function tooMany(): CannotRead {
  const message = `The index has more than ${MAX_ITEMS.toLocaleString('en')} items. Narrow “items”, or watch a part of the index.`;
  return new CannotRead('too_complex', message);
}
