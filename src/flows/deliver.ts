import type { DeliveryResult, Message } from '../core/outbox.js';
import { type Instant, MINUTE, SECOND } from '../core/time.js';
import { LONGEST_DELAY } from '../store/queries/deliveries.js';
import type { Queued } from '../store/queries/outbox.js';
import type { Queries } from '../store/store.js';
import type { Context } from './context.js';
import { isMoot, redrawPolicyOf } from './redraw-policy.js';
import { messageView, type MessageView } from './views/message.js';

/** A post may take a while to show in a channel's history, so nobody looks for it sooner. */
const HISTORY_LAG = 30 * SECOND;
const LONGEST_BACK_OFF = 5 * MINUTE;

/** A message on its way. */
export interface Outgoing {
  message: Message;
  /** What it says now. Null if there is nothing to say. */
  view: MessageView | null;
  /** The message in whose thread it belongs. */
  parent: Message | undefined;
  /** To be called before each step that must not happen twice. */
  aboutToSend: (files?: string[]) => Promise<void>;
  /** To be called before the posted copy is edited. False if it has this hash already. */
  aboutToEdit: (shown: string) => Promise<boolean>;
}

/** Carries messages through one medium. */
export interface Sender {
  deliver(outgoing: Outgoing): Promise<DeliveryResult>;
  /** Resolves once another process may send without breaking this one's pace. */
  rested?(): Promise<void>;
}

/** One attempt at one message. Only the holder of the outbox lock may call it. */
export async function deliver(context: Context, sender: Sender, message: Queued): Promise<void> {
  const { store, clock, log } = context;
  const attempt = { stored: message, overtaken: false };
  const aboutToSend = async (files: string[] = []): Promise<void> => {
    const now = clock.now();
    // Our clock may be ahead of Slack's, and a search that starts too late would find nothing.
    const since = Math.min(message.doubt?.since ?? (await store.deliveries.lastPostedAt()) ?? now, now);
    const changes = {
      doubt: { since, files: [...(message.doubt?.files ?? []), ...files] },
      notBefore: now + HISTORY_LAG,
      attempts: message.attempts + 1,
    };
    // A process that stalled may have lost the lock without knowing it yet.
    attempt.overtaken = !(await store.deliveries.updateIfStill(attempt.stored, changes));
    if (attempt.overtaken) throw new Error('Another process has dealt with the message.');
    attempt.stored = { ...message, ...changes };
  };

  const aboutToEdit = async (shown: string): Promise<boolean> => {
    // Until Slack has answered, nobody knows what it shows.
    if (shown !== message.shown) await store.deliveries.update(message.id, { shown: null });
    return shown !== message.shown;
  };

  let view: MessageView | null = null;
  const send = async (): Promise<DeliveryResult> => {
    view = await viewToSend(context, message);
    const [parent] = message.parent === null ? [] : await store.outbox.byIds([message.parent]);
    const moot = view !== null && message.posted === null && isMoot(view);
    return sender.deliver({ message, view: moot ? null : view, parent, aboutToSend, aboutToEdit });
  };
  const delivery = await send().catch((error: unknown): DeliveryResult => {
    if (!attempt.overtaken) log.error({ err: error, message: message.id }, 'A message could not be made');
    return {
      result: 'later',
      error: 'Smallprint failed to make the message; its log has the cause.',
      doubtful: true,
      holds: 'message',
    };
  });

  if (attempt.overtaken) return;

  await store.write(async (tx) => {
    if (delivery.result === 'lost') return tx.outbox.postAnew(message.id, clock.now());
    if (delivery.result === 'delivered') return settle(context, tx, message, view, delivery);
    log.warn(
      { message: message.id, medium: message.medium, recipient: message.recipient },
      `A message has to wait: ${delivery.error}`,
    );
    return postpone(tx, message, attempt.stored, delivery, clock.now());
  });
}

async function viewToSend(context: Context, message: Message): Promise<MessageView | null> {
  const { store, clock } = context;
  const view = await messageView(context, message);
  // Before anybody can click the button that stands for them.
  if (view?.kind === 'shared_card' && view.card.pins.length > 0)
    await store.candidates.keepPins(message.id, view.card.pins, clock.now());
  return view;
}

async function settle(
  { clock, policy }: Context,
  tx: Queries,
  message: Queued,
  view: MessageView | null,
  delivery: DeliveryResult & { result: 'delivered' },
): Promise<void> {
  const now = clock.now();
  const { id, topic, wanted } = message;
  const posted = delivery.posted ?? message.posted;
  // What was found in the channel shows the state of an earlier attempt.
  const delivered = delivery.adopted ? wanted - 1 : wanted;
  await tx.deliveries.update(id, {
    posted,
    shown: delivery.shown ?? null,
    delivered,
    doubt: null,
    attempts: 0,
    error: delivery.remark ?? null,
    notBefore: now,
    pendingSince: now,
  });

  await tx.deliveries.noteDrawn(message, redrawPolicyOf(view));

  if (topic.kind === 'card' && posted?.ts !== message.posted?.ts) await redrawLinksTo(tx, id, now);
  if (topic.kind === 'files' && delivery.remark !== undefined && message.parent !== null)
    await tx.outbox.redraw([message.parent], now);
  if (topic.kind === 'summary' && view && delivery.remark === undefined && policy.heartbeat) {
    await tx.outbox.addAll(
      [{ medium: 'heartbeat', topic: { kind: 'heartbeat' }, key: `heartbeat-${topic.summary}` }],
      now,
    );
  }
}

/** Older cards and escalations lead to a card, once it is known where that is. */
async function redrawLinksTo(tx: Queries, card: number, now: Instant): Promise<void> {
  await tx.outbox.redraw([...(await tx.candidates.cardsLeadingTo(card)), ...(await tx.outbox.besideCard(card))], now);
}

/** `message` is as it was before the attempt, and `stored` as the attempt left it. */
async function postpone(
  tx: Queries,
  message: Queued,
  stored: Queued,
  delivery: DeliveryResult & { result: 'later' },
  now: Instant,
): Promise<void> {
  const { error, holds, afterMs } = delivery;
  const backOff = Math.min(afterMs ?? Math.min(5 * SECOND * 2 ** message.attempts, LONGEST_BACK_OFF), LONGEST_DELAY);
  // A definite refusal says nothing about an earlier attempt that is still in doubt.
  const doubt = delivery.doubtful ? stored.doubt : message.doubt;
  const wait = delivery.doubtful && doubt ? Math.max(backOff, HISTORY_LAG) : backOff;
  await tx.deliveries.updateIfStill(stored, { doubt, attempts: message.attempts + 1, error, notBefore: now + wait });
  if (holds !== 'message')
    await tx.deliveries.hold(
      holds === 'medium' ? { medium: message.medium } : { lane: message.lane },
      now + wait,
      error,
    );
}
