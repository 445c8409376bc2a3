// What an app may put in a message or a view, however it sends it.
import { z } from 'zod';
import { type Block, controlsIn } from '../blocks/blocks.js';
import { LIMITS } from '../blocks/limits.js';
import { parseMessageBlocks, parseView, type ViewContent } from '../blocks/surfaces.js';
import { ApiMisuse, parseOr } from '../errors.js';
import { inlinesOf, type Readable } from '../reading/text.js';
import type { Metadata } from '../state/messages.js';
import type { Workspace } from '../workspace.js';
import { flag, json, requireScope } from './method.js';

export const contentArgs = {
  text: z.string().optional(),
  blocks: json.optional(),
  parse: z.enum(['none', 'full']).optional(),
  link_names: flag,
};
export const unfurlArgs = { unfurl_links: flag, unfurl_media: flag };

export interface Content {
  text: string;
  blocks?: Block[];
}

function reportBroadcasts(workspace: Workspace, where: string, readable: Readable): void {
  for (const inline of inlinesOf(readable)) {
    if (inline.type === 'broadcast') workspace.violate('broadcast', where, `notifies @${inline.range}`);
  }
}

export function messageContent(
  workspace: Workspace,
  where: string,
  args: z.infer<z.ZodObject<typeof contentArgs>>,
): Content {
  const blocks = args.blocks === undefined ? undefined : parseMessageBlocks(args.blocks);
  const given = args.text?.slice(0, LIMITS.postedText) ?? '';
  if (!given && !blocks?.length) throw new ApiMisuse('no_text');
  const linksNames = args.link_names === true || args.parse === 'full';
  const text = linksNames ? given.replace(/(?<!\w)@(here|channel|everyone)\b/g, '<!$1>') : given;
  reportBroadcasts(workspace, where, { text, blocks });
  return { text, blocks };
}

/** Slack may crawl any address in a new message, unless both kinds of unfurling are off. */
export function reportUnfurls(
  workspace: Workspace,
  where: string,
  content: Content,
  args: z.infer<z.ZodObject<typeof unfurlArgs>>,
): void {
  if (args.unfurl_links === false && args.unfurl_media === false) return;
  const url =
    inlinesOf(content).find((inline) => inline.type === 'link')?.url ?? /https?:\/\/\S+/.exec(content.text)?.[0];
  if (url) workspace.violate('unfurl', where, `${url} is posted without unfurl_links: false and unfurl_media: false`);
}

const metadata = z.strictObject({ event_type: z.string(), event_payload: z.record(z.string(), z.unknown()) });

export function messageMetadata(workspace: Workspace, where: string, given: unknown): Metadata | undefined {
  if (given === undefined) return undefined;
  const parsed = parseOr('invalid_metadata_format', metadata, given);
  if (JSON.stringify(parsed).length > LIMITS.metadataJson) throw new ApiMisuse('metadata_too_large');
  if (/^[\w-]{1,255}$/.test(parsed.event_type)) return parsed;
  // Slack posts the message all the same.
  workspace.violate('refused', where, `the metadata is dropped for its event_type "${parsed.event_type}"`);
  return undefined;
}

export function viewContent(
  workspace: Workspace,
  where: string,
  given: unknown,
  type: ViewContent['type'],
): ViewContent {
  const content = parseView(given, type);
  if (controlsIn(content.blocks).some(({ element }) => element.type === 'file_input'))
    requireScope(workspace, 'files:read');
  reportBroadcasts(workspace, where, content);
  return content;
}
