import { distinct } from '../../core/lists.js';
import type { Reply } from '../../core/stored.js';
import { unescaped } from '../blocks/escaping.js';
import type { SlackMessage } from '../interaction/payloads.js';
import type { Permissions } from '../permissions.js';
import type { Workspace } from '../workspace.js';

type PersonsReply = SlackMessage & { user: string; thread_ts: string };

/** A mention or a link, as Slack writes it: `<target>` or `<target|label>`. */
const MARKUP = /<([^<>|]+)(?:\|([^<>]*))?>/g;
/** Each name costs a call. Any further mention keeps its id. */
const MOST_NAMES = 20;

export function isReply(message: SlackMessage): message is PersonsReply {
  const { user, bot_id, ts, thread_ts } = message;
  return user !== undefined && !bot_id && thread_ts !== undefined && thread_ts !== ts;
}

/** As somebody without Slack can read it, years later. */
export async function readReply(
  workspace: Workspace,
  permissions: Permissions,
  { ts, user, text = '', files = [] }: PersonsReply,
): Promise<Pick<Reply, 'ts' | 'actor' | 'text'>> {
  const names = new Map<string, string>();
  const unnamed = [...text.matchAll(MARKUP)].map(([, target = '', label]) =>
    !label && /^[@#]/.test(target) ? target : null,
  );
  for (const target of distinct(unnamed).slice(0, MOST_NAMES)) {
    const id = target.slice(1);
    names.set(target, target.startsWith('@') ? (await permissions.whoIs(id)).name : await workspace.channelName(id));
  }
  const readable = text.replace(MARKUP, (_markup, target: string, label?: string) =>
    inWords(target, label || names.get(target)),
  );
  const attached = files.map(({ name = 'a file' }) => `[attached: ${name}]`);
  return { ts, actor: await permissions.whoIs(user), text: [unescaped(readable), ...attached].join('\n').trim() };
}

function inWords(target: string, label: string | undefined): string {
  const [sign = '', rest] = [target[0], target.slice(1)];
  if (sign === '@' || sign === '#') return sign + (label ?? rest);
  // A group, @here, or a date.
  if (sign === '!') return label ?? `@${rest.replace('subteam^', '')}`;
  const isOwnLabel = label === undefined || label === target.replace(/^[a-z]+:(\/\/)?/, '') || label === target;
  return isOwnLabel ? target.replace(/^mailto:/, '') : `${label} (${target})`;
}
