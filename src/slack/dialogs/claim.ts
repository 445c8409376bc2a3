import type { ModalView } from '@slack/types';
import { z } from 'zod';
import { type Claim, claimIdSchema } from '../../core/claim.js';
import { distinct } from '../../core/lists.js';
import { Refusal } from '../../core/refusal.js';
import { slugify } from '../../core/source.js';
import { clip, when } from '../../core/words.js';
import { claimStatus, type ClaimStatus, findClaim, listClaims, removeClaim, setClaim } from '../../flows/claims.js';
import { sourcesByIds } from '../../flows/views/sources.js';
import { standingInWords } from '../../present/standing.js';
import { input, textInput } from '../blocks/inputs.js';
import { actions, button, confirm, fitted, message, modal, type Rendered, section } from '../blocks/layout.js';
import type { SlackContext } from '../context.js';
import type { Form } from '../interaction/form.js';
import type { Handlers, Interaction } from '../interaction/handlers.js';
import { sourceOption } from '../suggestions.js';
import { checkValue, pageSays } from './published-values.js';

const CLAIMS_A_PAGE = 20;
const MOST_VALUE_INPUTS = 90;
const FIELD = 'field-';

const stateSchema = z.object({ claim: z.string().optional() });

export async function claimList({ context }: SlackContext, after?: string): Promise<Rendered> {
  const claims = await listClaims(context, { after, limit: CLAIMS_A_PAGE + 1 });
  const describe = (claim: ClaimStatus): string =>
    [
      clip(claim.id, 100),
      `${standingInWords(claim)}. ${claim.validUntil === null ? 'Not listed.' : `Listed until ${when(claim.validUntil, context.calendar)}.`}`,
      claim.lastChecked === null ? 'Never checked.' : `Last checked ${when(claim.lastChecked, context.calendar)}.`,
    ].join('\n');
  return fitted(Math.min(claims.length, CLAIMS_A_PAGE), (most) =>
    message('Claims', [
      claims.length === 0 &&
        section(
          'No claims yet. A claim is something that we publish, such as an offer. It is unlisted when one of its sources lapses.',
        ),
      ...claims.slice(0, most).map((claim) => section(describe(claim), button('Edit', 'edit_claim', claim.id))),
      actions(
        button('New claim', 'edit_claim', '', { style: 'primary' }),
        claims.length > most && button('More', 'more_claims', claims[most - 1]?.id ?? ''),
      ),
    ]),
  );
}

interface Draft extends Omit<Claim, 'id'> {
  /** What was typed for a new claim's name, and for its other values. */
  name?: string | undefined;
  more?: string | undefined;
}

async function claimDialog({ context }: SlackContext, claim: string | undefined, draft: Draft): Promise<ModalView> {
  const sources = await sourcesByIds(context, draft.sources);
  const chosen = sources.map(({ spec }) => sourceOption(spec));
  const values = new Map(Object.entries(draft.values));
  const fields = distinct([...values.keys(), ...sources.flatMap(({ spec }) => Object.keys(spec.rule.fields))]).slice(
    0,
    MOST_VALUE_INPUTS,
  );
  const picker = {
    type: 'multi_external_select',
    min_query_length: 0,
    ...(chosen.length > 0 && { initial_options: chosen }),
  } as const;
  const removing = confirm('Remove this claim?', 'The portal no longer finds it. Its history is kept.', 'Remove');
  return modal(
    claim === undefined ? 'New claim' : 'Edit claim',
    [
      claim === undefined
        ? textInput('id', 'Name', { value: draft.name, hint: 'What the portal calls it, such as acme-summer-offer.' })
        : section(claim),
      input('sources', 'Rests on', picker, { action: 'claim_sources' }),
      ...fields.map((field) =>
        textInput(FIELD + field, field, { optional: true, value: values.get(field), hint: pageSays(sources, field) }),
      ),
      textInput('values', fields.length > 0 ? 'Other values that we publish' : 'Values that we publish', {
        optional: true,
        multiline: true,
        value: draft.more,
        hint: 'One a line, such as: price = 9.99 EUR',
      }),
      claim !== undefined &&
        actions(button('Remove claim', 'remove_claim', claim, { style: 'danger', confirm: removing })),
    ],
    { claim },
    { label: 'Save', handler: 'save_claim' },
  );
}

function draftFrom(form: Form): Draft {
  const fields = form.names.filter((name) => name.startsWith(FIELD));
  // One that was emptied stays in the draft, so that it stays on show and is saved as removed.
  const entries = fields.map((name) => [name.slice(FIELD.length), form.text(name) ?? ''] as const);
  return {
    name: form.text('id'),
    sources: form.choices('sources'),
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

async function saveClaim(interaction: Interaction): Promise<ModalView> {
  const { context, form, person } = interaction;
  const { claim } = form.state(stateSchema);
  const { name = '', sources, values: entered, more } = draftFrom(form);
  const values = Object.fromEntries(Object.entries(entered).filter(([, value]) => value !== ''));
  const id = claim ?? (claimIdSchema.safeParse(name).success ? name : slugify(name));
  const before = await findClaim(context, id);
  if (claim === undefined && before) throw new Refusal('taken', `There is a claim “${id}” already.`, 'id');
  for (const source of await sourcesByIds(context, sources)) {
    for (const [field, value] of Object.entries(values)) checkValue(source, field, value, FIELD + field);
  }

  const notShown = Object.entries(before?.values ?? {}).filter(([field]) => !form.has(FIELD + field));
  await setClaim(
    context,
    { id, sources, values: { ...Object.fromEntries(notShown), ...values, ...valuesIn(more) } },
    person,
  );
  return modal('Claims', [section(`Saved ${id}.`), ...(await claimList(interaction)).blocks]);
}

export const claims: Handlers = {
  clicks: {
    more_claims: { right: 'read', handle: claimList },
    edit_claim: {
      right: 'act',
      handle: async (interaction, id) =>
        id === ''
          ? claimDialog(interaction, undefined, { sources: [], values: {} })
          : claimDialog(interaction, id, await claimStatus(interaction.context, id)),
    },
    // Other sources have other fields.
    claim_sources: {
      right: 'act',
      async handle(interaction) {
        const { form } = interaction;
        return form.keptIn(await claimDialog(interaction, form.state(stateSchema).claim, draftFrom(form)));
      },
    },
    remove_claim: {
      right: 'act',
      async handle(interaction, id) {
        await removeClaim(interaction.context, id, interaction.person);
        return claimList(interaction);
      },
    },
  },
  submits: { save_claim: saveClaim },
};
