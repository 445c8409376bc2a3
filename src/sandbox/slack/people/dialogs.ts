import { z } from 'zod';
import { viewContent } from '../api/content.js';
import { characters } from '../blocks/composition.js';
import { parseOr } from '../blocks/surfaces.js';
import { Impossible, Misuse } from '../errors.js';
import { keyOf } from '../state/values.js';
import type { Modal } from '../state/views.js';
import { viewOnWire } from '../wire.js';
import { complaintAbout } from './entering.js';
import { type Actor, applyAck, interact } from './interactions.js';

/** By block id. */
type Errors = Map<string, string>;

const ack = z.discriminatedUnion('response_action', [
  z.strictObject({ response_action: z.literal('errors'), errors: z.record(z.string(), characters()) }),
  z.strictObject({ response_action: z.literal(['update', 'push']), view: z.unknown() }),
  z.strictObject({ response_action: z.literal('clear') }),
]);

function complaints({ workspace, person }: Actor, modal: Modal): Errors {
  const values = workspace.views.valuesOf(person.id, modal);
  const errors: Errors = new Map();
  for (const block of modal.blocks) {
    if (block.type !== 'input') continue;
    const complaint = complaintAbout(block, values.get(keyOf({ block, element: block.element })) ?? {});
    if (complaint) errors.set(block.block_id, complaint);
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
      throw new Misuse('invalid_arguments', `nobody would see this: "${stray ?? ''}" is not an input block`);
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
  if (!modal.submit) throw new Impossible(`The dialog "${modal.title.text}" has no submit button.`);
  let errors = complaints(actor, modal);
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
export async function closeDialog(actor: Actor, modal: Modal, all: boolean): Promise<void> {
  const { workspace, person } = actor;
  const stack = workspace.views.stack(person.id);
  const is_cleared = all || modal.clear_on_close;
  const reported = is_cleared ? (stack[0] ?? modal) : modal;
  const view = viewOnWire(workspace, reported);
  workspace.views.close(...(is_cleared ? stack : [modal]));
  if (reported.notify_on_close) await interact(actor, 'view_closed', { view, is_cleared });
}
