// Putting values into fields.
import type { Control } from '../blocks/blocks.js';
import type { Option } from '../blocks/composition.js';
import { type Field, hasFixedOptions } from '../blocks/elements.js';
import { ImpossibleAction } from '../errors.js';
import { labelOf } from '../reading/text.js';
import { newFile } from '../state/files.js';
import { keyOf, type Value } from '../state/values.js';
import { isView, type Surface } from '../state/views.js';
import { type Actor, sendAction } from './interactions.js';

export interface Attachment {
  name: string;
  content: string | Uint8Array;
}

export const isMultiple = ({ type }: Field): boolean =>
  type.startsWith('multi_') || type === 'checkboxes' || type === 'file_input';

/** What a picker lists, as options. Null for a field that is typed into, or whose options come from the app. */
export function offered({ workspace: { directory }, person }: Actor, field: Field): Option[] | null {
  const option = (value: string, text: string): Option => ({ value, text: { type: 'plain_text', text, emoji: false } });
  if (hasFixedOptions(field)) return field.options;
  const people = [...directory.people.values()].filter((each) => !each.deactivated);
  if (field.type === 'users_select') return people.map(({ id, name }) => option(id, name));
  if (field.type !== 'conversations_select') return null;

  const { filter } = field;
  const kinds: string[] = filter?.include ?? ['public', 'private', 'im'];
  const channels = [...directory.channels.values()]
    .filter(
      ({ kind, archived, members }) =>
        kinds.includes(kind) && !archived && (kind === 'public' || (kind === 'private' && members.includes(person.id))),
    )
    .filter((channel) => !(filter?.exclude_external_shared_channels && directory.hasOutsiders(channel)));
  const direct = kinds.includes('im')
    ? people.filter(({ role }) => !(filter?.exclude_bot_users && role === 'bot'))
    : [];
  return [...channels.map(({ id, name }) => option(id, `#${name}`)), ...direct.map(({ id, name }) => option(id, name))];
}

/** Finds an option by its value or its label, or else by a part of its label that no other has. */
export function optionNamed(options: Option[], name: string): Option {
  const exact = options.find(({ value }) => value === name) ?? options.find(({ text }) => labelOf(text) === name);
  const [found, another] = exact
    ? [exact]
    : options.filter(({ text }) => labelOf(text).toLowerCase().includes(name.toLowerCase()));
  if (found && !another) return found;
  throw new ImpossibleAction(`"${name}" is not exactly one of: ${options.map(({ text }) => labelOf(text)).join(', ')}`);
}

export function attach({ workspace, person }: Actor, attachments: Attachment[]): Value {
  const files = attachments.map(({ name, content }) => newFile({ name, user: person.id, bytes: Buffer.from(content) }));
  for (const file of files) workspace.files.set(file.id, file);
  return { files };
}

/** The value of a field after typing or picking `entries`. */
export function valueFrom(actor: Actor, field: Field, entries: string[]): Value {
  const given = entries.filter((entry) => entry !== '');
  const options = offered(actor, field);
  if (!options) return { strings: given };
  const chosen = given.map((name) => optionNamed(options, name));
  return hasFixedOptions(field) ? { options: chosen } : { strings: chosen.map(({ value }) => value) };
}

export function setValue({ workspace, person }: Actor, surface: Surface, control: Control<Field>, value: Value): void {
  const { element, block } = control;
  const count = (value.strings ?? value.options ?? value.files ?? []).length;
  const most = 'max_selected_items' in element ? element.max_selected_items : undefined;
  if (count > (isMultiple(element) ? (most ?? Infinity) : 1))
    throw new ImpossibleAction(`That field does not take ${count} values.`);
  workspace.views.valuesOf(person.id, surface).set(keyOf(control), value);
  if (isView(surface)) workspace.views.errors.get(surface.id)?.delete(block.block_id);
}

/** An input block keeps its value to itself until the view is submitted, unless it asks to report it. */
export const reportsChanges = ({ block }: Control): boolean => block.type !== 'input' || block.dispatch_action === true;

export async function enter(actor: Actor, surface: Surface, control: Control<Field>, value: Value): Promise<void> {
  setValue(actor, surface, control, value);
  if (reportsChanges(control)) await sendAction(actor, surface, control);
}
