import type { BothPlaces, Comparison } from '../core/comparison.js';
import { fingerprint } from '../core/fingerprint.js';
import type { Raw, Reading, Unreadable } from '../core/reading.js';
import type { Rule } from '../core/rule.js';
import type { Reader } from '../retrieve/types.js';
import { OverLimit, type Workers } from './tasks.js';

/** A worker's result, or what stands in for it when the task had to be stopped. */
export async function orElse<Result, Fallback>(
  task: Promise<Result>,
  fallback: (limit: OverLimit) => Fallback,
): Promise<Result | Fallback> {
  try {
    return await task;
  } catch (error) {
    if (error instanceof OverLimit) return fallback(error);
    throw error;
  }
}

export function tooComplex(limit: OverLimit): Unreadable {
  const message = `Reading it ${limit.message}. Simplify the rule's patterns, or watch a smaller page.`;
  return { outcome: 'unreadable', reason: 'too_complex', message, text: '' };
}

export function readWithinLimits(workers: Workers, raw: Raw, rule: Rule, language?: string | null): Promise<Reading> {
  return orElse(workers.run('read', raw, rule, language ?? undefined), tooComplex);
}

export function readerIn(workers: Workers): Reader {
  return {
    read: (raw, rule, language) => readWithinLimits(workers, raw, rule, language),
    recogniseChallenge: (raw) => orElse(workers.run('recogniseChallenge', raw), () => null),
    refreshesOf: (raw) => orElse(workers.run('refreshesOf', raw), () => []),
  };
}

/** Texts too costly to compare count as wholly replaced, never as unchanged. */
export function compareWithinLimits(
  workers: Workers,
  before: string,
  after: string,
  places?: BothPlaces,
): Promise<Comparison> {
  const count = (text: string, separator: RegExp): number => text.split(separator).length;
  return orElse(workers.run('compare', before, after, places), () => ({
    edits: [],
    figures: [],
    otherPrices: false,
    otherTerms: false,
    linesRemoved: count(before, /\n/),
    linesAdded: count(after, /\n/),
    wordsRemoved: count(before, /\s+/),
    wordsAdded: count(after, /\s+/),
    signature: fingerprint(fingerprint(before) + fingerprint(after)),
    coarse: true,
  }));
}
