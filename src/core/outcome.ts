import type { Format } from './format.js';

export const errorReasons = [
  'dns',
  'connect',
  'tls',
  'timeout',
  'status',
  'redirect',
  'address',
  'too_large',
  'truncated',
  'robots_unavailable',
  'crashed',
  'browser',
  'incomplete',
] as const;

export const unreadableReasons = [
  'robots',
  'content_type',
  'challenge',
  'wrong_page',
  'no_match',
  'too_short',
  'anchor',
  'guard',
  'malformed',
  'too_complex',
  'part',
] as const;

export type ErrorReason = (typeof errorReasons)[number];
export type UnreadableReason = (typeof unreadableReasons)[number];
export type FailureReason = ErrorReason | UnreadableReason;
export type Outcome = 'unchanged' | 'changed' | 'error' | 'unreadable';

/** A load that gave no version. The message is a sentence that an editor can act on. */
export type Failure = (
  { outcome: 'error'; reason: ErrorReason } | { outcome: 'unreadable'; reason: UnreadableReason }
) & {
  message: string;
  /** A host that was not asked because nobody has allowed it. */
  host?: string;
  /** A format that was not read because nobody has allowed it. */
  format?: Format;
};

export function isFailure(outcome: Outcome): outcome is Failure['outcome'] {
  return outcome === 'error' || outcome === 'unreadable';
}
