import { randomBytes } from 'node:crypto';
import type { ModalView } from '@slack/types';
import { snapshotOf, type SourceChanges } from '../../../core/declared.js';
import { Refusal } from '../../../core/refusal.js';
import type { Rule } from '../../../core/rule.js';
import { slugify } from '../../../core/source.js';
import type { Source } from '../../../core/stored.js';
import { changesFor, warningKey } from '../../../core/warning.js';
import { clip } from '../../../core/words.js';
import { addClaimOn } from '../../../flows/claims.js';
import { dismissWarnings } from '../../../flows/fixes.js';
import { guessSource } from '../../../flows/guess-source.js';
import { partnerSpelling } from '../../../flows/partners.js';
import { conflictInWords, draftSource, editableSpec, type SourceDraft } from '../../../flows/source-draft.js';
import { addSource, editSource } from '../../../flows/sources.js';
import { fixesIn, readingIn, type Trial, tryOut } from '../../../flows/trial.js';
import { pinned } from '../../../flows/views/candidates.js';
import { outlookOf } from '../../../flows/views/outlook.js';
import { sourceById, unusedId } from '../../../flows/views/sources.js';
import type { Survey } from '../../../read/preview.js';
import { modal, section } from '../../blocks/layout.js';
import type { Click, Deferred, Handlers, Interaction } from '../../interaction/handlers.js';
import { publishingDraft, publishingFrom } from '../claim-inputs.js';
import { refuseClosedChannel } from './channel.js';
import { chosenDocuments, isDocumentInput } from './documents.js';
import { addressFrom, inputFor, readFields } from './fields.js';
import {
  addressDialog,
  readingOf,
  regionId,
  savedDialog,
  sourceDialog,
  type State,
  stateSchema,
  WHOLE_PAGE,
} from './view.js';

/** Until a new source is saved. */
const NO_ID = 'new';

const NOT_SAVED_YET = 'Not saved yet. Look at what would be watched now, then submit again.';

/** Where a dialog stands. */
interface Editing {
  state: State;
  /** Undefined while it is new. */
  source: Source | undefined;
  /** What the person has changed in the inputs. */
  typed: SourceChanges;
}

function loading(work: () => Promise<ModalView>): Deferred<ModalView> {
  return { meanwhile: modal('Preview', [section('Reading the page…')]), work };
}

function newState(state: Partial<State>): State {
  return stateSchema.parse({ ...state, session: randomBytes(8).toString('hex') });
}

async function startAdding(interaction: Interaction, address: string): Promise<Deferred<ModalView>> {
  const editing = { state: newState({ touched: ['url'] }), source: undefined, typed: { url: addressFrom(address) } };
  await draftFor(interaction, editing);
  return loading(() => draw(interaction, editing));
}

export async function addDialog(interaction: Interaction, typed: string): Promise<ModalView | Deferred<ModalView>> {
  if (typed === '') return addressDialog();
  return startAdding(interaction, typed).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    return addressDialog(typed, error.message.replace(/^url:/, 'This'));
  });
}

export function editDialog(interaction: Interaction, source: Source, advanced = false): Deferred<ModalView> {
  const state = newState({ source: source.id, advanced, dismissed: source.dismissedWarnings ?? [] });
  return loading(() => draw(interaction, { state, source, typed: {} }));
}

async function editingFrom({ context, form }: Interaction): Promise<Editing> {
  const state = { ...form.state(stateSchema), touched: form.changed };
  const source = state.source === undefined ? undefined : await sourceById(context, state.source);
  const typed = readFields(form, source && editableSpec(source));
  if (typeof typed.partner !== 'string') return { state, source, typed };
  const known = await partnerSpelling(context, typed.partner.trim());
  // Whoever retypes the source's own partner means to correct its spelling.
  return { state, source, typed: known === source?.spec.partner ? typed : { ...typed, partner: known } };
}

function changesIn({ state: { proposed }, source, typed }: Editing): SourceChanges {
  return { id: source?.id ?? NO_ID, ...proposed, ...typed, rule: { ...proposed.rule, ...typed.rule } };
}

