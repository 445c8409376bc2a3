// What the browser may ask for.
import { z } from 'zod';
import { DAY } from '../../core/time.js';
import { BREAKAGES } from '../samples/breakages.js';
import { type Control, controlsIn, fieldsIn } from '../slack/blocks/blocks.js';
import { type Field, isField } from '../slack/blocks/elements.js';
import { ImpossibleAction } from '../slack/errors.js';
import { closeDialog, submitDialog } from '../slack/people/dialogs.js';
import { attach, enter, isMultiple, optionNamed, setValue, valueFrom } from '../slack/people/entering.js';
import { type Actor, isExternal, openAppHome, runCommand, sendAction, suggest } from '../slack/people/interactions.js';
import { erase, write } from '../slack/people/writing.js';
import { keyOf } from '../slack/state/values.js';
import { isView, type Modal, type Surface } from '../slack/state/views.js';
import type { Demo } from './demo.js';
import { controlId } from './screen.js';

const MAX_PAGE_CHARACTERS = 100_000;
const MAX_DAYS_AHEAD = 366;

const text = z.string();
/** Whatever happens on a surface brings along what its fields hold, by control id. */
const onSurface = { surface: text, fields: z.record(text, z.array(text)) };
const onControl = { ...onSurface, control: text };

export const actionSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('say'), channel: text, thread: text.optional(), text: text.trim().min(1) }),
  z.object({ action: z.literal('erase'), message: text }),
  z.object({ action: z.literal('open-app'), tab: z.enum(['home', 'messages']) }),
  z.object({ action: z.literal('use'), ...onControl, option: text.optional() }),
  z.object({ action: z.literal('search'), ...onControl, query: text }),
  z.object({ action: z.literal('pick'), ...onControl, option: text }),
  z.object({ action: z.literal('attach'), ...onControl, files: z.array(z.object({ name: text, base64: text })) }),
  z.object({ action: z.literal(['submit', 'back', 'close']), ...onSurface }),
  z.object({ action: z.literal('edit-page'), url: text, text: text.max(MAX_PAGE_CHARACTERS) }),
  z.object({ action: z.literal('break-page'), url: text, breakage: z.enum(BREAKAGES).optional() }),
  z.object({ action: z.literal('edit-shared'), text: text.max(MAX_PAGE_CHARACTERS) }),
  z.object({ action: z.literal('add-document'), title: text.trim().min(1) }),
  z.object({ action: z.literal('move-clock'), days: z.coerce.number().int().min(1).max(MAX_DAYS_AHEAD) }),
  z.object({ action: z.literal('check') }),
]);
type Action = z.infer<typeof actionSchema>;

const GONE = 'That is no longer on the screen.';

function present<Thing>(thing: Thing | undefined): Thing {
  if (thing === undefined) throw new ImpossibleAction(GONE);
  return thing;
}

function fillIn(actor: Actor, { surface: id, fields }: Extract<Action, { surface: string }>): Surface {
  const surface = present(actor.workspace.views.get(id) ?? actor.workspace.messages.get(id));
  for (const control of fieldsIn(surface.blocks)) {
    const entries = fields[controlId(surface, control)];
    if (entries) setValue(actor, surface, control, valueFrom(actor, control.element, entries));
  }
  return surface;
}

function asModal(surface: Surface): Modal {
  if (!isView(surface) || surface.type !== 'modal') throw new ImpossibleAction(GONE);
  return surface;
}

/** Takes a suggestion, or takes back one that was taken. */
function pick(
  { suggestions }: Demo,
  actor: Actor,
  surface: Surface,
  control: Control<Field>,
  value: string,
): Promise<void> {
  const { workspace, person } = actor;
  const chosen = workspace.views.valuesOf(person.id, surface).get(keyOf(control))?.options ?? [];
  const offered = suggestions.get(person.id)?.options ?? [];
  suggestions.delete(person.id);
  const others = chosen.filter((option) => option.value !== value);
  if (others.length < chosen.length) return enter(actor, surface, control, { options: others });
  return enter(actor, surface, control, {
    options: [...(isMultiple(control.element) ? others : []), optionNamed(offered, value)],
  });
}

async function useControl(demo: Demo, actor: Actor, request: Extract<Action, { control: string }>): Promise<void> {
  const surface = fillIn(actor, request);
  const control = present(controlsIn(surface.blocks).find((each) => controlId(surface, each) === request.control));
  const { block, element } = control;
  if (request.action === 'use') {
    const option = element.type === 'overflow' ? optionNamed(element.options, request.option ?? '') : undefined;
    await sendAction(actor, surface, control, option);
  } else if (request.action === 'attach' && isField(element)) {
    const files = request.files.map(({ name, base64 }) => ({ name, content: Buffer.from(base64, 'base64') }));
    setValue(actor, surface, { block, element }, attach(actor, files));
  } else if (request.action === 'search' && isExternal(control)) {
    demo.suggestions.set(actor.person.id, {
      field: request.control,
      options: await suggest(actor, surface, control, request.query),
    });
  } else if (request.action === 'pick' && isExternal(control)) {
    await pick(demo, actor, surface, control, request.option);
  }
}

function say(actor: Actor, { channel, thread, text: typed }: Extract<Action, { action: 'say' }>): Promise<unknown> {
  if (!typed.startsWith('/'))
    return write(actor, channel, typed, thread ? present(actor.workspace.messages.get(thread)) : undefined);
  if (thread) throw new ImpossibleAction('Slash commands do not work in a thread.');
  return runCommand(actor, channel, typed);
}

export async function perform(demo: Demo, actor: Actor, request: Action): Promise<unknown> {
  const { samples, workspace, clock } = demo;
  switch (request.action) {
    case 'say':
      return say(actor, request);
    case 'erase':
      return erase(actor, present(workspace.messages.get(request.message)));
    case 'open-app':
      return openAppHome(actor, request.tab);
    case 'use':
    case 'search':
    case 'pick':
    case 'attach':
      return useControl(demo, actor, request);
    case 'submit':
      return submitDialog(actor, asModal(fillIn(actor, request)));
    case 'back':
    case 'close':
      closeDialog(actor, asModal(present(workspace.views.get(request.surface))), request.action === 'close');
      return;
    case 'edit-page':
      samples.edit(request.url, request.text);
      return demo.checkNow();
    case 'break-page':
      samples.setBreakage(request.url, request.breakage ?? null);
      return demo.checkNow();
    case 'edit-shared':
      samples.editSharedParagraph(request.text);
      return demo.checkNow();
    case 'add-document':
      samples.addDocument(request.title, clock.now());
      return demo.checkNow();
    case 'move-clock':
      return demo.moveClock(request.days * DAY);
    case 'check':
      return demo.checkNow();
  }
}
