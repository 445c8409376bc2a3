import { randomBytes } from 'node:crypto';
import type { InputBlock, PlainTextOption } from '@slack/types';
import { plain } from './text.js';

export const MAX_INPUT_LENGTH = 3000;

interface Labelling {
  hint?: string | undefined;
  optional?: boolean | undefined;
  /** The action that a change of the value sets off at once. */
  action?: string | undefined;
}

/** Slack ignores a new initial value while an input keeps its id, so each drawing gets a new one. */
export const newBlockId = (name: string): string => `${name}:${randomBytes(4).toString('hex')}`;

export function input(
  name: string,
  label: string,
  element: InputBlock['element'],
  { hint, optional = false, action }: Labelling = {},
): InputBlock {
  return {
    type: 'input',
    block_id: newBlockId(name),
    label: plain(label, 2000),
    element: { ...element, action_id: action ?? 'value' },
    optional,
    ...(hint !== undefined && { hint: plain(hint, 2000) }),
    ...(action !== undefined && { dispatch_action: true }),
  };
}

export function textInput(
  name: string,
  label: string,
  options: Labelling & { value?: string | undefined; multiline?: boolean | undefined } = {},
): InputBlock {
  const { value, multiline = false } = options;
  return input(
    name,
    label,
    { type: 'plain_text_input', multiline, max_length: MAX_INPUT_LENGTH, ...(value && { initial_value: value }) },
    options,
  );
}

/** Radio buttons while Slack allows them and `compact` is not asked for, else a menu. */
export function choice(
  name: string,
  label: string,
  choices: PlainTextOption[],
  options: Labelling & { value?: string | undefined; compact?: boolean } = {},
): InputBlock {
  const initial_option = choices.find(({ value }) => value === options.value);
  const type = choices.length > 10 || options.compact ? 'static_select' : 'radio_buttons';
  return input(name, label, { type, options: choices, ...(initial_option && { initial_option }) }, options);
}

export function fileInput(name: string, label: string, options?: Labelling): InputBlock {
  return input(name, label, { type: 'file_input', max_files: 1 }, options);
}