function draftFor({ context }: Interaction, editing: Editing): Promise<SourceDraft> {
  return draftSource(context, editing.source, changesIn(editing), editing.state.seen).catch((error: unknown) => {
    throw error instanceof Refusal ? new Refusal(error.code, error.message, inputFor(error.field)) : error;
  });
}

/** What was proposed for a new source's address says nothing of another. */
async function withProposal(interaction: Interaction, editing: Editing): Promise<Editing> {
  const { state, source, typed } = editing;
  if (source || state.proposedFor === snapshotOf(typed).url) return editing;
  const { spec } = await draftFor(interaction, { ...editing, state: { ...state, proposed: {} } });
  const proposed = await guessSource(interaction.context, spec, state.session);
  return { ...editing, state: { ...state, proposed, proposedFor: snapshotOf(typed).url } };
}

/** The form as the person left it, over the source as it is by now. */
async function draw(interaction: Interaction, given: Editing, notice?: string): Promise<ModalView> {
  const editing = await withProposal(interaction, given);
  const { state, source } = editing;
  const draft = await draftFor(interaction, editing);
  const trial = await tryOut(interaction.context, draft.spec, source, state.session);
  return sourceDialog(
    interaction.context.calendar,
    {
      shown: editableSpec(draft),
      trial,
      publishing: publishingDraft(interaction.form),
      isLowering: Boolean(source?.lowering),
    },
    {
      ...state,
      seen: source && snapshotOf(editableSpec(source)),
      previewed: readingOf(draft.spec),
      readable: trial.page === null || readingIn(trial) !== null,
    },
    draft.conflicts.length > 0
      ? `${conflictInWords(draft.conflicts)} Save to replace that with what is below.`
      : notice,
  );
}

/** Another part of the page needs another anchor, and perhaps a lower least length. */
async function chooseRegion(interaction: Interaction, given: Editing, chosen: string): Promise<ModalView> {
  const editing = await withProposal(interaction, given);
  const { state, source, typed } = editing;
  const { spec } = await draftFor(interaction, editing);
  const surveyOf = async (select: string[]): Promise<Survey | undefined> => {
    const rule = { ...spec.rule, select, anchors: [], minLength: undefined };
    const { page } = await tryOut(interaction.context, { ...spec, rule }, source, state.session);
    return page?.preview.kind === 'survey' ? page.preview.survey : undefined;
  };
  const region =
    chosen === WHOLE_PAGE ? undefined : (await surveyOf([]))?.regions.find(({ select }) => regionId(select) === chosen);
  const select = region ? [region.select] : [];
  const { anchor = null, minLength = null } = (await surveyOf(select))?.proposed ?? {};
  const rule = { ...state.proposed.rule, select, minLength, anchors: anchor === null ? [] : [anchor] };
  const { anchors, ...typedRule } = typed.rule ?? {};
  return draw(interaction, {
    source,
    typed: { ...typed, rule: typedRule },
    state: {
      ...state,
      proposed: { ...state.proposed, rule },
      touched: state.touched.filter((name) => name !== 'anchors'),
    },
  });
}

function withFix(interaction: Interaction, editing: Editing, key: string): Promise<Editing> {
  return changeRule(interaction, editing, (trial, rule) => {
    const fix =
      readingIn(trial)?.warnings?.find((warning) => warningKey(warning) === key)?.fix ?? fixesIn(trial).get(key);
    return fix && changesFor(fix, rule);
  });
}

function withChosenDocuments(interaction: Interaction, editing: Editing): Promise<Editing> {
  return changeRule(interaction, editing, ({ page }, rule) => chosenDocuments(interaction.form, page?.preview, rule));
}

