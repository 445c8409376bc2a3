import { distinct, indexById } from '../core/lists.js';
import type { Backlog, Message } from '../core/outbox.js';
import { digest, type NamedNotice, type Summary } from '../core/summary.js';
import type { Instant } from '../core/time.js';
import type { Bookmark } from '../store/queries/summaries.js';
import type { Queries } from '../store/store.js';
import type { Context } from './context.js';
import { claimsInSummary } from './views/claim-messages.js';
import { claimsByIds, type QueryContext } from './views/claims.js';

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

async function summariseWithin(context: Context, tx: Queries, day: string | null): Promise<Summary> {
  const { clock, policy } = context;
  const at = clock.now();
  const summary = await summaryAfter(context, tx, await tx.summaries.latest(), at);
  const id = await tx.summaries.add(day, summary);
  const unsent = await tx.outbox.unsent('summary');

  for (const medium of policy.mail ? (['slack', 'mail'] as const) : (['slack'] as const)) {
    // After an outage of the medium, one summary covers all the time for which none came.
    const from = await overtake(
      tx,
      unsent.filter((message) => message.medium === medium && message.error !== null),
    );
    const whole =
      from === undefined
        ? id
        : await tx.summaries.add(null, await summaryAfter(context, tx, await tx.summaries.latest(from), at));
    await tx.outbox.add({ medium, topic: { kind: 'summary', summary: whole, from: from ?? id } }, at);
  }
  return summary;
}

/** What waits for the summary's own channel arrives before the summary does, so that would be untrue when it is read. */
function isHeldApart({ medium, recipient, error }: Backlog): boolean {
  return error !== null && (medium !== 'slack' || recipient !== null);
}

/** Gives the first summary whose news these messages held. */
async function overtake(tx: Queries, messages: Message[]): Promise<number | undefined> {
  let first: number | undefined;
  for (const { id, topic } of messages) {
    if (topic.kind !== 'summary') continue;
    first ??= topic.from ?? topic.summary;
    await tx.deliveries.update(id, { topic: { ...topic, overtaken: true } });
  }
  return first;
}

/** Names the claims that diverge. One that has ended publishes nothing that could. */
async function withClaims(context: QueryContext, notices: NamedNotice[]): Promise<NamedNotice[]> {
  const claimOf = ({ news }: NamedNotice): string | null => (news.kind === 'divergence' ? news.divergence.claim : null);
  const claims = indexById(await claimsByIds(context, distinct(notices.map(claimOf))));
  return notices.flatMap((notice) => {
    const claim = claims.get(claimOf(notice) ?? '');
    if (claim?.reason === 'ended') return [];
    return claim?.name ? { ...notice, claim: { id: claim.id, name: claim.name } } : notice;
  });
}

async function summaryAfter(
  context: Context,
  tx: Queries,
  last: (Bookmark & { content: Summary }) | undefined,
  at: Instant,
): Promise<Summary> {
  const bookmark = last ?? { lastLoad: 0, lastNotice: 0, lastRun: 0 };
  const { open, followUps, failing, lapsed } = await tx.sources.tally(at);
  const notices = await withClaims({ ...context, store: tx }, await tx.summaries.noticesSince(bookmark));
  const sources = await tx.sources.byIds(distinct(notices.map(({ source }) => source)));
  return {
    at,
    since: last?.content.at ?? null,
    totals: await tx.summaries.totalsSince(bookmark),
    news: digest(notices, indexById(sources), at),
    claims: await claimsInSummary({ ...context, store: tx }, last?.content.at ?? at),
    leftOver: await tx.summaries.leftOverSince(bookmark),
    still: { open, followUps, failing, lapsed },
    held: (await tx.monitoring.backlog()).filter(isHeldApart),
    chain: await tx.records.head(),
  };
}
