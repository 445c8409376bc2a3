import { EVENTS_KEPT_FOR, type StoredEvent } from '../core/events.js';
import { indexById } from '../core/lists.js';
import { Refusal } from '../core/refusal.js';
import { DAY, iso } from '../core/time.js';
import type { Context } from './context.js';
import { claimsByIds, type QueryContext } from './views/claims.js';

const EVENTS_A_TRANSACTION = 1000;

/** A page of events. Without `after`, it starts with the oldest that is kept. */
export async function eventsAfter(
  { store, clock }: Context,
  after: number | undefined,
  limit: number,
): Promise<StoredEvent[]> {
  const page = await store.events.after(after ?? 0, limit);
  // Pruning leaves the newest of the expired events, which marks where the rest have gone.
  const [oldest] = await store.events.after(0, 1);
  if (after !== undefined && oldest && oldest.at < clock.now() - EVENTS_KEPT_FOR && after < oldest.id - 1) {
    const advice = 'Read the sources and claims anew, and ask again without “after”.';
    const gone = `Events are kept for ${EVENTS_KEPT_FOR / DAY} days, and some after ${after} are gone.`;
    throw new Refusal('not_possible', `${gone} ${advice}`, 'after');
  }
  return page;
}

/**
 * Gives each new event its message for the webhook. The process that delivers does this, and not the one that caused
 * the event, which may be a command that lacks the setting.
 */
export async function queueEvents({ store, clock }: Context): Promise<void> {
  while (await store.events.anyUnqueued()) {
    await store.write(async (tx) => {
      const ids = await tx.events.takeUnqueued(EVENTS_A_TRANSACTION);
      await tx.outbox.addAll(
        ids.map((event) => ({ medium: 'webhook', topic: { kind: 'event', event } })),
        clock.now(),
      );
    });
  }
}

/**
 * Gives an event for each claim that a transaction leaves with another standing. It comes last, so that nobody hears
 * of a standing that held only between two of its steps.
 */
export async function appendClaimEvents(context: QueryContext): Promise<void> {
  const { events } = context.store;
  const ids = [...events.touchedClaims];
  if (ids.length === 0) return;
  const told = await events.toldStandings(ids);
  const claims = indexById(await claimsByIds(context, ids));
  const changed = ids.flatMap((claim) => {
    const { standing = null, reason = null, validUntil = null, listed = false } = claims.get(claim) ?? {};
    const was = told.get(claim) ?? null;
    return standing === was ? [] : { claim, standing, reason, validUntil: iso(validUntil), listed, was };
  });
  await events.noteTold(changed);
  await events.append(changed.map((data) => ({ at: context.clock.now(), type: 'claim.changed', data })));
}
