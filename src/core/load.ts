import { type FailureReason, isFailure, type Outcome } from './outcome.js';
import type { Instant } from './time.js';

/** How one attempt to read a source ended. */
export interface LoadResult {
  at: Instant;
  outcome: Outcome;
  reason: FailureReason | null;
  message: string | null;
  /** The HTTP status of the last hop. */
  status: number | null;
  /** The text that was read. A text rejected as a wrong page has one too, since that can be undone. */
  version: string | null;
  /** The first lines of what came in place of the source. */
  excerpt: string | null;
}

/** A line of the load log. */
export interface Load extends LoadResult {
  source: string;
  run: number;
  revision: number;
  reader: number;
  hops: { url: string; status: number }[];
  /** The source's latest decision or check at that moment. */
  afterRecord: number;
  /** How many like loads this line stands for, itself being the last. Above 1 only once the log was thinned. */
  count: number;
}

/** A source's recent luck. */
export interface Health {
  latest: LoadResult | null;
  failures: number;
  failingSince: Instant | null;
  /** Whether any load of the present streak of failures looked as if the source were gone. */
  lookedGone: boolean;
}

export const NEVER_LOADED: Health = { latest: null, failures: 0, failingSince: null, lookedGone: false };

export function healthAfter(health: Health, load: Load): Health {
  const { at, outcome, reason, message, status, version, excerpt } = load;
  const latest = { at, outcome, reason, message, status, version, excerpt };
  if (!isFailure(outcome)) return { ...NEVER_LOADED, latest };
  return {
    latest,
    failures: health.failures + load.count,
    failingSince: health.failingSince ?? at,
    lookedGone: health.lookedGone || looksGone(load),
  };
}

export function isNotFound({ reason, status }: LoadResult): boolean {
  return reason === 'status' && (status === 404 || status === 410);
}

const GONE_REASONS: (FailureReason | null)[] = ['redirect', 'anchor', 'no_match', 'wrong_page'];

export function looksGone(load: LoadResult): boolean {
  return isNotFound(load) || GONE_REASONS.includes(load.reason);
}

/** A load as it counts today: rejecting a text as a wrong page, and undoing that, reach into the past. */
export function judged<Judged extends LoadResult>(load: Judged, wrongPages: string[]): Judged {
  if (load.version === null) return load;
  if (wrongPages.includes(load.version)) {
    const message = 'The page shows a text that was rejected as the wrong page. Has the source moved or ended?';
    return { ...load, outcome: 'unreadable', reason: 'wrong_page', message };
  }
  return isFailure(load.outcome) ? { ...load, outcome: 'changed', reason: null, message: null } : load;
}

export function excerptOf(text: string): string | null {
  return text.slice(0, 400).split('\n', 5).join('\n').toWellFormed() || null;
}
