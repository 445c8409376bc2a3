import type { Document } from 'domhandler';
import type { Reading, Unreadable } from '../../core/reading.js';
import type { Guard, Rule } from '../../core/rule.js';
import { clip, counted, someOf } from '../../core/words.js';
import type { Opened } from '../fields.js';
import { normaliseLine } from '../text/normalise.js';
import { unreadable } from '../unreadable.js';
import { selectValues, type ValueOptions } from './values.js';

const MAX_QUOTED_VALUES = 5;
const ADVICE = 'See what has changed at the source, and then correct the rule.';

/** The reading of a tree, unless the tree breaks one of the rule's guards. */
export async function guarded(
  reading: Reading,
  document: Document,
  rule: Rule,
  options: ValueOptions,
): Promise<Opened> {
  const broken = reading.outcome === 'text' ? await checkGuards(document, rule.expect, options) : null;
  return {
    reading: broken ? { ...broken, text: reading.text } : reading,
    select: (selector) => selectValues(document, selector, options),
  };
}

/** The failure for the first guard that a page breaks, with an empty `text`; null if all hold. */
export async function checkGuards(
  document: Document,
  guards: Guard[],
  options: ValueOptions = {},
): Promise<Unreadable | null> {
  const message = await brokenGuard(guards, (selector) => selectValues(document, selector, options));
  return message === null ? null : unreadable('guard', message);
}

/** Says of the first guard that is broken what it expects and what was found. */
export async function brokenGuard(
  guards: Guard[],
  valuesAt: (selector: string) => string[] | Promise<string[]>,
): Promise<string | null> {
  for (const { select, max = Infinity, min = Math.min(1, max), oneOf } of guards) {
    const values = await valuesAt(select);
    if (values.length < min || values.length > max) {
      return `Expected ${describeCount(min, max)} of “${select}”, but found ${values.length}. ${ADVICE}`;
    }
    const allowed = new Set(oneOf?.map(normaliseLine) ?? values);
    const strangers = [...new Set(values)].filter((value) => !allowed.has(value));
    if (strangers.length > 0) {
      return `Expected “${select}” to be one of ${quote([...allowed])}, but found ${quote(strangers)}. ${ADVICE}`;
    }
  }
  return null;
}

function describeCount(min: number, max: number): string {
  const matches = (count: number): string => counted(count, 'match', 'matches');
  if (max === Infinity) return `at least ${matches(min)}`;
  if (min === max) return `exactly ${matches(max)}`;
  return min === 0 ? `at most ${matches(max)}` : `${min} to ${matches(max)}`;
}

function quote(values: string[]): string {
  return someOf(
    values.slice(0, MAX_QUOTED_VALUES).map((value) => `“${clip(value, 80)}”`),
    MAX_QUOTED_VALUES,
    values.length,
  );
}
