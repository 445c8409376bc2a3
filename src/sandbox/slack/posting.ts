import { APP } from './state/directory.js';
import type { Draft, Message } from './state/messages.js';
import { messageOnWire } from './wire.js';
import type { Workspace } from './workspace.js';

// Changes to messages, each with the event that Slack sends about it.

const EVENTS = {
  public: { subscription: 'message.channels', channel_type: 'channel' },
  private: { subscription: 'message.groups', channel_type: 'group' },
  im: { subscription: 'message.im', channel_type: 'im' },
} as const;

export interface Posted {
  message: Message;
  /** Settles when the first attempt to tell the app has ended. */
  told: Promise<void>;
}

/** An app hears of its own messages too. */
function tell(workspace: Workspace, message: Message, event: object): Posted {
  const channel = workspace.directory.channel(message.channel);
  if (message.onlyFor || !channel.members.includes(APP.userId)) return { message, told: Promise.resolve() };
  const { subscription, channel_type } = EVENTS[channel.kind];
  const ts = workspace.messages.nextTs();
  const told = workspace.events.send(subscription, {
    type: 'message',
    channel: channel.id,
    channel_type,
    ts,
    event_ts: ts,
    ...event,
  });
  return { message, told };
}

export function post(workspace: Workspace, draft: Draft): Posted {
  const { visibleAfter } = workspace.faults;
  const message = workspace.messages.add({
    ...draft,
    ...(visibleAfter > 0 && { listedFrom: workspace.clock.now() + visibleAfter }),
  });
  return tell(workspace, message, {
    ...messageOnWire(workspace, message),
    event_ts: message.ts,
    ...(message.files && { subtype: 'file_share' }),
  });
}

export function edit(workspace: Workspace, before: Message, change: Partial<Draft>): Posted {
  const message = workspace.messages.put({
    ...before,
    ...change,
    edits: before.edits + 1,
    editedTs: workspace.messages.nextTs(),
  });
  return tell(workspace, message, {
    subtype: 'message_changed',
    hidden: true,
    message: messageOnWire(workspace, message),
    previous_message: messageOnWire(workspace, before),
  });
}

export function remove(workspace: Workspace, message: Message): Posted {
  workspace.messages.remove(message);
  return tell(workspace, message, {
    subtype: 'message_deleted',
    hidden: true,
    deleted_ts: message.ts,
    previous_message: messageOnWire(workspace, message),
  });
}
