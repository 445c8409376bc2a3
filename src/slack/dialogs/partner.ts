import type { ModalView } from '@slack/types';
import { z } from 'zod';
import { snapshotOf } from '../../core/declared.js';
import { asSpec } from '../../core/partner.js';
import { Refusal } from '../../core/refusal.js';
import { clip, counted } from '../../core/words.js';
import { knownPartner, listPartners, partnerSpelling, type PartnerView, setPartner } from '../../flows/partners.js';
import { LOWERING_WAITS, partnerEditInWords, partnerPauseInWords } from '../../present/partner.js';
import { actions, button, fitted, message, modal, type Rendered, saying, section, small } from '../blocks/layout.js';
import { bold, say } from '../blocks/text.js';
import type { Click, Handlers, Interaction } from '../interaction/handlers.js';
import { refuseClosedChannel } from './source/channel.js';
import { drawPartnerFields, readFields } from './source/fields.js';

const MOST_LISTED = 20;

const stateSchema = z.object({ partner: z.string(), seen: z.record(z.string(), z.string()) });

/** The dialog of the one partner whose name has what was typed, or else a list of those that do. */
export async function partnerCommand({ context }: Interaction, typed: string): Promise<ModalView | Rendered> {
  const wanted = typed.toLowerCase();
  const matching = (await listPartners(context)).filter(({ name }) => name.toLowerCase().includes(wanted));
  const spelling = await partnerSpelling(context, typed);
  const meant = matching.length === 1 ? matching[0] : matching.find(({ name }) => name === spelling);
  if (meant && typed !== '') return partnerDialog(meant);
  if (matching.length === 0)
    return saying(
      typed === ''
        ? 'No source has a partner yet. Give it one with /monitor edit.'
        : `No partner matches “${clip(typed, 100)}”.`,
    );
  return fitted(Math.min(matching.length, MOST_LISTED), (most) =>
    message('Partners', [
      ...matching
        .slice(0, most)
        .map((partner) =>
          section(`${clip(partner.name, 100)}\n${sizeOf(partner)}`, button('Edit', 'partner_edit', partner.name)),
        ),
      small(matching.length > most && `And ${matching.length - most} more. Type a part of the name after the command.`),
    ]),
  );
}

function sizeOf({ sources, declared }: PartnerView): string {
  return `${counted(sources.length, 'source')}${declared.paused === true ? ', paused' : ''}`;
}

function partnerDialog(partner: PartnerView): ModalView {
  const { name, declared } = partner;
  return modal(
    'Partner',
    [
      say(bold(clip(name, 150)), ` · ${sizeOf(partner)}`),
      small(
        'Each of its sources takes over what it does not set itself. What is left out or ignored here comes on top of its own.',
      ),
      actions(
        declared.paused === true
          ? button('Resume all', 'partner_resume', name)
          : button('Pause all', 'partner_pause', name),
      ),
      partner.sources.some(({ lowering }) => lowering !== null) && section(LOWERING_WAITS),
      ...drawPartnerFields(asSpec(declared)),
    ],
    { partner: name, seen: snapshotOf(declared) },
    { label: 'Save', handler: 'partner_save' },
  );
}

function pausing(paused: boolean): Click {
  return {
    right: 'act',
    async handle({ context, form, person, loadSoon }, name) {
      if (form.changed.length > 0) throw new Refusal('not_possible', 'Save your changes first, or they would be lost.');
      const edit = await setPartner(context, name, { paused }, person);
      loadSoon();
      return saying(partnerPauseInWords(edit));
    },
  };
}

export const partnerHandlers: Handlers = {
  clicks: {
    partner_edit: {
      right: 'act',
      handle: async ({ context }, name) => partnerDialog(await knownPartner(context, name)),
    },
    partner_pause: pausing(true),
    partner_resume: pausing(false),
  },
  submits: {
    async partner_save({ context, workspace, form, person, loadSoon }) {
      const { partner, seen } = form.state(stateSchema);
      const changes = readFields(form, asSpec((await knownPartner(context, partner)).declared));
      await refuseClosedChannel(workspace, changes);
      const edit = await setPartner(context, partner, changes, person, seen);
      loadSoon();
      return modal('Saved', [section(partnerEditInWords(edit))]);
    },
  },
};
