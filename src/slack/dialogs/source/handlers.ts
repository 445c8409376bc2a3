import type { ModalView } from '@slack/types';
import { Refusal } from '../../../core/refusal.js';
import { isManual, slugify, type SourceSpec } from '../../../core/source.js';
import type { Source } from '../../../core/stored.js';
import { withScheme } from '../../../core/url.js';
import { clip, nameOf } from '../../../core/words.js';
import { checkSource, type SourceChanges } from '../../../flows/check-input.js';
import { addSource, editSource } from '../../../flows/sources.js';
import { guess, tryOut } from '../../../flows/trial.js';
import { pinned } from '../../../flows/views/candidates.js';
import { sourceById, unusedId } from '../../../flows/views/sources.js';
import type { Survey } from '../../../read/preview.js';
import { modal, section } from '../../blocks/layout.js';
import type { Click, Deferred, Handlers, Interaction } from '../../interaction/handlers.js';
import { inputFor, readFields } from './fields.js';
import { addressDialog, readingOf, regionId, sourceDialog, type State, stateSchema, WHOLE_PAGE } from './view.js';

/** Until a new source is saved. */
const NO_ID = 'new';

function loading(work: () => Promise<ModalView>): Deferred<ModalView> {
  return { meanwhile: modal('Preview', [section('Reading the page…')]), work };
}

async function startAdding(interaction: Interaction, typed: string): Promise<Deferred<ModalView>> {
  const blank = await checkSource({ id: NO_ID, url: withScheme(typed) });
  return loading(async () => {
    const { spec, trial } = await guess(interaction.context, blank);
    const { watch, minLength } = spec.rule;
    return sourceDialog(spec, trial, stateSchema.parse({ unseen: { watch, minLength } }));
  });
}

export async function addDialog(interaction: Interaction, typed: string): Promise<ModalView | Deferred<ModalView>> {
  if (typed === '') return addressDialog();
  return startAdding(interaction, typed).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    return addressDialog(typed, error.message.replace(/^url:/, 'The address'));
  });
}

export function editDialog(interaction: Interaction, source: Source, advanced = false): Deferred<ModalView> {
  const state = stateSchema.parse({ source: source.id, revision: source.revision, advanced });
  return loading(async () => sourceDialog(source.spec, await tryOut(interaction.context, source.spec, source), state));
}

interface Draft {
  state: State;
  source: Source | undefined;
  changes: SourceChanges;
  spec: SourceSpec;
}

async function draftFrom({ context, form }: Interaction): Promise<Draft> {
  const state = form.state(stateSchema);
  const source = state.source === undefined ? undefined : await sourceById(context, state.source);
  const changes = readFields(form, { id: source?.id ?? NO_ID, rule: state.unseen }, source?.spec);
  const spec = await checkSource(changes, source?.spec).catch((error: unknown) => {
    throw error instanceof Refusal ? new Refusal(error.code, error.message, inputFor(error.field)) : error;
  });
  return { state, source, changes, spec };
}

async function redraw(interaction: Interaction, { spec, source, state }: Omit<Draft, 'changes'>): Promise<ModalView> {
  return sourceDialog(spec, await tryOut(interaction.context, spec, source), state);
}

/** Another part of the page needs another anchor, and perhaps a lower least length. */
async function chooseRegion(
  interaction: Interaction,
  { spec, source, state }: Draft,
  chosen: string,
): Promise<ModalView> {
  const surveyOf = async (select: string[]): Promise<Survey | undefined> => {
    const { preview } = await tryOut(
      interaction.context,
      { ...spec, rule: { ...spec.rule, select, anchors: [], minLength: undefined } },
      source,
    );
    return preview?.kind === 'survey' ? preview.survey : undefined;
  };
  const region =
    chosen === WHOLE_PAGE ? undefined : (await surveyOf([]))?.regions.find(({ select }) => regionId(select) === chosen);
  const select = region ? [region.select] : [];
  const { anchor = null, minLength } = (await surveyOf(select))?.proposed ?? {};
  const rule = { ...spec.rule, select, minLength, anchors: anchor === null ? [] : [anchor] };
  return redraw(interaction, {
    spec: { ...spec, rule },
    source,
    state: { ...state, unseen: { ...state.unseen, select, minLength: minLength ?? null } },
  });
}

async function save(interaction: Interaction): Promise<ModalView | Deferred<ModalView>> {
  const { context, person, loadSoon } = interaction;
  const draft = await draftFrom(interaction);
  const { state, source, changes, spec } = draft;
  if (readingOf(spec) !== state.previewed) return loading(() => redraw(interaction, draft));

  if (source) await editSource(context, source.id, changes, person, state.revision);
  else {
    const name = spec.name ?? clip(spec.url.replace(/^https:\/\/(www\.)?|\/$/g, ''), 100);
    await addSource(
      context,
      { ...changes, name, id: await unusedId(context, slugify(name) || slugify(spec.url)) },
      person,
    );
  }
  loadSoon();
  const arrival = isManual(spec)
    ? 'Record its first check with /monitor checked.'
    : 'Its first version will arrive in the channel in a moment.';
  return modal('Saved', [
    section(source ? `${nameOf(spec)} is saved.` : `Watching ${spec.name ?? spec.url}. ${arrival}`),
  ]);
}

function fromCard(advanced: boolean): Click {
  return {
    right: 'act',
    handle: async (interaction, pin) =>
      editDialog(interaction, (await pinned(interaction.context, pin)).state.source, advanced),
  };
}

/** The form is taken away meanwhile, since the new one would wipe whatever was entered after the click. */
function redrawing(draw: (interaction: Interaction, draft: Draft, value: string) => Promise<ModalView>): Click {
  return {
    right: 'act',
    async handle(interaction, value) {
      const draft = await draftFrom(interaction);
      return loading(() => draw(interaction, draft, value));
    },
  };
}

export const sourceEditing: Handlers = {
  clicks: {
    new_address: fromCard(false),
    fix_rule: fromCard(false),
    edit_rule: fromCard(true),
    source_region: redrawing(chooseRegion),
    source_advanced: redrawing((interaction, draft) =>
      redraw(interaction, { ...draft, state: { ...draft.state, advanced: true } }),
    ),
  },
  submits: {
    source_address: (interaction) => startAdding(interaction, interaction.form.text('url') ?? ''),
    source_save: save,
  },
};
