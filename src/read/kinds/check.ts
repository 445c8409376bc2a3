import { Refusal } from '../../core/refusal.js';
import { compactRule, type Rule, type WatchKind } from '../../core/rule.js';
import { parseHtml } from '../html/parse.js';
import { selectNodes } from '../html/select.js';
import { CannotRead } from '../unreadable.js';
import { isJsonPath, selectJson } from './json/select.js';
import { selectValues } from './values.js';

const INDEX_KEYS = ['items', 'key', 'context', 'reviewed'] as const;

/** Keys that a kind would pass over in silence, leaving their author to believe that they work. */
const IDLE_KEYS: Partial<Record<WatchKind, (keyof Rule)[]>> = {
  bytes: ['select', 'remove', 'from', 'to', 'dropLines', 'masks', 'anchors', 'expect', 'fields'],
  sentinels: ['from', 'to'],
};

/** Refuses keys that do not fit the rule's kind, and selectors or paths that are not valid. Takes a rule of any kind. */
export async function checkStructuredRule(rule: Rule): Promise<void> {
  const { watch, items } = rule;
  const isJson = watch === 'json' || (watch === 'sentinels' && isJsonPath(items ?? ''));
  const given = compactRule(rule);
  for (const key of watch === 'sentinels' ? [] : INDEX_KEYS) {
    if (key in given) throw new Refusal('invalid', `“${key}” belongs to an index: set watch to “sentinels”.`, key);
  }
  for (const key of IDLE_KEYS[watch] ?? []) {
    if (key in given) throw new Refusal('invalid', `“${key}” has no effect when watch is “${watch}”.`, key);
  }
  if (watch === 'sentinels') checkIndexKeys(rule, isJson);
  if (watch === 'pdf' || watch === 'manual') return;

  const sample = parseHtml('<p>');
  const asPath = (path: string): unknown => path.trim() === '.' || selectJson({ value: null }, path);
  const asNodes = isJson ? asPath : (selector: string): unknown => selectNodes(sample, selector);
  const asValues = isJson ? asPath : (selector: string): unknown => selectValues(sample, selector);
  const selectors: [keyof Rule, string[], (selector: string) => unknown][] = [
    ['select', rule.select, asNodes],
    ['remove', rule.remove, asNodes],
    ['items', items === undefined ? [] : [items], asNodes],
    ['key', rule.key, asValues],
    ['context', rule.context, asValues],
    ['expect', rule.expect.map(({ select }) => select), asValues],
    ['fields', Object.values(rule.fields).flatMap(({ select }) => select ?? []), asValues],
  ];
  for (const [key, entries, check] of selectors) {
    try {
      for (const entry of entries) await check(entry);
    } catch (error) {
      throw error instanceof CannotRead ? new Refusal('invalid', error.message, key) : error;
    }
  }
}

function checkIndexKeys({ items, key, select }: Rule, isJson: boolean): void {
  if (items === undefined) {
    throw new Refusal('invalid', 'An index needs “items”, such as “tbody tr”, “item” or “$.versions[*]”.', 'items');
  }
  if (key.length === 0) throw new Refusal('invalid', 'An index needs a “key”, such as “a@href” or “id”.', 'key');
  if (isJson && select.length > 0) {
    throw new Refusal('invalid', '“select” has no effect on an index in JSON: narrow “items” instead.', 'select');
  }
}
