import { HOUR, type Instant, MINUTE } from '../../core/time.js';
import { crawlDelayOf } from '../robots/rules.js';
import type { HostState, ResumePoint } from '../types.js';
import { MAX_RETRY_AFTER } from '../wire/headers.js';

const TIMEOUTS_BEFORE_REST = 3;
const REST = HOUR;
const MAX_RESUME_POINTS = 50;
/** Clocks of replicas may differ by this much without either having jumped. */
const REPLICA_SKEW = MINUTE;

export const unknownHost: HostState = { notBefore: 0, timeoutsInARow: 0, robots: null };

/** When the host may next be asked. A wait that was set by a clock that has since jumped back is void. */
export function nextTurn(state: HostState | undefined, now: Instant): Instant {
  if (state === undefined) return now;
  const beyondAnyWait = state.notBefore > now + MAX_RETRY_AFTER + REPLICA_SKEW;
  const fromTheFuture = (state.robots?.fetchedAt ?? 0) > now + REPLICA_SKEW;
  return beyondAnyWait || fromTheFuture ? now : Math.max(state.notBefore, now);
}

export interface RequestEnd {
  at: Instant;
  how: 'answer' | 'timeout' | 'other';
  retryAt: Instant | null;
}

export function afterRequest(state: HostState, { at, how, retryAt }: RequestEnd, gapMs: number): HostState {
  const timeouts = how === 'answer' ? 0 : state.timeoutsInARow + (how === 'timeout' ? 1 : 0);
  const rests = timeouts >= TIMEOUTS_BEFORE_REST;
  const pause = Math.max(gapMs, crawlDelayOf(state.robots?.rules ?? ''), rests ? REST : 0);
  return {
    ...state,
    notBefore: Math.max(at + pause, retryAt ?? 0),
    timeoutsInARow: rests ? 0 : timeouts,
    // Dropped here, or its date would void the wait that was just set.
    robots: (state.robots?.fetchedAt ?? 0) > at + REPLICA_SKEW ? null : state.robots,
  };
}

/** The request that brought the rules already counts under their Crawl-delay. */
export function withRobots(state: HostState, rules: string, now: Instant): HostState {
  return {
    ...state,
    notBefore: Math.max(state.notBefore, now + crawlDelayOf(rules)),
    robots: { rules, fetchedAt: now },
  };
}

export function resumePointOf(state: HostState, url: string, now: Instant): ResumePoint | undefined {
  return state.bookmarks?.find((point) => point.url === url && now < point.expiresAt);
}

export function withoutResumePoint({ bookmarks = [], ...state }: HostState, url: string, now: Instant): HostState {
  const kept = bookmarks.filter((point) => point.url !== url && now < point.expiresAt);
  return kept.length > 0 ? { ...state, bookmarks: kept } : state;
}

/** When there are too many the newcomer goes without, so that those who came first are sure to finish. */
export function withResumePoint(state: HostState, point: ResumePoint, now: Instant): HostState {
  const { bookmarks = [] } = withoutResumePoint(state, point.url, now);
  return { ...state, bookmarks: [...bookmarks, point].slice(0, MAX_RESUME_POINTS) };
}
