import { fingerprint } from './fingerprint.js';
import type { Health } from './health.js';
import type { LoadResult } from './load.js';
import type { FieldReading } from './reading.js';
import type { Nature } from './review/state.js';
import type { Circumstances, StandingReason } from './standing.js';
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
  /** `part`: only a followed document had failed, and it may have been dropped rather than read. `moved`: it is another address that was read. `outages`: in a summary, if several. `since`: when the failures began. */
  | { kind: 'recovery'; failures: number; since?: Instant; part?: true; moved?: true; outages?: number }
  /** The page looks gone, or something else keeps us from reading it. `recurring`: it comes and goes. `since`: when the failures began, if that was earlier. */
  | { kind: 'gone'; load: LoadResult; recurring?: boolean; since?: Instant }
  | { kind: 'unreadable'; load: LoadResult; recurring?: boolean; since?: Instant }
  | ({ kind: 'warning'; reason: StandingReason; lapsesAt: Instant } & Circumstances)
  /** `graver`: a cause that held as well when it was told, and by which the source's standing went. */
  | { kind: 'lapse'; reason: StandingReason; manual: boolean; graver?: StandingReason }
  | { kind: 'divergence'; divergence: Divergence }
  | { kind: 'vanished'; keys: string[]; count: number }
  | { kind: 'eviction'; aged: number; overCap: number; bytes: number }
  /** Protected copies alone take more room than the cap allows. */
  | { kind: 'over_cap'; bytes: number; capBytes: number }
  | { kind: 'stamp_failed'; at: Instant; problem: string }
  /** So much time has passed since the last sweep that the clock may be wrong. */
  | { kind: 'clock_jump'; from: Instant; ageingResumesAt: Instant };

export interface Notice<Told extends News = News> {
  id: number;
  at: Instant;
  source: string | null;
  news: Told;
}

/** How the matter of an urgent notice ended. It never opens again: a relapse gets a notice of its own. */
export interface Ending {
  at: Instant;
  how: 'settled' | 'lapsed' | 'replaced' | 'removed' | 'undone';
}

export interface UrgentNotice extends Notice<UrgentNews> {
  ending: Ending | null;
}

export const URGENT_KINDS = ['gone', 'unreadable', 'warning', 'lapse'] as const;
export type UrgentNews = Extract<News, { kind: (typeof URGENT_KINDS)[number] }>;

export function isOutage(news: News): news is Extract<News, { kind: 'gone' | 'unreadable' }> {
  return news.kind === 'gone' || news.kind === 'unreadable';
}

/** A failure is reported the first and the third time in a row. */
export function isReportedFailure(inARow: number): boolean {
  return inARow === 1 || inARow === 3;
}

/** The same for as long as the same two values differ. */
export function divergenceId({ field, kind, claim, published, reading }: Divergence): string {
  const value = reading.state === 'found' ? reading.value : null;
  return fingerprint(JSON.stringify([field, kind, claim, published, value])).slice(0, 16);
}

export type Recovery = Extract<News, { kind: 'recovery' }>;

/** The news that a load brings by ending a streak of failures, if it does. */
export function recoveryBy(load: LoadResult, { failures, failingSince, latest }: Health): Recovery | null {
  if (failures === 0 || load.reason !== null) return null;
  return {
    kind: 'recovery',
    failures,
    ...(failingSince !== null && { since: failingSince }),
    ...(latest?.reason === 'part' && { part: true }),
    ...(latest?.formerUrl !== undefined && { moved: true }),
  };
}