/** For a click on something that the preview shows. */
async function changeRule(
  interaction: Interaction,
  editing: Editing,
  changesFrom: (trial: Trial, rule: Rule) => Record<string, unknown> | undefined,
): Promise<Editing> {
  const { state, source, typed } = editing;
  const draft = await draftFor(interaction, editing);
  const trial = await tryOut(interaction.context, draft.spec, source, state.session);
  const changes = changesFrom(trial, editableSpec(draft).rule);
  // An allowed host may show a new source's page for the first time.
  const proposedFor = readingIn(trial) ? state.proposedFor : undefined;
  return {
    source,
    typed: { ...typed, rule: { ...typed.rule, ...changes } },
    state: { ...state, proposed: { ...state.proposed, rule: { ...state.proposed.rule, ...changes } }, proposedFor },
  };
}

function dismiss(interaction: Interaction, { state, ...editing }: Editing, key: string): Promise<ModalView> {
  return draw(interaction, { ...editing, state: { ...state, dismissed: [...state.dismissed, key] } });
}

async function save(interaction: Interaction): Promise<ModalView | Deferred<ModalView>> {
  const { context, person, loadSoon } = interaction;
  const entered = await editingFrom(interaction);
  // A box may have been ticked too shortly before for the dialog to be redrawn.
  const editing = interaction.form.changed.some(isDocumentInput)
    ? await withChosenDocuments(interaction, entered)
    : entered;
  const { state, source } = editing;
  const { spec, conflicts } = await draftFor(interaction, editing);
  const publishing = publishingFrom(interaction.form);
  const wasSeen = [state.previewed, source && readingOf(source.spec)].includes(readingOf(spec));
  if (conflicts.length > 0 || !wasSeen) return loading(() => draw(interaction, editing, NOT_SAVED_YET));

  const changes = changesIn(editing);
  await refuseClosedChannel(interaction.workspace, changes);
  const name = spec.name ?? clip(spec.url.replace(/^https:\/\/(www\.)?|\/$/g, ''), 100);
  const saved = source
    ? await editSource(context, source.id, changes, person, state.seen)
    : await addSource(
        context,
        { ...changes, name, id: await unusedId(context, slugify(name) || slugify(spec.url)) },
        person,
      );
  if (!source || source.spec.url === saved.spec.url) await dismissWarnings(context, saved.id, state.dismissed);
  const claim = (publishing.page ?? publishing.until) ? await addClaimOn(context, saved, publishing, person) : null;
  loadSoon();
  const now = context.clock.now();
  const hasLapsed = source !== undefined && source.lapsesAt > now && saved.lapsesAt <= now;
  return savedDialog(saved, state, claim, hasLapsed && (await outlookOf(context, saved.id)));
}

function fromCard(advanced: boolean): Click {
  return {
    right: 'act',
    handle: async (interaction, pin) =>
      editDialog(interaction, (await pinned(interaction.context, pin)).state.source, advanced),
  };
}

/** The form is taken away meanwhile, since the new one would wipe whatever was entered after the click. */
function redrawing(redraw: (interaction: Interaction, editing: Editing, value: string) => Promise<ModalView>): Click {
  return {
    right: 'act',
    async handle(interaction, value) {
      const editing = await editingFrom(interaction);
      await draftFor(interaction, editing);
      return loading(() => redraw(interaction, editing, value));
    },
  };
}

export const sourceHandlers: Handlers = {
  clicks: {
    new_address: fromCard(false),
    fix_rule: fromCard(false),
    edit_rule: fromCard(true),
    source_region: redrawing(chooseRegion),
    source_documents: redrawing(async (interaction, editing) =>
      draw(interaction, await withChosenDocuments(interaction, editing)),
    ),
    source_fix: redrawing(async (interaction, editing, key) =>
      draw(interaction, await withFix(interaction, editing, key)),
    ),
    source_dismiss: redrawing(dismiss),
    source_advanced: redrawing((interaction, editing) =>
      draw(interaction, { ...editing, state: { ...editing.state, advanced: true } }),
    ),
  },
  submits: {
    source_address: (interaction) => startAdding(interaction, interaction.form.text('url') ?? ''),
    source_save: save,
  },
};
