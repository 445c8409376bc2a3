import type { Posted } from '../core/outbox.js';
import type { Reply } from '../core/stored.js';
import { DAY, type Instant, MINUTE, SECOND } from '../core/time.js';
import { storable } from '../core/words.js';
import type { Context } from './context.js';

const CAUGHT_UP = 'threads';

type Said = Pick<Reply, 'ts' | 'actor' | 'text'>;
type ReplyEvent = Omit<Reply, 'source' | 'candidate'>;

/** A reply as its thread has it now. Reading it costs calls to Slack. */
export interface ListedReply {
  ts: string;
  editedTs: string | undefined;
  read: () => Promise<Said>;
}

/** Keeps what somebody said in a card's thread with each candidate on that card. Other threads are not ours. */
export async function keepReply(
  context: Context,
  thread: Posted,
  said: () => Promise<Omit<ReplyEvent, 'at'>>,
): Promise<void> {
  const card = await context.store.outbox.postedAs(thread.channel, thread.ts);
  if (card?.topic.kind === 'card') await keep(context, card.id, [{ ...(await said()), at: context.clock.now() }]);
}

/** The threads of the changes that are open, or were so at some time since all were last read. */
export async function threadsToRead({ store, clock }: Context): Promise<Posted[]> {
  return store.replies.threadsOpenSince((await store.timestamps.get(CAUGHT_UP)) ?? clock.now() - DAY);
}

export function noteCaughtUp({ store }: Context, startedAt: Instant): Promise<void> {
  return store.timestamps.set(CAUGHT_UP, startedAt);
}

/** Keeps what was written, edited and deleted unheard. `listed` is the whole thread, as it was at `since` or later. */
export async function catchUpOn(
  context: Context,
  thread: Posted,
  listed: ListedReply[],
  since: Instant,
): Promise<void> {
  const { store, clock } = context;
  const card = await store.outbox.postedAs(thread.channel, thread.ts);
  if (!card) return;
  const latest = new Map((await store.replies.onCard(card.id)).map((reply) => [reply.ts, reply]));
  const missed: ReplyEvent[] = [];
  for (const { ts, editedTs, read } of listed) {
    const known = latest.get(ts);
    latest.delete(ts);
    // Of a reply that was edited before we first saw it, only the new text can be had, so it is dated by that.
    const eventTs = editedTs ?? ts;
    if (known && Number(eventTs) <= Number(known.eventTs)) continue;
    const said = await read();
    if (storable(said.text) !== known?.text)
      missed.push({ ...said, eventTs, event: known ? 'edited' : 'said', at: Math.floor(Number(eventTs) * SECOND) });
  }
  // A new reply may take a while to be listed.
  const gone = [...latest.values()].filter(({ event, at }) => event !== 'deleted' && at < since - MINUTE);
  const now = clock.now();
  const deletions = gone.map((reply) => ({
    ...reply,
    event: 'deleted' as const,
    eventTs: (now / SECOND).toFixed(6),
    at: now,
  }));
  await keep(context, card.id, [...missed, ...deletions]);
}

async function keep({ store }: Context, card: number, events: ReplyEvent[]): Promise<void> {
  if (events.length === 0) return;
  const candidates = await store.candidates.onCard(card);
  const subjects = await store.subjects.byIds(candidates.map(({ subject }) => subject));
  const sourceOf = new Map(subjects.map(({ id, source }) => [id, source]));
  await store.replies.add(
    events.flatMap((event) =>
      candidates.map(({ id, subject }) => ({
        ...event,
        text: storable(event.text),
        candidate: id,
        source: sourceOf.get(subject) ?? '',
      })),
    ),
  );
}

/** A card that was deleted while it awaits a decision is posted again. */
export async function restoreCard({ store, clock }: Context, deleted: { channel: string; ts: string }): Promise<void> {
  const card = await store.outbox.postedAs(deleted.channel, deleted.ts);
  if (!card || !(await store.candidates.onCard(card.id)).some(({ status }) => status === 'open')) return;
  await store.write(async (tx) => {
    await tx.deliveries.update(card.id, { shown: null });
    await tx.outbox.redraw([card.id], clock.now());
  });
}
