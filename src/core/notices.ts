import type { LoadResult } from './load.js';
import type { FieldReading } from './reading.js';
import type { Nature } from './review/nature.js';
import type { StandingReason } from './standing.js';
import type { Instant } from './time.js';

/** A field that is not on the page as we publish it. Without a claim, it is one that cannot be read. */
export interface Divergence {
  field: string;
  kind: 'differs' | 'missing' | 'ambiguous' | 'invalid';
  reading: FieldReading;
  claim: string | null;
  published: string | null;
}

/** Something that people are told once. All are in the next summary, and some get a message of their own. */
export type News =
  | { kind: 'candidate'; candidate: string; what: Nature; key: string | null }
  | { kind: 'failure'; load: LoadResult; inARow: number }
  | { kind: 'recovery'; failures: number }
  | { kind: 'gone'; load: LoadResult }
  | { kind: 'warning'; reason: StandingReason; manual: boolean; lapsesAt: Instant }
  | { kind: 'lapse'; reason: StandingReason; manual: boolean }
  | { kind: 'divergence'; divergence: Divergence }
  | { kind: 'vanished'; keys: string[]; count: number }
  | { kind: 'eviction'; aged: number; overCap: number; bytes: number }
  /** Protected copies alone take more room than the cap allows. */
  | { kind: 'over_cap'; bytes: number; capBytes: number }
  /** So much time has passed since the last sweep that the clock may be wrong. */
  | { kind: 'clock_jump'; from: Instant; ageingResumesAt: Instant };

export interface Notice<Told extends News = News> {
  id: number;
  at: Instant;
  source: string | null;
  news: Told;
}

export const URGENT_KINDS = ['gone', 'warning', 'lapse'] as const;
export type UrgentNews = Extract<News, { kind: (typeof URGENT_KINDS)[number] }>;

/** More notices of a kind than this share one message. */
export const MOST_SEPARATE_NOTICES = 10;

/** A failure is reported the first and the third time in a row. */
export function isReportedFailure(inARow: number): boolean {
  return inARow === 1 || inARow === 3;
}
