import { z } from 'zod';
import { isKnownMessage } from '../flows/views/message.js';
import { actions, commandButton, message } from './blocks/layout.js';
import { say } from './blocks/text.js';
import type { SlackContext } from './context.js';
import type { Click } from './interaction/handlers.js';

/** Only what the outbox posts has its key as the id of its first block. */
const KEY = /^(?:[0-9a-f]{8}-[0-9a-f-]{27}|[a-z]+-\d+-\S*)$/;

const clickedSchema = z.object({
  channel: z.object({ id: z.string() }),
  message: z.object({ ts: z.string(), blocks: z.tuple([z.object({ block_id: z.string().regex(KEY) })], z.unknown()) }),
});

const UNKNOWN =
  'Smallprint has no record of this message, so what it said may no longer hold. That happens when the data is restored from an earlier backup. Whatever is open has a current card, and is in the queue.';

/** For a click on a message that the database does not know: a handler that takes the message back, and says so. */
export async function unknownMessageHandler({ context }: SlackContext, payload: unknown): Promise<Click | undefined> {
  const clicked = clickedSchema.safeParse(payload).data;
  if (!clicked || (await isKnownMessage(context, clicked.message.blocks[0].block_id))) return undefined;
  return {
    right: 'see',
    async handle({ workspace }) {
      const notice = message('This message is out of date', [
        say(UNKNOWN),
        actions(commandButton('Show the queue', 'pending')),
      ]);
      await workspace.client.chat.update({
        channel: clicked.channel.id,
        ts: clicked.message.ts,
        ...notice,
        parse: 'none',
      });
      return notice;
    },
  };
}
