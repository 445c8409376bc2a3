import type { ModalView } from '@slack/types';
import { z } from 'zod';
import { inForce } from '../../core/records.js';
import { Refusal } from '../../core/refusal.js';
import { subjectOfPin } from '../../core/review/pin.js';
import { deedInWords } from '../../core/event-words.js';
import { clip, counted, nameOf, someOf } from '../../core/words.js';
import { type CandidateView, candidatesOnCard } from '../../flows/candidates.js';
import { decideTogether, type Tally } from '../../flows/decide.js';
import { textInput } from '../blocks/inputs.js';
import { button, modal, section, small } from '../blocks/layout.js';
import { bold, bullets, paragraph, rich } from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import type { Handlers } from '../interaction/handlers.js';
import { endingOf } from '../messages/fate.js';
import { acceptanceFrom, impactInputs, RULE_ONLY_NOTE } from './decide.js';
import { pageFrom, pager } from './paging.js';

const ROWS_A_PAGE = 50;
const MOST_NAMED = 50;

async function pinsOf({ context }: SlackContext, id: string): Promise<string[]> {
  const pins = await context.store.candidates.pinsOf(id);
  if (!pins) throw new Refusal('unknown', 'This copy of the message is out of date. Use “One by one”.');
  return pins;
}

async function acceptTogether(slack: SlackContext, id: string): Promise<ModalView> {
  const { store } = slack.context;
  const pins = await pinsOf(slack, id);
  const subjects = await store.subjects.byIds(pins.map(subjectOfPin));
  const sources = new Map(
    (await store.sources.byIds(subjects.map(({ source }) => source))).map((source) => [source.id, source.spec]),
  );
  const names = subjects.map(({ key, source }) => clip(key ?? sources.get(source)?.name ?? source, 50));
  const firstVersions = subjects.some(({ key, review }) => key === null && review.reference === null);
  const ruleOnly = subjects.every(({ review }) => review.open?.ruleOnly);
  return modal(
    `Accept ${pins.length}`,
    [
      section(`You accept each of these, as the message showed it: ${someOf(names, MOST_NAMED)}.`),
      ...(firstVersions
        ? [textInput('note', 'Note', { optional: true })]
        : impactInputs(ruleOnly ? RULE_ONLY_NOTE : undefined)),
    ],
    { pins: id },
    { label: 'Accept all', handler: 'accept_together' },
  );
}

function leftOut({ recorded, refused }: Tally): ModalView {
  const named = refused
    .slice(0, MOST_NAMED)
    .map(({ source, key, why }) => [bold(clip(key ?? source, 100)), `: ${why}`]);
  return modal('Not all accepted', [
    rich(
      paragraph(`${recorded} accepted. Nothing was recorded for ${counted(refused.length, 'other')}:`),
      bullets(named),
    ),
    small(refused.length > named.length && `And ${refused.length - named.length} more.`),
  ]);
}

/** The candidates of a shared card, the open ones first, each leading to a card of its own. */
export async function oneByOne({ context }: SlackContext, card: number, page = 0): Promise<ModalView> {
  const views = (await candidatesOnCard(context, card)).sort((a, b) => Number(b.decidable) - Number(a.decidable));
  const rows = views.slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE).map((found) => {
    const label = clip(found.subject.key ?? nameOf(found.source.spec), 200);
    return section(
      `${label}\n${stateOf(found)}`,
      button(found.decidable ? 'Review' : 'Open', 'review', found.candidate.id),
    );
  });
  return modal(
    'One by one',
    [...rows, pager('one_by_one', String(card), page, Math.ceil(views.length / ROWS_A_PAGE))],
    { list: card },
  );
}

function stateOf(found: CandidateView): string {
  const record = inForce(found.decisions).at(-1);
  return (
    endingOf(found) ??
    (record
      ? `${clip(record.actor.name, 80)} ${deedInWords(record.act)}`
      : clip(found.subject.context ?? 'Awaits a decision', 200))
  );
}

export const together: Handlers = {
  clicks: {
    accept_together: { right: 'act', handle: acceptTogether },
    one_by_one: {
      right: 'see',
      handle(interaction, value) {
        const [card, page] = pageFrom(value);
        return oneByOne(interaction, Number(card), page);
      },
    },
  },
  submits: {
    async accept_together(interaction) {
      const { context, form, person } = interaction;
      const pins = await pinsOf(interaction, form.state(z.object({ pins: z.string() })).pins);
      const tally = await decideTogether(context, pins, { intent: acceptanceFrom(form), actor: person });
      return tally.refused.length > 0 ? leftOut(tally) : null;
    },
  },
};
