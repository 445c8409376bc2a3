import type { KnownBlock } from '@slack/types';
import { z } from 'zod';
import { attachedSchema } from '../download.js';

const optionSchema = z.looseObject({ value: z.string() });

/** The state of one input, or what a click chose. */
const entrySchema = z.object({
  value: z.string().nullish(),
  selected_option: optionSchema.nullish(),
  selected_options: z.array(optionSchema).nullish(),
  selected_user: z.string().nullish(),
  selected_conversation: z.string().nullish(),
  files: z.array(attachedSchema).nullish(),
});
export type Entry = z.output<typeof entrySchema>;

/** What an input was drawn with, as the entry that it has until somebody changes it. */
const initialSchema = z
  .object({
    initial_value: z.string().nullish(),
    initial_option: optionSchema.nullish(),
    initial_options: z.array(optionSchema).nullish(),
    initial_user: z.string().nullish(),
    initial_conversation: z.string().nullish(),
  })
  .transform((element): Entry => ({
    value: element.initial_value,
    selected_option: element.initial_option,
    selected_options: element.initial_options,
    selected_user: element.initial_user,
    selected_conversation: element.initial_conversation,
  }));

/** The other way round. */
export function asInitial(entry: Entry): object {
  const keys = {
    initial_value: entry.value,
    initial_option: entry.selected_option,
    initial_options: entry.selected_options,
    initial_user: entry.selected_user,
    initial_conversation: entry.selected_conversation,
  };
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => [value].flat().some(Boolean)));
}

const blockSchema = z
  .looseObject({
    type: z.string(),
    block_id: z.string().default(''),
    optional: z.boolean().optional(),
    element: z.looseObject({}).optional(),
  })
  .transform((block) => ({
    type: block.type,
    block_id: block.block_id,
    optional: block.optional === true,
    initial: initialSchema.parse(block.element ?? {}),
    // It is a block of our own, as Slack keeps it.
    drawn: block as KnownBlock,
  }));

const labelSchema = z.object({ text: z.string() });

const viewSchema = z.object({
  id: z.string(),
  type: z.string(),
  callback_id: z.string().optional(),
  title: labelSchema.nullish(),
  submit: labelSchema.nullish(),
  blocks: z.array(blockSchema),
  private_metadata: z.string().optional(),
  state: z.object({ values: z.record(z.string(), z.record(z.string(), entrySchema)) }).optional(),
});
export type View = z.output<typeof viewSchema>;

const user = z.object({ id: z.string() });

export const clickSchema = z.object({
  user,
  trigger_id: z.string(),
  response_url: z.string().nullish(),
  view: viewSchema.optional(),
  actions: z.tuple([entrySchema.extend({ action_id: z.string(), block_id: z.string().optional() })]),
});

export const submissionSchema = z.object({ user, view: viewSchema });

export const suggestionSchema = z.object({ user, action_id: z.string(), value: z.string() });

export const commandSchema = z.object({ user_id: z.string(), trigger_id: z.string(), text: z.string().default('') });

export const homeOpenedSchema = z.object({ user: z.string(), tab: z.string(), view: viewSchema.optional() });

export const messageSchema = z.object({
  user: z.string().optional(),
  bot_id: z.string().nullish(),
  text: z.string().optional(),
  ts: z.string(),
  thread_ts: z.string().optional(),
  edited: z.object({ ts: z.string() }).optional(),
  files: z.array(z.object({ name: z.string().optional() })).optional(),
});
export type SlackMessage = z.output<typeof messageSchema>;

export const messageEventSchema = messageSchema.extend({
  channel: z.string(),
  subtype: z.string().optional(),
  message: messageSchema.optional(),
  previous_message: messageSchema.optional(),
});

export function valueOf({ value, selected_option, selected_user, selected_conversation }: Entry): string | undefined {
  return value ?? selected_option?.value ?? selected_user ?? selected_conversation ?? undefined;
}
