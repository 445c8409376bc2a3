import { fingerprint } from './fingerprint.js';
import { distinct } from './lists.js';
import type { Load, LoadResult } from './load.js';
import type { FailureReason } from './outcome.js';
import { DAY, type Instant } from './time.js';

/** Why nobody knows what the page says now. A passing error, such as a 503, is no such cause. */
export type UnreadCause = FailureReason | 'not_found' | (typeof NO_OUTAGE)[number];

/** These get no notice. `part_of_change`: a document failed beside a change, whose card names it. */
const NO_OUTAGE = ['new_address', 'part_of_change'] as const;

/** How a source's latest loads went. */
export interface Health {
  latest: LoadResult | null;
  failures: number;
  failingSince: Instant | null;
  /** When the last load before those was. */
  wholeAt?: Instant | undefined;
  /** Whether any load of the present streak of failures looked as if the source were gone. */
  lookedGone: boolean;
  /** Those that came up since the page was last read, each once. */
  causes: UnreadCause[];
  /** The ways in which it has looked gone since then, each once. A release before this key kept only their causes. */
  signs?: string[] | undefined;
  /** How many of those loads were `incomplete`. */
  incomplete?: number | undefined;
  /** The source was removed and added again, which ended the notice of its outage. */
  unannounced?: true | undefined;
  /** How often in short succession the page became unreadable, and when last. */
  outages?: { count: number; at: Instant };
}

/** Outages that lie further apart have nothing to do with each other. */
export const OUTAGE_MEMORY_DAYS = 14;
const RECURRING_FROM = 3;
const MOST_SIGNS = 10;

export const NEVER_LOADED: Health = { latest: null, failures: 0, failingSince: null, lookedGone: false, causes: [] };

export function healthAfter(health: Health, load: Load): Health {
  const { at, outcome, reason, message, status, version, excerpt, host, format } = load;
  const latest = {
    at,
    outcome,
    reason,
    message,
    status,
    version,
    excerpt,
    ...(host !== undefined && { host }),
    ...(format && { format }),
  };
  if (reason === null)
    return {
      ...health,
      ...NEVER_LOADED,
      latest,
      signs: undefined,
      incomplete: undefined,
      wholeAt: undefined,
      unannounced: undefined,
    };
  const cause = unreadCauseOf(load);
  const earlier = health.outages && at - health.outages.at < OUTAGE_MEMORY_DAYS * DAY ? health.outages.count : 0;
  // Where only a document failed, the page itself was read.
  const { lookedGone, causes, signs } =
    reason === 'part' ? { lookedGone: false, causes: health.causes.filter(isOfPart), signs: undefined } : health;
  return {
    ...health,
    unannounced: undefined,
    latest,
    failures: health.failures + load.count,
    failingSince: health.failingSince ?? at,
    ...(health.failures === 0 && health.latest && { wholeAt: health.latest.at }),
    lookedGone: lookedGone || looksGone(load),
    causes: distinct([...causes, cause]),
    signs: looksGone(load) ? distinct([...(signs ?? []), signOf(load)]).slice(-MOST_SIGNS) : signs,
    ...(reason === 'incomplete' && { incomplete: (health.incomplete ?? 0) + load.count }),
    ...(cause !== null && isOutage(cause) && !isUnreadable(health) && { outages: { count: earlier + 1, at } }),
  };
}

/** A source that is not loaded is not failing, whatever its last load found. */
export function isFailing({ health, dueAt }: { health: Health; dueAt: Instant | null }): boolean {
  return health.failures > 0 && dueAt !== null;
}

/** Whether a load since the last reading found that the page is not there to be read. */
export function isUnreadable({ causes }: Health): boolean {
  return causes.some(isOutage);
}

function isOutage(cause: UnreadCause): boolean {
  return !NO_OUTAGE.some((other) => other === cause);
}

export function isOfPart(cause: UnreadCause): boolean {
  return cause === 'part' || cause === 'part_of_change';
}

/** Whether the page is back after an outage of its own, though a document of it is not. */
export function isBackInPart(before: Health, after: Health): boolean {
  return after.latest?.reason === 'part' && before.causes.some((cause) => isOutage(cause) && !isOfPart(cause));
}

function unreadCauseOf(load: LoadResult): UnreadCause | null {
  if (load.outcome === 'changed') return 'part_of_change';
  if (isNotFound(load)) return 'not_found';
  return load.outcome === 'unreadable' || looksGone(load) ? load.reason : null;
}

export function comesAndGoes({ outages }: Health): boolean {
  return (outages?.count ?? 0) >= RECURRING_FROM;
}

/** Whether there is a sign that the page is gone which there was not before. */
export function hasNewSignOfGone(before: Health, after: Health): boolean {
  if (before.signs === undefined) return causesOfGone(after).some((cause) => !before.causes.includes(cause));
  return signsOfGone(after).some((sign) => !before.signs?.includes(sign));
}

export function signsOfGone(health: Health): string[] {
  return health.signs ?? causesOfGone(health);
}

/** The front page and a notice that the offer has ended are both wrong pages. An address may hold a new token each time. */
function signOf({ message, version }: LoadResult): string {
  return fingerprint(`${message?.replace(/https?:\S+/g, '') ?? ''} ${version ?? ''}`).slice(0, 8);
}

function causesOfGone({ causes }: Health): UnreadCause[] {
  return causes.filter((cause) => cause === 'not_found' || GONE_REASONS.some((reason) => reason === cause));
}

function isNotFound({ reason, status }: LoadResult): boolean {
  return reason === 'status' && (status === 404 || status === 410);
}

const GONE_REASONS: (FailureReason | null)[] = ['redirect', 'anchor', 'no_match', 'wrong_page'];

export function looksGone(load: LoadResult): boolean {
  return isNotFound(load) || GONE_REASONS.includes(load.reason);
}
