import type { Source } from '../../core/stored.js';
import { DAY, type Instant } from '../../core/time.js';
import type { Facet, Some, Waiting } from '../../store/queries/queue.js';
import type { Context } from '../context.js';
import { wordsOf } from './find-source.js';

export type { Facet, Some, Waiting };

/** A check by hand shows in the queue this long before its source lapses. */
const CHECK_AHEAD = 7 * DAY;

/** What there is to do, the most urgent first. */
export interface QueueView {
  now: Instant;
  reviews: Some<Waiting>;
  updates: Some<Waiting>;
  failing: Some<Source>;
  checks: Some<Source>;
  warned: Some<Source>;
}

export async function queueView(
  { store, clock }: Context,
  user: string,
  facet: Facet | null,
  most: number,
): Promise<QueueView> {
  const now = clock.now();
  const [reviews, updates, failing, checks, warned] = await Promise.all([
    store.queue.waiting('review', user, facet, most),
    store.queue.waiting('followUp', user, facet, most),
    store.queue.failing(facet, most),
    store.queue.checksDue(now + CHECK_AHEAD, facet, most),
    store.queue.warned(facet, most),
  ]);
  return { now, reviews, updates, failing, checks, warned };
}

/** The partners and tags by which the queue can be filtered. */
export function facetsMatching({ store }: Context, typed: string, most: number): Promise<Facet[]> {
  return store.queue.facets(wordsOf(typed).join(' '), most);
}
