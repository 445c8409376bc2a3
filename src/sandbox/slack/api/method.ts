import { z } from 'zod';
import { ApiMisuse, parseOr, SlackError } from '../errors.js';
import { parseJson } from '../json.js';
import { APP, type Channel } from '../state/directory.js';
import type { Workspace } from '../workspace.js';

export interface Method {
  /** Arguments that are not named here are refused, where Slack might ignore them. */
  args: Record<string, z.ZodType>;
  call(workspace: Workspace, args: Record<string, unknown>): object;
}

/** `scope` is null where none is needed, or where it depends on the kind of channel. */
export function method<Shape extends Record<string, z.ZodType>>(
  scope: string | null,
  args: Shape,
  run: (workspace: Workspace, args: z.output<z.ZodObject<Shape, z.core.$strict>>) => object,
): Method {
  const schema = z.strictObject(args);
  return {
    args,
    call(workspace, given) {
      if (scope) requireScope(workspace, scope);
      return run(workspace, parseOr('invalid_arguments', schema, given));
    },
  };
}

// A form carries every argument as text; a JSON body carries it as it is.
export const flag = z.union([z.boolean(), z.stringbool()]).optional();
export const integer = z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]);
export const json = z
  .union([z.string(), z.array(z.unknown()), z.looseObject({})])
  .transform((value) => (typeof value === 'string' ? (parseJson(value) ?? value) : value));
export const name = z.string().min(1);
export const timestamp = z.string().regex(/^\d{10}\.\d{6}$/, 'is not a message ts');

export function requireScope(workspace: Workspace, scope: string): void {
  if (!workspace.hasScope(scope)) throw new ApiMisuse('missing_scope', `needs ${scope}`);
}

const SCOPE_FAMILIES = { public: 'channels', private: 'groups', im: 'im' } as const;

/** A private channel that the bot is not in does not exist for it. */
export function visibleChannel(workspace: Workspace, id: string, access?: 'read' | 'history'): Channel {
  const channel = workspace.directory.channel(id);
  if (channel.kind !== 'public' && !channel.members.includes(APP.userId)) throw new SlackError('channel_not_found');
  if (access) requireScope(workspace, `${SCOPE_FAMILIES[channel.kind]}:${access}`);
  return channel;
}

export function joinedChannel(workspace: Workspace, id: string, access?: 'read' | 'history'): Channel {
  const channel = visibleChannel(workspace, id, access);
  if (!channel.members.includes(APP.userId)) throw new SlackError('not_in_channel');
  return channel;
}

export function writableChannel(workspace: Workspace, id: string): Channel {
  if (visibleChannel(workspace, id).archived) throw new SlackError('is_archived');
  return joinedChannel(workspace, id);
}

const DEFAULT_PAGE = 100;
export const paging = { cursor: z.string().optional(), limit: integer.optional() };

/** The cursor names the next item, so a message that arrives meanwhile shifts no page. */
export function pageOf<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
  { cursor, limit, most }: { cursor?: string; limit?: number; most: number },
): { items: Item[]; has_more: boolean; response_metadata: { next_cursor: string } } {
  const cursorOf = (item: Item): string => Buffer.from(`next:${keyOf(item)}`).toString('base64');
  const start = cursor ? items.findIndex((item) => cursorOf(item) === cursor) : 0;
  if (start < 0) throw new SlackError('invalid_cursor');
  const end = start + Math.min(limit || DEFAULT_PAGE, most);
  const next = items[end];
  return {
    items: items.slice(start, end),
    has_more: next !== undefined,
    response_metadata: { next_cursor: next === undefined ? '' : cursorOf(next) },
  };
}
