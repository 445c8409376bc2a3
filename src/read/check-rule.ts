import { Refusal } from '../core/refusal.js';
import { compactRule, isJsonPath, type Rule, type WatchKind } from '../core/rule.js';
import { checkFields } from './fields.js';
import { parseHtml } from './html/parse.js';
import { selectNodes } from './html/select.js';
import { selectValues } from './html/values.js';
import { selectJson } from './json/select.js';
import { compilePattern } from './patterns.js';
import { orRefusal } from './unreadable.js';

const INDEX_KEYS = ['items', 'key', 'context', 'reviewed'] as const;

/** Keys that a kind would pass over in silence, leaving their author to believe that they work. */
const IDLE_KEYS: Partial<Record<WatchKind, (keyof Rule)[]>> = {
  bytes: ['select', 'remove', 'from', 'to', 'dropLines', 'keepLines', 'masks', 'order', 'anchors', 'expect', 'fields'],
  sentinels: ['from', 'to', 'keepLines', 'order'],
};

/** Refuses a rule that cannot work, or has a key that would do nothing, and names that key. */
export async function checkRule(rule: Rule): Promise<void> {
  const { watch, items } = rule;
  const isJson = watch === 'sentinels' ? isJsonPath(items ?? '') : watch === 'json' || hasJsonPaths(rule);
  if (watch === 'pdf') checkPdfKeys(rule);
  checkKeysFit(rule);
  if (watch === 'sentinels') checkIndexKeys(rule, isJson);
  if (watch !== 'pdf' && watch !== 'manual') await checkSelectors(rule, isJson);
  for (const key of ['dropLines', 'keepLines', 'masks'] as const) {
    for (const pattern of rule[key] ?? []) await checkPattern(key, pattern);
  }
  await checkFields(rule.fields);
}

/** Under `text` and `auto`, `select` tells whether the rule reads elements or JSON. */
function hasJsonPaths({ watch, select, remove }: Rule): boolean {
  if (watch !== 'text' && watch !== 'auto') return false;
  if (select.length === 0) return watch === 'auto' && remove.length > 0 && remove.every(isJsonPath);
  if (select.every(isJsonPath)) return true;
  if (!select.some(isJsonPath)) return false;
  throw new Refusal(
    'invalid',
    '“select” takes selectors or JSON paths, not both: watch them as two sources.',
    'select',
  );
}

function checkKeysFit(rule: Rule): void {
  const { watch } = rule;
  const given = compactRule(rule);
  for (const key of watch === 'sentinels' ? [] : INDEX_KEYS) {
    if (key in given) throw new Refusal('invalid', `“${key}” belongs to an index: set watch to “sentinels”.`, key);
  }
  if (rule.follow && watch !== 'text' && watch !== 'auto' && watch !== 'manual')
    throw new Refusal('invalid', `“follow” needs the text of a web page, but watch is “${watch}”.`, 'follow');
  if (rule.render && ['pdf', 'bytes'].includes(watch))
    throw new Refusal('invalid', `“render” is for web pages, but watch is “${watch}”.`, 'render');
  for (const key of IDLE_KEYS[watch] ?? []) {
    if (key in given) throw new Refusal('invalid', `“${key}” has no effect when watch is “${watch}”.`, key);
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

async function checkSelectors(rule: Rule, isJson: boolean): Promise<void> {
  const { items } = rule;
  const sample = parseHtml('<p>');
  const asPath = (path: string): unknown => path.trim() === '.' || selectJson({ value: null }, path);
  const asNodes = isJson ? asPath : (selector: string): unknown => selectNodes(sample, selector);
  // With no `select`, what `auto` reads may as well be JSON.
  const mayBeJson = rule.watch === 'auto' && rule.select.length === 0;
  const asValues = (selector: string): unknown =>
    isJson || (mayBeJson && isJsonPath(selector)) ? asPath(selector) : selectValues(sample, selector);
  const selectors: [keyof Rule, string[], (selector: string) => unknown][] = [
    ['select', rule.select, asNodes],
    ['remove', rule.remove, asNodes],
    ['follow', rule.follow ?? [], (selector) => selectNodes(sample, selector)],
    ['items', items === undefined ? [] : [items], asNodes],
    ['key', rule.key, asValues],
    ['context', rule.context, asValues],
    ['expect', rule.expect.map(({ select }) => select), asValues],
    ['fields', Object.values(rule.fields).flatMap(({ select }) => select ?? []), asValues],
  ];
  for (const [key, entries, check] of selectors) {
    for (const entry of entries) await orRefusal(key, () => check(entry));
  }
}

function checkPdfKeys(rule: Rule): void {
  const key = (['select', 'remove', 'expect'] as const).find((name) => rule[name].length > 0);
  if (key !== undefined) {
    throw new Refusal('invalid', `“${key}” has no effect on a PDF, which has no elements: use from and to.`, key);
  }
  const [field] = Object.entries(rule.fields).find(([, { select }]) => select !== undefined) ?? [];
  if (field !== undefined) {
    throw new Refusal('invalid', `Field ${field}: a PDF has no elements to select, so give a pattern.`, 'fields');
  }
}

async function checkPattern(key: 'dropLines' | 'keepLines' | 'masks', pattern: string): Promise<void> {
  const program = await orRefusal(key, () => compilePattern(pattern));
  // As `visitors|` does, by a slip of the hand.
  if (key === 'dropLines' && program.test('') && program.test('Any line, 1.')) {
    throw new Refusal('invalid', `The pattern “${pattern}” matches every line, so nothing would be watched.`, key);
  }
}
