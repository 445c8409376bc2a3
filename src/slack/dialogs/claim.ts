import type { ModalView } from '@slack/types';
import { z } from 'zod';
import { daysAfter } from '../../core/calendar.js';
import { type Claim, claimIdFor, claimName } from '../../core/claim.js';
import { Refusal } from '../../core/refusal.js';
import { clip } from '../../core/words.js';
import { editClaim, removeClaim, setClaim } from '../../flows/claims.js';
import type { Context } from '../../flows/context.js';
import { claimsEdition, claimsMatching, claimStatus, type ClaimStatus, listClaims } from '../../flows/views/claims.js';
import { wordsOf } from '../../flows/views/find-source.js';
import { sourcesByIds } from '../../flows/views/sources.js';
import { claimStandingInWords, someFindings } from '../../present/claim.js';
import { input, textInput } from '../blocks/inputs.js';
import { actions, button, confirm, fitted, message, modal, type Rendered, section, small } from '../blocks/layout.js';
import type { SlackContext } from '../context.js';
import type { Form } from '../interaction/form.js';
import type { Click, Handlers, Interaction } from '../interaction/handlers.js';
import { sourceOption } from '../suggestions.js';
import { publishingDraft, publishingFrom, publishingInputs } from './claim-inputs.js';
import { besideInput, fieldsOf, pageSays } from './published-values.js';

const CLAIMS_A_PAGE = 20;
const MOST_VALUE_INPUTS = 80;
const FIELD = 'field-';

const stateSchema = z.object({ claim: z.string().optional(), edition: z.number().optional() });
type State = z.output<typeof stateSchema>;

function describe(claim: ClaimStatus, { calendar }: Context, mostFindings: number): string {
  const values = Object.entries(claim.values).map(([name, value]) => `${name}: ${clip(value, 60)}`);
  return [
    clip(claim.name === null || claim.name === claim.id ? claim.id : `${claim.name} (${claim.id})`, 150),
    claimStandingInWords(claim, calendar),
    clip(values.join(' · '), 300),
    ...someFindings(claim, mostFindings, 300),
  ]
    .filter(Boolean)
    .join('\n');
}

/** A page of all claims, or those whose name has the words that were typed. */
export async function claimList(
  { context }: SlackContext,
  { after, typed = '' }: { after?: string; typed?: string } = {},
): Promise<Rendered> {
  const limit = CLAIMS_A_PAGE + 1;
  const claims =
    typed === '' ? await listClaims(context, { after, limit }) : await claimsMatching(context, wordsOf(typed), limit);
  const none =
    typed === ''
      ? 'No claims yet. A claim is something that we publish, such as an offer. It is unlisted when one of its sources lapses.'
      : `No claim matches “${clip(typed, 100)}”.`;
  return fitted(Math.min(claims.length, CLAIMS_A_PAGE), (most) =>
    message('Claims', [
      claims.length === 0 && section(none),
      ...claims
        .slice(0, most)
        .map((claim) => section(describe(claim, context, 2), button('Edit', 'edit_claim', claim.id))),
      small(claims.length > most && 'There are more. To find one, type /monitor claims and a part of its name.'),
      actions(
        button('New claim', 'edit_claim', '', { style: 'primary' }),
        claims.length > most && typed === '' && button('More', 'more_claims', claims[most - 1]?.id ?? ''),
      ),
    ]),
  );
}

interface Draft extends Omit<Claim, 'id'> {
  /** What was typed for its other values. */
  more?: string | undefined;
}

async function claimDialog(context: Context, state: State, draft: Draft): Promise<ModalView> {
  const claim = state.claim === undefined ? null : await claimStatus(context, state.claim);
  const sources = await sourcesByIds(context, draft.sources);
  const chosen = sources.map(({ spec }) => sourceOption(spec));
  const values = new Map(Object.entries(draft.values));
  const fields = fieldsOf(draft, sources).slice(0, MOST_VALUE_INPUTS);
  const picker = {
    type: 'multi_external_select',
    min_query_length: 0,
    ...(chosen.length > 0 && { initial_options: chosen }),
  } as const;
  const ending = confirm(
    'End this claim now?',
    'It is unlisted at once. To take that back, give it a later last day.',
    'End',
  );
  const removing = confirm('Remove this claim?', 'The portal no longer finds it. Its history is kept.', 'Remove');
  return modal(
    claim ? 'Edit claim' : 'New claim',
    [
      claim && section(describe(claim, context, 6)),
      claim &&
        actions(
          button('Data updated', 'claim_updated', claim.id),
          button('Checked by hand', 'claim_checked', claim.id),
        ),
      textInput('name', 'Name', {
        optional: claim !== null,
        value: draft.name ?? undefined,
        hint: claim ? undefined : 'Such as “Best fibre deals”, or the portal’s id for it.',
      }),
      input('sources', 'Rests on', picker, { action: 'claim_sources' }),
      ...publishingInputs(draft),
      ...fields.map((field) =>
        textInput(FIELD + field, field, { optional: true, value: values.get(field), hint: pageSays(sources, field) }),
      ),
      textInput('values', fields.length > 0 ? 'Other values that we publish' : 'Values that we publish', {
        optional: true,
        multiline: true,
        value: draft.more,
        hint: 'One a line, such as: price = 9.99 EUR',
      }),
      claim &&
        actions(
          claim.reason !== 'ended' && button('End now', 'end_claim', claim.id, { confirm: ending }),
          button('Remove claim', 'remove_claim', claim.id, { style: 'danger', confirm: removing }),
        ),
    ],
    state,
    { label: 'Save', handler: 'save_claim' },
  );
}

