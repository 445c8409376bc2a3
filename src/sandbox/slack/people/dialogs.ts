import { z } from 'zod';
import { viewContent } from '../api/content.js';
import type { InputBlock } from '../blocks/blocks.js';
import { characters } from '../blocks/composition.js';
import { LIMITS } from '../blocks/limits.js';
import { ApiMisuse, ImpossibleAction, parseOr } from '../errors.js';
import { isEmpty, keyOf, type Value } from '../state/values.js';
import type { Modal } from '../state/views.js';
import { viewOnWire } from '../wire.js';
import { type Actor, applyAck, interact } from './interactions.js';

/** By block id. */
type Errors = Map<string, string>;

const ack = z.discriminatedUnion('response_action', [
  z.strictObject({ response_action: z.literal('errors'), errors: z.record(z.string(), characters()) }),
  z.strictObject({ response_action: z.literal(['update', 'push']), view: z.unknown() }),
  z.strictObject({ response_action: z.literal('clear') }),
]);

/** The checks that Slack makes before an app hears of a submission. */
function errorIn({ element, optional }: InputBlock, value: Value): string | null {
  if (isEmpty(value)) return optional ? null : 'Please complete this required field.';
  const { strings: [text = ''] = [], files = [] } = value;
  if (element.type === 'plain_text_input') {
    const { min_length: min = 0, max_length: max = LIMITS.inputLength } = element;
    if (text.length < min) return `Please enter at least ${min} characters.`;
    if (text.length > max) return `Please enter at most ${max} characters.`;
  }
  if (element.type === 'file_input') {
    const most = element.max_files ?? LIMITS.inputFiles;
    if (files.length > most) return `Please attach no more than ${most}.`;
    if (files.some(({ bytes }) => bytes.length > LIMITS.inputFileBytes)) return 'A file may not be larger than 10 MB.';
  }
  return null;
}

function inputErrors({ workspace, person }: Actor, modal: Modal): Errors {
  const values = workspace.views.valuesOf(person.id, modal);
  const errors: Errors = new Map();
  for (const block of modal.blocks) {
    if (block.type !== 'input') continue;
    const error = errorIn(block, values.get(keyOf({ block, element: block.element })) ?? {});
    if (error) errors.set(block.block_id, error);
  }
  return errors;
}

function follow({ workspace, person }: Actor, modal: Modal, body: object | null): Errors {
  const { views } = workspace;
  const answer = body && parseOr('invalid_arguments', ack, body);
  if (answer?.response_action === 'errors') {
    const errors = new Map(Object.entries(answer.errors));
    const stray = [...errors.keys()].find(
      (id) => !modal.blocks.some((block) => block.type === 'input' && block.block_id === id),
    );
    if (stray !== undefined || errors.size === 0)
      throw new ApiMisuse('invalid_arguments', `nobody would see this: "${stray ?? ''}" is not an input block`);
    return errors;
  }
  if (!answer) views.close(modal);
  else if (answer.response_action === 'clear')
    views.close(...views.stack(person.id).filter((each) => each.root_view_id === modal.root_view_id));
  else {
    const content = viewContent(workspace, 'view_submission', answer.view, 'modal');
    // The person may have closed it meanwhile.
    if (views.get(modal.id)) {
      if (answer.response_action === 'update') views.update(modal, content);
      else views.add(person.id, content);
    }
  }
  return new Map();
}

/** Gives the errors that now stand beside the fields: Slack's own, or else the app's. */
export async function submitDialog(actor: Actor, modal: Modal): Promise<Errors> {
  const { workspace, person } = actor;
  if (!modal.submit) throw new ImpossibleAction(`The dialog "${modal.title.text}" has no submit button.`);
  let errors = inputErrors(actor, modal);
  if (errors.size === 0) {
    const details = {
      view: viewOnWire(workspace, modal),
      trigger_id: workspace.triggers.issue(person.id),
      response_urls: [],
    };
    const body = await interact(actor, 'view_submission', details);
    errors = applyAck(workspace, 'view_submission', () => follow(actor, modal, body));
  }
  if (workspace.views.get(modal.id)) workspace.views.errors.set(modal.id, new Map(errors));
  workspace.changes.announce();
  return errors;
}

/** The close button goes back one view; the cross in the corner (`all`) closes the stack. */
export function closeDialog({ workspace: { views }, person }: Actor, modal: Modal, all: boolean): void {
  views.close(...(all || modal.clear_on_close ? views.stack(person.id) : [modal]));
}
