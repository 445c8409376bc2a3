import type { ModalView } from '@slack/types';
import { z } from 'zod';
import { deedInWords } from '../../core/event-words.js';
import { inForce } from '../../core/records.js';
import { Refusal } from '../../core/refusal.js';
import { approvalsOf, isOwnApproval } from '../../core/review/approval.js';
import { showedAnother } from '../../core/stored.js';
import { clip, counted, nameOf, someOf } from '../../core/words.js';
import { decideTogether, type Tally } from '../../flows/decide.js';
import { candidatesOnCard, type CandidateView } from '../../flows/views/candidates.js';
import { outlooksOf } from '../../flows/views/outlook.js';
import { awaitsUpdate, pinSetOf, pinsOf, supersededIn } from '../../flows/views/shared-card.js';
import { textInput } from '../blocks/inputs.js';
import { button, modal, section, small } from '../blocks/layout.js';
import { bold, bullets, lines, paragraph, rich } from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import type { Handlers, Interaction } from '../interaction/handlers.js';
import { decisionLine, endingOf, hasVoidApproval, VOID_APPROVAL } from '../messages/outcome-lines.js';
import { supersededLines } from '../messages/superseded-lines.js';
import { acceptanceFrom, entriesAsSeen, impactInputs, outdatedBy, RULE_ONLY_NOTE } from './accept-inputs.js';
import { pageFrom, pager } from './paging.js';

const ROWS_A_PAGE = 50;
const MOST_NAMED = 50;
const MOST_OBJECTIONS = 10;

async function acceptTogether({ context, person }: Interaction, id: string): Promise<ModalView> {
  const pinSet = await pinSetOf(context, id);
  const { pins, members } = pinSet;
  if (members.every(({ subject }) => isOwnApproval(subject.review.approval, person)))
    throw new Refusal('not_possible', 'You have approved all of these already. A second person must accept them too.');
  const names = members.map(({ name }) => clip(name, 50)).sort();
  const firstVersions = members.some(({ subject }) => subject.key === null && subject.review.reference === null);
  const objections = members.flatMap((member) =>
    member.objections.map((record) => [
      `${clip(member.name, 50)}: `,
      ...decisionLine(record, { ...member, decidable: true }, context.calendar, 100),
    ]),
  );
  const showingAnother = members.filter(({ subject }) => showedAnother(subject)).map(({ name }) => clip(name, 50));
  const ruleOnly = members.every(({ subject }) => subject.review.open?.ruleOnly);
  const outdated = await outdatedBy(
    context,
    members.map(({ subject }) => subject),
  );
  return modal(
    `Accept ${pins.length}`,
    [
      section(`You accept each of these, as the message showed it: ${someOf(names, MOST_NAMED)}.`),
      rich(
        lines(
          showingAnother.length > 0 && [
            bold('Showed another text at the last load: '),
            `${someOf(showingAnother, 5)}.`,
          ],
          ...objections.slice(0, MOST_OBJECTIONS),
        ),
      ),
      small(
        objections.length > MOST_OBJECTIONS && `And ${objections.length - MOST_OBJECTIONS} more, under “One by one”.`,
      ),
      small(
        members.some(({ subject }) => approvalsOf(subject.review.open ?? {}) === 2) &&
          `Where two people must accept, the first acceptance is recorded as an approval.${firstVersions ? '' : ' If either asks for an update, it is needed.'}`,
      ),
      rich(lines(...supersededLines(await supersededIn(context, pinSet), MOST_OBJECTIONS, context.calendar))),
      ...outdated.blocks,
      ...(firstVersions
        ? [textInput('note', 'Note', { optional: true })]
        : impactInputs(ruleOnly ? RULE_ONLY_NOTE : undefined)),
    ],
    { pins: id, entries: outdated.entries },
    { label: 'Accept all', handler: 'accept_together' },
  );
}

function leftOut({ recorded, refused }: Tally): ModalView {
  const named = refused
    .slice(0, MOST_NAMED)
    .map(({ source, key, why }) => [bold(clip(key ?? source, 100)), `: ${why}`]);
  return modal('Not all accepted', [
    rich(
      paragraph(
        `Your acceptance is recorded for ${recorded}. Nothing was recorded for ${counted(refused.length, 'other')}:`,
      ),
      bullets(named),
    ),
    small(refused.length > named.length && `And ${refused.length - named.length} more.`),
  ]);
}

/** The candidates of a shared card, the open ones first, each leading to a card of its own. */
export async function oneByOne({ context }: SlackContext, card: number, page = 0): Promise<ModalView> {
  const views = (await candidatesOnCard(context, card)).sort((a, b) => Number(b.decidable) - Number(a.decidable));
  const shown = views.slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE);
  const outlookOf = await outlooksOf(
    context,
    shown.map(({ source }) => source),
  );
  const rows = shown.map((found) => {
    const label = clip(found.subject.key ?? nameOf(found.source.spec), 200);
    const toUpdate = awaitsUpdate(found, outlookOf(found.source));
    return section(
      `${label}\n${stateOf(found)}${toUpdate ? '\nOur data is still to be updated.' : ''}`,
      button(found.decidable ? 'Review' : 'Open', toUpdate ? 'review_version' : 'review', found.candidate.id),
    );
  });
  return modal(
    'One by one',
    [...rows, pager('one_by_one', String(card), page, Math.ceil(views.length / ROWS_A_PAGE))],
    { list: card },
  );
}

function stateOf(found: CandidateView): string {
  if (hasVoidApproval(found)) return VOID_APPROVAL;
  const record = inForce(found.decisions).at(-1);
  return (
    endingOf(found) ??
    (record
      ? `${clip(record.actor.name, 80)} ${deedInWords(record.act)}`
      : clip(found.subject.context ?? 'Awaits a decision', 200))
  );
}

export const acceptAllHandlers: Handlers = {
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
    async accept_together({ context, form, person }) {
      const { pins: id } = form.state(z.object({ pins: z.string() }));
      const request = { intent: acceptanceFrom(form), actor: person, precondition: entriesAsSeen(form) };
      const tally = await decideTogether(context, await pinsOf(context, id), request);
      return tally.refused.length > 0 ? leftOut(tally) : null;
    },
  },
};
