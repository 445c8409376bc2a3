import { APP, TEAM } from './state/directory.js';
import { fileOnWire } from './state/files.js';
import type { Message } from './state/messages.js';
import { stateOnWire } from './state/values.js';
import type { View } from './state/views.js';
import type { Workspace } from './workspace.js';

// The shapes in which Slack shows messages and views to an app.

function threadOnWire({ messages }: Workspace, { ts, thread_ts }: Message): object {
  if (thread_ts) return { thread_ts, parent_user_id: messages.get(thread_ts)?.user };
  const replies = messages.repliesTo(ts);
  return replies.length > 0 ? { thread_ts: ts, reply_count: replies.length, latest_reply: replies.at(-1)?.ts } : {};
}

export function messageOnWire(workspace: Workspace, message: Message, withPayload = true): object {
  const { ts, user, text, blocks, metadata, files, editedTs } = message;
  return {
    type: 'message',
    ts,
    user,
    text,
    blocks,
    team: TEAM.id,
    ...(user === APP.userId && { bot_id: APP.botId, app_id: APP.id }),
    ...(message.reply_broadcast && { subtype: 'thread_broadcast' }),
    ...(editedTs && { edited: { user, ts: editedTs } }),
    ...threadOnWire(workspace, message),
    metadata: metadata && (withPayload ? metadata : { event_type: metadata.event_type }),
    files: files?.map((file) => fileOnWire(file, workspace.origin)),
  };
}

export function viewOnWire({ views, origin, faults }: Workspace, view: View): object {
  const { viewer, ...shown } = view;
  const state = stateOnWire(view.blocks, views.valuesOf(viewer, view), origin, faults.untouchedAsNull);
  return { close: null, submit: null, ...shown, state, team_id: TEAM.id, app_id: APP.id, bot_id: APP.botId };
}

export function permalinkOf({ origin }: Workspace, { channel, ts, thread_ts }: Message): string {
  const query = thread_ts ? `?thread_ts=${thread_ts}&cid=${channel}` : '';
  return `${origin}/archives/${channel}/p${ts.replace('.', '')}${query}`;
}
