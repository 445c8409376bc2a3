import { storable } from '../core/storable.js';
import type { Reply } from '../core/stored.js';
import type { Context } from './context.js';

/** Keeps what somebody said in a card's thread with each candidate on that card. Other threads are not ours. */
export async function keepReply(
  { store, clock }: Context,
  thread: { channel: string; ts: string },
  said: () => Promise<Omit<Reply, 'source' | 'candidate' | 'at'>>,
): Promise<void> {
  const card = await store.outbox.postedAs(thread.channel, thread.ts);
  const candidates = card ? await store.candidates.onCard(card.id) : [];
  if (candidates.length === 0) return;

  const reply = await said();
  const text = storable(reply.text);
  const subjects = await store.subjects.byIds(candidates.map(({ subject }) => subject));
  const sourceOf = new Map(subjects.map(({ id, source }) => [id, source]));
  await store.replies.add(
    candidates.map(({ id, subject }) => ({
      ...reply,
      text,
      at: clock.now(),
      candidate: id,
      source: sourceOf.get(subject) ?? '',
    })),
  );
}

/** A card that was deleted while it awaits a decision is posted again. */
export async function restoreCard({ store, clock }: Context, deleted: { channel: string; ts: string }): Promise<void> {
  const card = await store.outbox.postedAs(deleted.channel, deleted.ts);
  if (!card || !(await store.candidates.onCard(card.id)).some(({ status }) => status === 'open')) return;
  await store.write(async (tx) => {
    await tx.outbox.update(card.id, { shown: null });
    await tx.outbox.redraw([card.id], clock.now());
  });
}
