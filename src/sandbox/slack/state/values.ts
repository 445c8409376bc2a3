import { type Block, type Control, fieldsIn } from '../blocks/blocks.js';
import type { Option } from '../blocks/composition.js';
import { type Field, hasFixedOptions, initialOptions } from '../blocks/elements.js';
import { fileOnWire, type SlackFile } from './files.js';

// What the fields of a message or a view hold.

/** A field uses one of the three lists. Text and ids are `strings`. */
export interface Value {
  strings?: string[];
  options?: Option[];
  files?: SlackFile[];
  /** It came with an update, and nobody has touched it. Slack is known to leave such a value out of a view's state. */
  unreported?: boolean;
}

/** By `keyOf`. */
export type Values = Map<string, Value>;

export const keyOf = ({ block, element }: Control): string =>
  JSON.stringify([block.block_id, element.action_id, element.type]);

export const isEmpty = ({ strings = [], options = [], files = [] }: Value): boolean =>
  strings.join('').trim() === '' && options.length + files.length === 0;

function initialValue(field: Field): Value {
  const only = (text?: string): Value => ({ strings: text ? [text] : [] });
  switch (field.type) {
    case 'plain_text_input':
      return only(field.initial_value);
    case 'users_select':
      return only(field.initial_user);
    case 'conversations_select':
      return only(field.initial_conversation);
    default:
      return { options: initialOptions(field) };
  }
}

/**
 * A field whose block_id and action_id were there before keeps its value, whatever initial value the app now gives it.
 * An app that wants to change what a field holds must give it another id.
 */
export function carryOver(blocks: Block[] | undefined, before?: Values): Values {
  return new Map(
    fieldsIn(blocks).map((control) => {
      const { element } = control;
      const kept = before?.get(keyOf(control));
      const stillOffered =
        !hasFixedOptions(element) ||
        kept?.options?.every(({ value }) => element.options.some((option) => option.value === value));
      const initial = { ...initialValue(element), unreported: before !== undefined };
      return [keyOf(control), kept && stillOffered ? kept : initial];
    }),
  );
}

export function valueOnWire(
  { type }: Field,
  { strings = [], options = [], files = [] }: Value,
  origin: string,
): object {
  const [first = null] = strings;
  switch (type) {
    case 'plain_text_input':
      return { type, value: first };
    case 'users_select':
      return { type, selected_user: first };
    case 'conversations_select':
      return { type, selected_conversation: first };
    case 'static_select':
    case 'external_select':
    case 'radio_buttons':
      return { type, selected_option: options[0] ?? null };
    case 'multi_external_select':
    case 'checkboxes':
      return { type, selected_options: options };
    case 'file_input':
      return { type, files: files.map((file) => fileOnWire(file, origin)) };
  }
}

export function stateOnWire(
  blocks: Block[] | undefined,
  values: Values,
  origin: string,
  untouchedAsNull = false,
): object {
  const byBlock = new Map<string, Record<string, object>>();
  for (const control of fieldsIn(blocks)) {
    const { block, element } = control;
    const held = values.get(keyOf(control)) ?? {};
    if (held.unreported && !untouchedAsNull) continue;
    const value = valueOnWire(element, held.unreported ? {} : held, origin);
    byBlock.set(block.block_id, { ...byBlock.get(block.block_id), [element.action_id]: value });
  }
  return { values: Object.fromEntries(byBlock) };
}
