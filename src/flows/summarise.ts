import { isSettled } from '../core/deadlines.js';
import { digest, type NamedNotice, type Summary } from '../core/summary.js';
import type { Queries } from '../store/store.js';
import type { Context } from './context.js';

/** Makes the day's summary once its time has passed: late if the bot was down, and once however long that was. */
export async function summariseIfDue(context: Context): Promise<void> {
  const { store, clock, calendar, policy } = context;
  await store.write(async (tx) => {
    const now = clock.now();
    const firstTick = await tx.timestamps.get('first_tick');
    if (firstTick === null || firstTick > now) await tx.timestamps.set('first_tick', now);

    const dueAt = calendar.latest(policy.summaryAt, now);
    const day = calendar.day(dueAt);
    if (dueAt >= Math.min(firstTick ?? now, now) && !(await tx.summaries.existsFor(day)))
      await summariseWithin(context, tx, day);
  });
}

/** One that somebody asked for. The daily one still comes. */
export function summariseNow(context: Context): Promise<Summary> {
  return context.store.write((tx) => summariseWithin(context, tx, null));
}

async function summariseWithin({ clock, policy }: Context, tx: Queries, day: string | null): Promise<Summary> {
  const at = clock.now();
  const last = await tx.summaries.latest();
  const bookmark = last ?? { lastLoad: 0, lastNotice: 0, lastRun: 0 };
  const { open, followUps, failing, lapsed } = await tx.sources.tally(at);
  const summary: Summary = {
    at,
    since: last?.content.at ?? null,
    totals: await tx.summaries.totalsSince(bookmark),
    news: digest(await withWarningsSettled(tx, await tx.summaries.noticesSince(bookmark, at))),
    leftOver: await tx.summaries.leftOverSince(bookmark),
    still: { open, followUps, failing, lapsed },
    chain: await tx.records.head(),
  };
  const topic = { kind: 'summary', summary: await tx.summaries.add(day, summary) } as const;
  await tx.outbox.addAll([{ topic }, ...(policy.mail ? [{ topic, medium: 'mail' as const }] : [])], at);
  return summary;
}

/** The store knows only a source's first lapse, and a short freshness limit keeps that before the one warned of. */
async function withWarningsSettled(tx: Queries, notices: NamedNotice[]): Promise<NamedNotice[]> {
  const warned = notices.flatMap(({ news, source }) => (news.kind === 'warning' ? (source ?? []) : []));
  if (warned.length === 0) return notices;
  const sources = new Map((await tx.sources.byIds(warned)).map((source) => [source.id, source]));
  return notices.map((notice) => {
    const source = sources.get(notice.source ?? '');
    return source && notice.news.kind === 'warning' ? { ...notice, settled: isSettled(notice.news, source) } : notice;
  });
}
