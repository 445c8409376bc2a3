import { fingerprint } from '../fingerprint.js';
import type { Review } from './state.js';

/**
 * A token for what a person is shown: subject, texts, revision and latest record, kept apart so that a refusal can
 * say which of them moved. The subject's random id salts the short hash, so no page can be made to collide with it.
 */
export function pinOf(review: Review, revision: number): string {
  const texts = fingerprint([review.subject, review.open?.version, review.reference].join('\n')).slice(0, 8);
  return [review.subject, texts, revision, review.lastRecord].join('-');
}

export function subjectOfPin(pin: string): string {
  return pin.split('-', 1)[0] ?? '';
}

export type Staleness = 'foreign' | 'recorded' | 'changed' | 'rule_edited';

/** Why a pin no longer holds, or null if it does. */
export function staleness(pin: string, review: Review, revision: number): Staleness | null {
  const current = pinOf(review, revision);
  if (pin === current) return null;
  // Two people who accept at the same moment were both shown the pin from before the approval.
  const { approval } = review;
  if (approval?.seq === review.lastRecord && pin === pinOf({ ...review, lastRecord: approval.follows }, revision))
    return null;
  const [given, now] = [pin.split('-'), current.split('-')];
  if (given.length !== now.length || given[0] !== now[0]) return 'foreign';
  if (given[3] !== now[3]) return 'recorded';
  return given[2] === now[2] ? 'changed' : 'rule_edited';
}

/** The pins of a shared card are too many for its button, which carries this id instead. */
export function pinSetId(pins: string[]): string {
  return fingerprint(pins.join()).slice(0, 24);
}
