import type { Backlog } from '../../core/outbox.js';
import type { Outcome } from '../../core/outcome.js';
import { type Standing, standingOf } from '../../core/standing.js';
import type { Source } from '../../core/stored.js';
import type { Some } from '../../store/queries/queue.js';
import type { Tally } from '../../store/queries/sources.js';
import type { Context } from '../context.js';

/** How the whole installation stands. */
export interface Overview extends Tally {
  backlog: Backlog[];
}

export async function overviewOf({ store, clock }: Context): Promise<Overview> {
  const [tally, backlog] = await Promise.all([store.sources.tally(clock.now()), store.monitoring.backlog()]);
  return { ...tally, backlog };
}

/** The messages that were tried and have to wait, by recipient. */
export async function undelivered({ store }: Context): Promise<Backlog[]> {
  return (await store.monitoring.backlog()).filter(({ error }) => error !== null);
}

export async function firstToLapse(
  { store, clock }: Context,
  most: number,
): Promise<Some<Standing & { source: Source }>> {
  const { rows, total } = await store.queue.all(most);
  return { total, rows: rows.map((source) => ({ ...standingOf(source, clock.now()), source })) };
}

export interface Metrics extends Overview {
  standings: Standing['standing'][];
  /** By outcome, each with the id of its last. */
  loads: { outcome: Outcome; loads: number; last: number }[];
}

/** Counts only the loads after the one with the id `lastLoad`. */
export async function monitoringFigures(context: Context, lastLoad: number): Promise<Metrics> {
  const { store, clock } = context;
  return {
    ...(await overviewOf(context)),
    standings: (await store.sources.list()).map((source) => standingOf(source, clock.now()).standing),
    loads: await store.monitoring.loadsAfter(lastLoad),
  };
}
