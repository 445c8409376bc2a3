import type { FieldReading, Reading } from '../core/reading.js';
import { Refusal } from '../core/refusal.js';
import type { Field, Rule } from '../core/rule.js';
import { clip } from '../core/words.js';
import { checkPublished } from '../values/divergence.js';
import { isListed, MAX_VALUE_LENGTH, mostSpecific, tidy, valuesOf } from '../values/values.js';
import { compilePattern } from './patterns.js';
import { orRefusal } from './unreadable.js';

/** A field with more different matches than this is ambiguous, whatever they are. */
export const MAX_FIELD_MATCHES = 20;

/** A number in JSON has a decimal point, whatever the source's language. */
export type Selected = string | { jsonNumber: string };

export interface FieldSource {
  text: string;
  /** The text of each match of a selector. */
  select?: (selector: string) => Selected[] | Promise<Selected[]>;
}

/** A reading that still lacks its fields, with the means to find them. By default they are sought in its text. */
export interface Opened extends Partial<FieldSource> {
  reading: Reading;
}

export async function readFields(
  fields: Rule['fields'],
  from: FieldSource,
  language?: string,
): Promise<Record<string, FieldReading>> {
  const readings: Record<string, FieldReading> = {};
  for (const [name, field] of Object.entries(fields)) {
    readings[name] = judge(field, await matchesOf(field, from, language), language);
  }
  return readings;
}

/** Refuses a pattern that does not compile, and a list entry that is not of the field's type. */
export async function checkFields(fields: Rule['fields']): Promise<void> {
  for (const [name, field] of Object.entries(fields)) {
    const lead = `Field ${name}: `;
    const { pattern } = field;
    if (pattern !== undefined) await orRefusal('fields', () => compilePattern(pattern), lead);
    const unreadable = field.oneOf?.find((entry) => valuesOf(field.type, entry, undefined).length === 0);
    if (unreadable !== undefined)
      throw new Refusal('invalid', lead + (checkPublished(field, unreadable) ?? ''), 'fields');
  }
}

/** Each text that the field finds, once, with the language to read it in. */
type Matches = Map<string, string | undefined>;

async function matchesOf({ select, pattern }: Field, from: FieldSource, language?: string): Promise<Matches> {
  const places = select === undefined ? [from.text] : ((await from.select?.(select)) ?? []);
  // `^` and `$` mean a line's ends, as they do in masks.
  const program = pattern === undefined ? null : await compilePattern(`(?m)${pattern}`);
  const matches: Matches = new Map();
  for (const place of places) {
    const [text, writtenIn] = typeof place === 'string' ? [place, language] : [place.jsonNumber, 'en'];
    const add = (written: string | null): unknown => written?.trim() && matches.set(tidy(written), writtenIn);
    const matcher = program?.matcher(text);
    if (!matcher) add(text);
    while (matches.size <= MAX_FIELD_MATCHES && matcher?.find()) add(firstCapture(matcher));
    if (matches.size > MAX_FIELD_MATCHES) break;
  }
  return matches;
}

/** In `from (\d+)|ab (\d+)`, the first group that took part. */
function firstCapture(matcher: { groupCount(): number; group(index: number): string | null }): string | null {
  if (matcher.groupCount() === 0) return matcher.group(0);
  const groups = Array.from({ length: matcher.groupCount() }, (_, index) => matcher.group(index + 1));
  return groups.find((group) => group !== null) ?? null;
}

function judge(field: Field, matches: Matches, language: string | undefined): FieldReading {
  const texts = [...matches.keys()];
  if (texts[0] === undefined) return { state: 'missing' };
  const readings = [...matches].map(([text, writtenIn]) => valuesOf(field.type, text, writtenIn));
  const [value, ...others] = mostSpecific(field.type, readings.flat());
  const all = clip(texts.join('; '), MAX_VALUE_LENGTH);

  if (value === undefined) return { state: 'invalid', written: all };
  if (others.length > 0 || matches.size > MAX_FIELD_MATCHES) {
    return { state: 'ambiguous', written: all, values: [value, ...others].slice(0, MAX_FIELD_MATCHES) };
  }
  const isSound = readings.every((values) => values.length > 0) && isListed(field, value, language);
  return isSound ? { state: 'found', written: texts[0], value } : { state: 'invalid', written: all };
}
