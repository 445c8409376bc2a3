import type { z } from 'zod';
import { keepReply, restoreCard } from '../../flows/thread.js';
import type { SlackContext } from '../context.js';
import type { messageEventSchema } from '../interaction/payloads.js';
import { type Permissions, SLACKBOT } from '../permissions.js';
import { isReply, readReply } from './reply.js';

/** Keeps what people say under a card, with their edits and deletions. */
export async function onThreadMessage(
  { context, workspace }: SlackContext,
  permissions: Permissions,
  heard: z.output<typeof messageEventSchema>,
): Promise<void> {
  const { channel, subtype, message, previous_message: before } = heard;
  const event = subtype === 'message_changed' ? 'edited' : subtype === 'message_deleted' ? 'deleted' : 'said';
  const reply = { said: heard, edited: message, deleted: before }[event];
  // A parent that has replies is not removed, but replaced by a notice.
  const cardWasDeleted = before?.bot_id && (event === 'deleted' || message?.user === SLACKBOT);
  if (cardWasDeleted) return restoreCard(context, { channel, ts: before.ts });

  if (!reply || !isReply(reply)) return;
  // An unfurled link changes a message too.
  if (event === 'edited' && message?.text === before?.text) return;
  if (reply.user === (await workspace.identity()).user_id) return;

  await keepReply(context, { channel, ts: reply.thread_ts }, async () => ({
    ...(await readReply(workspace, permissions, reply)),
    eventTs: heard.ts,
    event,
  }));
}
