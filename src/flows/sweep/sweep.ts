import { EVENTS_KEPT_FOR } from '../../core/events.js';
import { AGEING_PAUSE, isAgeingPaused, isJump } from '../../core/retention.js';
import { CLOCK_TOLERANCE } from '../../core/schedule.js';
import { DAY, HOUR, type Instant, MINUTE } from '../../core/time.js';
import { shrink, vacuum } from '../../store/space.js';
import type { Context } from '../context.js';
import { withLock } from '../lock.js';
import { evict } from './evict.js';
import { pruneWorkingTables, thinLoadLog } from './logs.js';

/** How often each part of the sweep is due. Each has a mark of its name. */
const EVERY = { evicted: HOUR, thinned: DAY, vacuumed: 15 * MINUTE };
type Chore = keyof typeof EVERY;

/** Runs, notices, events and sent messages are kept this long, whatever the retention of evidence. */
const LOG_RETENTION = EVENTS_KEPT_FOR;

export interface SweepOptions {
  /** Ends it between two transactions. The rest stays due. */
  signal?: AbortSignal | undefined;
  /** For a command, after which nothing may run for a long time. */
  evictNow?: boolean;
}

/** Keeps the database within its bounds. A failure is logged and left for the next time: it must stop no summary. */
export async function sweepIfDue(context: Context, { signal, evictNow = false }: SweepOptions = {}): Promise<void> {
  try {
    if (!evictNow && (await dueChores(context)).size === 0) return;
    await withLock(context, 'sweep', async (lost) => {
      const due = await dueChores(context);
      await sweep(context, due, evictNow, signal ? AbortSignal.any([signal, lost]) : lost);
    });
  } catch (error) {
    if (!signal?.aborted) context.log.error({ err: error }, 'A sweep failed');
  }
}

async function dueChores({ store, clock }: Context): Promise<Set<Chore>> {
  const due = new Set<Chore>();
  for (const [chore, every] of Object.entries(EVERY) as [Chore, number][]) {
    const since = clock.now() - ((await store.timestamps.get(chore)) ?? -Infinity);
    if (since >= every || since < -CLOCK_TOLERANCE) due.add(chore);
  }
  return due;
}

async function sweep(context: Context, due: Set<Chore>, evictNow: boolean, signal: AbortSignal): Promise<void> {
  const { store, clock, policy } = context;
  const now = clock.now();
  const ages = await clockIsCredible(context, now);
  const keptFrom = ages ? now - policy.retention.days * DAY : -Infinity;

  if (due.has('evicted') || evictNow) {
    if (await evict(context, keptFrom, signal)) await shrink(store.database, 'blobs');
    if (due.has('evicted')) await store.timestamps.set('evicted', now);
  }
  if (due.has('thinned')) {
    if (keptFrom > 0 && (await thinLoadLog(context, keptFrom, signal))) await shrink(store.database, 'loads');
    if (ages) await pruneWorkingTables(context, now - LOG_RETENTION, signal);
    await store.timestamps.set('thinned', now);
  }
  if (due.has('vacuumed')) {
    await vacuum(store.database, { analyse: due.has('evicted') });
    await store.timestamps.set('vacuumed', now);
  }
}

/** What is evicted never comes back, so a clock that has leapt ahead is doubted for a while, and people are told. */
function clockIsCredible({ store, log }: Context, now: Instant): Promise<boolean> {
  return store.write(async (tx) => {
    const from = await tx.timestamps.get('swept');
    await tx.timestamps.set('swept', now);
    if (from !== null && isJump(from, now)) {
      log.warn('The clock has leapt ahead since the last sweep, so no copy is evicted by age for a week');
      await tx.timestamps.set('clock_jumped', now);
      const news = { kind: 'clock_jump', from, ageingResumesAt: now + AGEING_PAUSE } as const;
      await tx.notices.add([{ at: now, source: null, news }]);
    }
    return !isAgeingPaused(await tx.timestamps.get('clock_jumped'), now);
  });
}
