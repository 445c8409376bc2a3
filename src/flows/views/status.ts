import { Refusal } from '../../core/refusal.js';
import { reviewDue, type Standing, standingOf } from '../../core/standing.js';
import type { Source, Subject } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Page } from '../../store/queries/sources.js';
import type { Queries } from '../../store/store.js';
import type { Context } from '../context.js';
import { sourceState, type SourceState, statesOf } from '../state/source-state.js';

export interface SourceStatus extends Standing {
  source: Source;
  own: Subject;
  pin: string;
  reviewDue: Instant | null;
  /** The keys of an index that await review. */
  keys: { subject: Subject; pin: string; reviewDue: Instant | null }[];
}

export async function sourceStatus({ store, clock }: Context, id: string): Promise<SourceStatus> {
  return statusOf(await sourceState(store, id), clock.now());
}

export interface StatusFilter extends Page {
  standing?: Standing['standing'] | undefined;
  partner?: string | undefined;
}

/** Two queries, however many sources there are. */
export async function listStatus({ store, clock }: Context, filter: StatusFilter = {}): Promise<SourceStatus[]> {
  const { standing, limit, ...page } = filter;
  const now = clock.now();
  // Standing is worked out here, so the database cannot say where such a page ends.
  const sources = await store.sources.list({ ...page, limit: standing === undefined ? limit : undefined });
  const wanted = sources.filter((source) => standing === undefined || standingOf(source, now).standing === standing);
  return (await statesOf(store, wanted.slice(0, limit))).map((state) => statusOf(state, now));
}

/** Refuses the first id that names no watched source. */
export async function knownSources({ store }: { store: Queries }, ids: string[]): Promise<Source[]> {
  const sources = (await store.sources.byIds(ids)).filter(({ removedAt }) => removedAt === null);
  const unknown = ids.find((id) => !sources.some((source) => source.id === id));
  if (unknown !== undefined) throw new Refusal('unknown', `There is no source "${unknown}".`, 'sources');
  return sources;
}

export function statusOf(state: SourceState, now: Instant): SourceStatus {
  const { source, own } = state;
  return {
    ...standingOf(source, now),
    source,
    own,
    pin: state.pin(own),
    reviewDue: reviewDue(source.spec, source.progress.clock ?? source.progress.followUp),
    keys: state.keys
      .filter(({ review }) => review.open)
      .map((subject) => ({
        subject,
        pin: state.pin(subject),
        reviewDue: reviewDue(source.spec, subject.review.clock),
      })),
  };
}
