import { z } from 'zod';
import { readableFormats } from './format.js';
import { urlProblem } from './url.js';

export const watchKinds = ['auto', 'text', 'pdf', 'json', 'markup', 'bytes', 'sentinels', 'manual'] as const;
export const fieldTypes = ['text', 'number', 'money', 'percent', 'date', 'time', 'weekdays'] as const;

const MAX_ENTRIES = 200;
const MAX_ENTRY_LENGTH = 2000;

const entry = z
  .string()
  .max(MAX_ENTRY_LENGTH)
  .refine((text) => text.trim() !== '', 'must not be empty')
  .refine((text) => !text.includes('\0') && text.isWellFormed(), 'holds a character that cannot be stored');

/** People write one entry without the brackets of a list. */
const entries = z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(entry).max(MAX_ENTRIES));

function unlessEmpty(list: string[]): string[] | undefined {
  return list.length > 0 ? [...new Set(list)] : undefined;
}

const host = z
  .string()
  .trim()
  .refine(
    (name) => /^[\p{L}\p{M}\p{N}_.-]{1,253}$/u.test(name) && urlProblem(`https://${name}`) === null,
    'must be one exact host name, such as files.example.com',
  )
  .transform((name) => new URL(`https://${name}`).hostname);

/** A selector or JSON path with the least (default 1) and most matches, and the values that its matches may have. */
const guard = z.preprocess(
  (value) => (typeof value === 'string' ? { select: value } : value),
  z
    .strictObject({
      select: entry,
      min: z.int().nonnegative().optional(),
      max: z.int().nonnegative().optional(),
      oneOf: entries.optional(),
    })
    .refine(({ min = 0, max = Infinity }) => min <= max, 'min must not be greater than max'),
);

const field = z
  .strictObject({
    type: z.enum(fieldTypes).default('text'),
    pattern: entry.optional(),
    select: entry.optional(),
    oneOf: entries.optional(),
  })
  .refine(({ pattern, select }) => pattern !== undefined || select !== undefined, 'needs a pattern or a select');

export const fieldName = z
  .string()
  .regex(/^\p{L}[\p{L}\p{N}_-]{0,59}$/u, 'must be one word, such as price or valid_until');

/** A key that says nothing is left out, so that a rule equals the one stored before that key existed. */
function withoutUnset<Keys extends object>(keys: Keys): Keys {
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined)) as Keys;
}

/** The shape of a rule. Whether its selectors and patterns compile is for read/ to say. */
export const ruleSchema = z
  .strictObject({
    watch: z.enum(watchKinds).default('text'),
    allowFormat: z.enum(readableFormats).optional(),
    select: entries.default([]),
    remove: entries.default([]),
    from: entry.optional(),
    to: entry.optional(),
    dropLines: entries.default([]),
    keepLines: entries.transform(unlessEmpty).optional(),
    order: z
      .enum(['keep', 'ignore'])
      .transform((order) => (order === 'keep' ? undefined : order))
      .optional(),
    masks: entries.default([]),
    anchors: entries.default([]),
    minLength: z.int().nonnegative().optional(),
    expect: z.array(guard).max(MAX_ENTRIES).default([]),
    links: z.enum(['documents', 'all', 'none']).default('documents'),
    render: z
      .boolean()
      .transform((render): boolean | undefined => render || undefined)
      .optional(),
    follow: entries.transform(unlessEmpty).optional(),
    unfollow: entries.transform(unlessEmpty).optional(),
    hosts: entries.pipe(z.array(host)).transform(unlessEmpty).optional(),
    fields: z.record(fieldName, field).default({}),
    items: entry.optional(),
    key: entries.default([]),
    context: entries.default([]),
    reviewed: z.strictObject({ csv: entry, column: entry }).optional(),
  })
  .overwrite(withoutUnset);

export type Rule = z.output<typeof ruleSchema>;
export type RuleInput = z.input<typeof ruleSchema>;
export type WatchKind = Rule['watch'];
export type Guard = Rule['expect'][number];
export type Field = z.output<typeof field>;

/** Tells a JSON path from a CSS or XPath selector. */
export function isJsonPath(selector: string): boolean {
  return /^\s*(?:json:|\$)/.test(selector);
}

/** The rule as a person would write it: only the keys that differ from their defaults. */
export function compactRule(rule: Rule): Partial<Rule> {
  const defaults: Record<string, unknown> = ruleSchema.parse({});
  return Object.fromEntries(
    Object.entries(rule).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(defaults[key])),
  );
}

/** With the two defaults that a rule stores as not set. */
export function spelledOut(rule: Rule): Record<string, unknown> {
  return { ...rule, order: rule.order ?? 'keep', render: rule.render ?? false };
}
