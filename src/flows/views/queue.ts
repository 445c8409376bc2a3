import { deputyOf } from '../../core/absence.js';
import { daysAfter } from '../../core/calendar.js';
import type { Source } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Facet, Some, Waiting } from '../../store/queries/queue.js';
import type { Context } from '../context.js';
import { type ClaimStatus, someStatuses, todayAt } from './claims.js';
import { wordsOf } from './find-source.js';

export type { Facet, Some, Waiting };

/** A claim shows in the queue so many days before its last. */
const ENDING_AHEAD = 7;

/** What there is to do, the most urgent first. */
export interface QueueView {
  now: Instant;
  reviews: Some<Waiting>;
  updates: Some<Waiting>;
  failing: Some<Source>;
  unread: Some<Source>;
  checks: Some<Source>;
  outdated: Some<ClaimStatus>;
  failedChecks: Some<ClaimStatus>;
  unreadPages: Some<ClaimStatus>;
  ending: Some<ClaimStatus>;
  warned: Some<Source>;
}

export async function queueView(context: Context, user: string, facet: Facet | null, most: number): Promise<QueueView> {
  const { store, clock, calendar } = context;
  const now = clock.now();
  const absences = await store.absences.list();
  const standsInFor = absences.map((absence) => absence.person).filter((absent) => deputyOf(absent, absences) === user);
  const person = { user, standsInFor };
  const today = todayAt(now, calendar);
  const [reviews, updates, failing, unread, checks, outdated, failedChecks, unreadPages, ending, warned] =
    await Promise.all([
      store.queue.waiting('review', person, facet, most),
      store.queue.waiting('followUp', person, facet, most),
      store.queue.failing(facet, most),
      store.queue.unread(now, facet, most),
      store.queue.checksDue(now, facet, most),
      someStatuses(context, store.claims.outdated(today, facet, most)),
      someStatuses(context, store.claims.withFailedCheck(today, facet, most)),
      someStatuses(context, store.claims.withFailingPage(today, facet, most)),
      someStatuses(context, store.claims.ending(today.day, daysAfter(today.day, ENDING_AHEAD), facet, most)),
      store.queue.warned(facet, most),
    ]);
  return { now, reviews, updates, failing, unread, checks, warned, outdated, failedChecks, unreadPages, ending };
}

/** The partners and tags by which the queue can be filtered. */
export function facetsMatching({ store }: Context, typed: string, most: number): Promise<Facet[]> {
  return store.queue.facets(wordsOf(typed).join(' '), most);
}