function draftFrom(form: Form): Draft {
  const fields = form.names.filter((name) => name.startsWith(FIELD));
  // One that was emptied stays in the draft, so that it stays on show and is saved as removed.
  const entries = fields.map((name) => [name.slice(FIELD.length), form.text(name) ?? ''] as const);
  return {
    // Dialogs of the first release called it `id`.
    name: form.text('name') ?? form.text('id') ?? null,
    sources: form.choices('sources'),
    ...publishingDraft(form),
    values: Object.fromEntries(entries),
    more: form.text('values'),
  };
}

function valuesIn(text = ''): Record<string, string> {
  const entryOf = (line: string): [string, string] => {
    const [, name, value] = /^([^=:]+)[=:](.+)$/.exec(line) ?? [];
    if (name === undefined || value === undefined)
      throw new Refusal('invalid', `Write “${clip(line, 50)}” as name = value.`, 'values');
    return [name.trim(), value.trim()];
  };
  return Object.fromEntries(
    text
      .split('\n')
      .filter((line) => line.trim() !== '')
      .map(entryOf),
  );
}

async function save({ context, form, person }: Interaction): Promise<ClaimStatus> {
  const { claim, edition } = form.state(stateSchema);
  const { name, sources, values: entered, more } = draftFrom(form);
  const entries = Object.entries({ ...entered, ...valuesIn(more) });
  const said = { name, sources, ...publishingFrom(form) };
  if (claim !== undefined) {
    const values = Object.fromEntries(entries.map(([field, value]) => [field, value === '' ? null : value]));
    return editClaim(context, { id: claim, ...said, values }, edition, person);
  }
  const id = claimIdFor(name ?? '');
  const precondition = (current: ClaimStatus | undefined): void => {
    if (current) throw new Refusal('taken', `There is a claim “${id}” already.`, 'name');
  };
  const values = Object.fromEntries(entries.filter(([, value]) => value !== ''));
  return (await setClaim(context, { id, ...said, values }, person, { precondition })).status;
}

async function saved(interaction: Interaction, what: string, claim: ClaimStatus): Promise<ModalView> {
  const outcome = [`${what} ${clip(claimName(claim), 100)}.`, ...someFindings(claim, 6, 300)];
  return modal('Claims', [section(outcome.join('\n')), ...(await claimList(interaction)).blocks]);
}

const acting = (handle: Click['handle']): Click => ({ right: 'act', handle });

export const claimHandlers: Handlers = {
  clicks: {
    more_claims: { right: 'read', handle: (interaction, after) => claimList(interaction, { after }) },
    edit_claim: acting(async ({ context }, claim) => {
      if (claim === '')
        return claimDialog(context, {}, { sources: [], values: {}, name: null, page: null, until: null });
      const edition = await claimsEdition(context);
      return claimDialog(context, { claim, edition }, await claimStatus(context, claim));
    }),
    // Other sources have other fields.
    claim_sources: acting(async ({ context, form }) =>
      form.keptIn(await claimDialog(context, form.state(stateSchema), draftFrom(form))),
    ),
    end_claim: acting(async (interaction, id) => {
      const { context, person } = interaction;
      const until = daysAfter(context.calendar.day(context.clock.now()), -1);
      return saved(interaction, 'Ended', await editClaim(context, { id, until }, undefined, person));
    }),
    remove_claim: acting(async (interaction, id) => {
      await removeClaim(interaction.context, id, interaction.person);
      return claimList(interaction);
    }),
  },
  submits: {
    async save_claim(interaction) {
      const claim = await save(interaction).catch(besideInput(interaction.form, (_claim, field) => FIELD + field));
      return saved(interaction, 'Saved', claim);
    },
  },
};
