import { z } from 'zod';
import { ApiMisuse, SlackError } from '../errors.js';
import { APP, type Channel } from '../state/directory.js';
import type { Message } from '../state/messages.js';
import { messageOnWire } from '../wire.js';
import type { Workspace } from '../workspace.js';
import {
  flag,
  joinedChannel,
  type Method,
  method,
  name,
  pageOf,
  paging,
  requireScope,
  timestamp,
  visibleChannel,
} from './method.js';

/** Slack may give fewer items than were asked for, so the stand-in does. */
const LONGEST_PAGE = 100;
const RESTRICTED_PAGE = 15;

const range = {
  ...paging,
  oldest: z.string().optional(),
  latest: z.string().optional(),
  inclusive: flag,
  include_all_metadata: flag,
};
type Range = z.infer<z.ZodObject<typeof range>>;

function microseconds(ts: string, error = 'invalid_arguments'): number {
  const [, seconds, fraction = ''] = /^(\d{1,10})(?:\.(\d{1,6}))?$/.exec(ts) ?? [];
  if (seconds === undefined) throw new ApiMisuse(error, `"${ts}" is not a time in seconds with at most six decimals`);
  return Number(seconds + fraction.padEnd(6, '0'));
}

function within({ clock }: Workspace, messages: Message[], { oldest, latest, inclusive }: Range): Message[] {
  const from = oldest ? microseconds(oldest, 'invalid_ts_oldest') : -1;
  const to = latest ? microseconds(latest, 'invalid_ts_latest') : Infinity;
  return messages.filter(({ ts, listedFrom = -Infinity }) => {
    const time = microseconds(ts);
    return listedFrom <= clock.now() && (inclusive ? from <= time && time <= to : from < time && time < to);
  });
}

function listing(workspace: Workspace, messages: Message[], args: Range): object {
  const most = workspace.faults.fifteenItems ? RESTRICTED_PAGE : LONGEST_PAGE;
  const { items, ...more } = pageOf(messages, ({ ts }) => ts, { ...args, most });
  return {
    messages: items.map((message) => messageOnWire(workspace, message, args.include_all_metadata === true)),
    ...more,
  };
}

function channelOnWire({ directory }: Workspace, channel: Channel): object {
  const { id, kind, members, archived = false } = channel;
  if (kind === 'im') return { id, is_im: true, is_archived: archived, user: members[0] };
  const shared = directory.hasOutsiders(channel);
  return {
    id,
    name: channel.name,
    is_channel: true,
    is_im: false,
    is_private: kind === 'private',
    is_archived: archived,
    is_member: members.includes(APP.userId),
    is_shared: shared,
    is_ext_shared: shared,
  };
}

export const conversationMethods: Record<string, Method> = {
  'conversations.history': method(null, { channel: name, ...range }, (workspace, args) => {
    const { id } = joinedChannel(workspace, args.channel, 'history');
    workspace.faults.limitHistory('conversations.history');
    return listing(workspace, within(workspace, workspace.messages.inChannel(id), args).reverse(), args);
  }),

  'conversations.replies': method(null, { channel: name, ts: timestamp, ...range }, (workspace, args) => {
    const { id } = joinedChannel(workspace, args.channel, 'history');
    workspace.faults.limitHistory('conversations.replies');
    const parent = workspace.messages.find(id, args.ts);
    if (!parent) throw new SlackError('thread_not_found');
    return listing(workspace, [parent, ...within(workspace, workspace.messages.repliesTo(parent.ts), args)], args);
  }),

  'conversations.info': method(
    null,
    { channel: name, include_locale: flag, include_num_members: flag },
    (workspace, args) => {
      const channel = visibleChannel(workspace, args.channel, 'read');
      return {
        channel: {
          ...channelOnWire(workspace, channel),
          ...(args.include_num_members && { num_members: channel.members.length }),
        },
      };
    },
  ),

  'conversations.open': method(
    'im:write',
    { channel: name.optional(), users: name.optional(), return_im: flag },
    (workspace, args) => {
      const [user, ...others] = args.users?.split(',') ?? [];
      if (others.length > 0) {
        requireScope(workspace, 'mpim:write');
        throw new ApiMisuse('too_many_users', 'the stand-in has no group conversations');
      }
      if (user && workspace.directory.person(user).deactivated) throw new SlackError('user_disabled');
      const id = user ? workspace.directory.directChannel(user).id : args.channel;
      if (!id) throw new ApiMisuse('users_list_not_supplied');
      const channel = visibleChannel(workspace, id);
      if (channel.kind !== 'im') throw new SlackError('method_not_supported_for_channel_type');
      return { channel: args.return_im ? channelOnWire(workspace, channel) : { id } };
    },
  ),
};
