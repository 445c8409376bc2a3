// People's own messages.
import { ImpossibleAction } from '../errors.js';
import { edit, post, type Posted, remove } from '../posting.js';
import { escapeMrkdwn } from '../reading/mrkdwn.js';
import type { SlackFile } from '../state/files.js';
import type { Message } from '../state/messages.js';
import { type Actor, requireMember } from './interactions.js';

/** Slack stores what was typed with `&`, `<` and `>` escaped, and with addresses and mentions in angle brackets. */
function asStored({ workspace }: Actor, typed: string): string {
  const people = [...workspace.directory.people.values()];
  return escapeMrkdwn(typed).replace(
    /https?:\/\/\S*[^\s.,;:!?)]|(?<!\w)@(\w+)/g,
    (found, handle: string | undefined) => {
      if (!handle) return `<${found}>`;
      const person = people.find((each) => each.handle === handle);
      return person ? `<@${person.id}>` : found;
    },
  );
}

function own({ workspace, person }: Actor, { ts }: Message): Message {
  const message = workspace.messages.get(ts);
  if (message?.user !== person.id) throw new ImpossibleAction(`That is not a message of ${person.name}'s.`);
  return message;
}

async function onceTold({ message, told }: Posted): Promise<Message> {
  await told;
  return message;
}

export function write(
  actor: Actor,
  channel: string,
  typed: string,
  parent?: Message,
  files?: SlackFile[],
): Promise<Message> {
  const { workspace, person } = actor;
  requireMember(actor, channel);
  if (parent?.onlyFor) throw new ImpossibleAction('An ephemeral message has no thread.');
  return onceTold(
    post(workspace, {
      channel,
      user: person.id,
      text: asStored(actor, typed),
      files,
      thread_ts: parent?.thread_ts ?? parent?.ts,
    }),
  );
}

export const rewrite = (actor: Actor, message: Message, typed: string): Promise<Message> =>
  onceTold(edit(actor.workspace, own(actor, message), { text: asStored(actor, typed) }));

export const erase = (actor: Actor, message: Message): Promise<Message> =>
  onceTold(remove(actor.workspace, own(actor, message)));
