// Finding a control by what it says.
import { type Control, controlsIn, fieldsIn } from '../blocks/blocks.js';
import type { Option } from '../blocks/composition.js';
import { type Field, hasFixedOptions } from '../blocks/elements.js';
import { ImpossibleAction } from '../errors.js';
import { labelOf, type Match, matches, nameOfControl, textOf } from '../reading/text.js';
import type { Surface } from '../state/views.js';

/** Tells apart controls with one label, as in a list. */
export interface Which {
  /** The first one in or after the first block that has this text. */
  near?: Match;
  /** Counted from 0. */
  nth?: number;
}

export interface Target extends Control {
  option?: Option;
  label: string;
}

function targetsIn(control: Control): Target[] {
  const { element } = control;
  if (element.type === 'button') return [{ ...control, label: labelOf(element.text) }];
  return hasFixedOptions(element)
    ? element.options.map((option) => ({ ...control, option, label: labelOf(option.text) }))
    : [];
}

/** The items that pass the first test that any item passes. */
function best<Item>(items: Item[], tests: ((item: Item) => boolean)[]): Item[] {
  return tests.map((test) => items.filter(test)).find((found) => found.length > 0) ?? [];
}

/** A button or an option, by its label, its action id or value, or a part of its label. */
export function findTarget(surface: Surface, name: Match, { near, nth }: Which): Target {
  const { blocks = [] } = surface;
  const start = near === undefined ? 0 : blocks.findIndex((block) => matches(textOf({ blocks: [block] }), near));
  if (start < 0) throw new ImpossibleAction(`Nothing reads ${String(near)} in:\n${textOf(surface)}`);
  const targets = controlsIn(blocks.slice(start)).flatMap(targetsIn);
  const found = best(targets, [
    ({ label }) => label === name,
    ({ element, option }) => (option ? option.value : element.action_id) === name,
    ({ label }) => matches(label, name),
  ]);
  if (found.length > 1 && near === undefined && nth === undefined) {
    throw new ImpossibleAction(
      `${found.length} controls read ${String(name)}: say which, with near or nth.\n${textOf(surface)}`,
    );
  }
  const target = found[nth ?? 0];
  if (!target)
    throw new ImpossibleAction(
      `No control reads ${String(name)}, among: ${targets.map(({ label }) => label).join(', ')}\n${textOf(surface)}`,
    );
  return target;
}

/** A field, by its label, its block id up to any colon, its action id, or a part of its label. */
export function findField(surface: Surface, name: string): Control<Field> {
  const fields = fieldsIn(surface.blocks);
  const [found, another] = best(fields, [
    (field) => nameOfControl(field) === name,
    ({ block }) => block.block_id.split(':')[0] === name,
    ({ element }) => element.action_id === name,
    (field) => nameOfControl(field).includes(name),
  ]);
  if (found && !another) return found;
  throw new ImpossibleAction(
    `"${name}" is not exactly one of the fields: ${fields.map(nameOfControl).join(', ')}\n${textOf(surface)}`,
  );
}
