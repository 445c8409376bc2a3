import type { Block } from '../blocks/blocks.js';
import { LIMITS } from '../blocks/limits.js';
import { ApiMisuse, SlackError } from '../errors.js';
import { edit, post } from '../posting.js';
import { APP, type Channel } from '../state/directory.js';
import type { Message } from '../state/messages.js';
import { messageOnWire } from '../wire.js';
import type { Workspace } from '../workspace.js';
import { contentArgs, messageContent, messageMetadata, reportUnfurls, unfurlArgs } from './content.js';
import { flag, json, method, type Method, name, timestamp, visibleChannel, writableChannel } from './method.js';

/** Posting, unlike reading, also takes a person's id or a channel's name. */
function addressee(workspace: Workspace, given: string): Channel {
  const { directory } = workspace;
  if (directory.people.has(given)) return directory.directChannel(given);
  const named = [...directory.channels.values()].find(
    (each) => each.kind !== 'im' && each.name === given.replace(/^#/, ''),
  );
  return writableChannel(workspace, named?.id ?? given);
}

function existing(workspace: Workspace, channel: string, ts: string): Message {
  const message = workspace.messages.find(visibleChannel(workspace, channel).id, ts);
  if (!message) throw new SlackError('message_not_found');
  return message;
}

/** A reply to a reply goes to the parent's thread, and a reply to a message that is gone goes to the channel. */
export function threadOf({ messages }: Workspace, channel: Channel, ts?: string): string | undefined {
  const parent = ts ? messages.find(channel.id, ts) : undefined;
  return parent?.thread_ts ?? parent?.ts;
}

const hasRichText = (blocks: Block[] = []): boolean => blocks.some(({ type }) => type === 'rich_text');

export const chatMethods: Record<string, Method> = {
  'chat.postMessage': method(
    'chat:write',
    {
      channel: name,
      ...contentArgs,
      ...unfurlArgs,
      mrkdwn: flag,
      metadata: json.optional(),
      thread_ts: timestamp.optional(),
      reply_broadcast: flag,
    },
    (workspace, args) => {
      const channel = addressee(workspace, args.channel);
      workspace.faults.limitPosts(channel.id);
      const content = messageContent(workspace, 'chat.postMessage', args);
      const metadata = messageMetadata(workspace, 'chat.postMessage', args.metadata);
      reportUnfurls(workspace, 'chat.postMessage', content, args);
      workspace.checkPace('chat.postMessage', channel.id);
      const thread = { thread_ts: threadOf(workspace, channel, args.thread_ts), reply_broadcast: args.reply_broadcast };
      const { message } = post(workspace, { channel: channel.id, user: APP.userId, ...content, ...thread, metadata });
      return { channel: channel.id, ts: message.ts, message: messageOnWire(workspace, message) };
    },
  ),

  'chat.update': method(
    'chat:write',
    { channel: name, ts: timestamp, ...contentArgs, metadata: json.optional() },
    (workspace, args) => {
      const before = existing(workspace, args.channel, args.ts);
      if (workspace.directory.channel(args.channel).archived) throw new SlackError('is_inactive');
      if (before.user !== APP.userId) throw new SlackError('cant_update_message');
      if ((args.text?.length ?? 0) > LIMITS.updatedText) throw new ApiMisuse('msg_too_long');
      // Text without blocks erases the blocks; metadata that is left out is kept.
      const content = messageContent(workspace, 'chat.update', args);
      if (content.blocks && hasRichText(before.blocks) && !hasRichText(content.blocks)) {
        throw new ApiMisuse('block_mismatch', 'rich text cannot be replaced by blocks without any');
      }
      const metadata = messageMetadata(workspace, 'chat.update', args.metadata) ?? before.metadata;
      const { message } = edit(workspace, before, { ...content, metadata });
      return {
        channel: message.channel,
        ts: message.ts,
        text: message.text,
        message: messageOnWire(workspace, message),
      };
    },
  ),
};
