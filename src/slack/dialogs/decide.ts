import type { KnownBlock, ModalView } from '@slack/types';
import { z } from 'zod';
import type { Calendar } from '../../core/calendar.js';
import { inForce, isObjection } from '../../core/records.js';
import { approvalsOf, refuseOwnApproval } from '../../core/review/approval.js';
import { allowsVariant, intentSchema, needsImpact } from '../../core/review/decide.js';
import { circumstancesOf, staleOnceAccepted } from '../../core/standing.js';
import { showedAnother } from '../../core/stored.js';
import { validate } from '../../core/validate.js';
import { clip } from '../../core/words.js';
import { deputyFor } from '../../flows/away.js';
import type { Context } from '../../flows/context.js';
import { decide, type Request } from '../../flows/decide.js';
import { settleLowering } from '../../flows/lower-approvals.js';
import {
  approvalOn,
  type CandidateView,
  earlierObjections,
  openCandidateAt,
  pinned,
  recurrenceOf,
} from '../../flows/views/candidates.js';
import { caveatsOf } from '../../flows/views/other-changes.js';
import { comparisonOf } from '../../flows/views/texts.js';
import { reasonInWords, remedyInWords } from '../../present/standing.js';
import { choice, input, textInput } from '../blocks/inputs.js';
import { type Blocks, modal, option, small } from '../blocks/layout.js';
import { bold, lines, rich, say, sourceLink, time } from '../blocks/text.js';
import type { Click, Handlers, Interaction } from '../interaction/handlers.js';
import { caveatLines } from '../messages/caveats.js';
import { editsOf, figuresOf } from '../messages/edits.js';
import { decisionLine, otherVersionLine, recordLine, recurrenceLine } from '../messages/outcome-lines.js';
import { obstacleLine } from '../messages/source-lines.js';
import { acceptanceFrom, acceptInputs, entriesAsSeen, outdatedBy } from './accept-inputs.js';

const stateSchema = z.object({ source: z.string(), pin: z.string() });

function rejectInputs({ subject: { key } }: CandidateView): Blocks {
  const reasons = [
    option('We dispute it', 'disputed', 'We are asking the partner. It stays open, and the clock runs'),
    key === null
      ? option('This is the wrong page', 'wrong-page', 'Not the source at all: an error page, say. It is set aside')
      : option('This is no item of the index', 'wrong-page', 'An advert or a heading, say. It is set aside'),
  ];
  return [
    choice('reason', 'Why?', reasons),
    small(key === null && 'Every load of a wrong page counts as failed, past ones too.'),
    textInput('note', 'Note', { multiline: true }),
  ];
}

function escalateInputs(): Blocks {
  return [
    input(
      'to',
      'To whom?',
      { type: 'users_select' },
      { hint: 'They get a direct message. It stays open, and the clock runs.' },
    ),
    textInput('note', 'Note', { multiline: true }),
  ];
}

/** A card may be redrawn between reading and clicking, so the dialog shows again what is being decided. */
async function gist(context: Context, found: CandidateView): Promise<Blocks> {
  const comparison = await comparisonOf(context, found.subject, found.candidate);
  if (!comparison) return [];
  const { quotes, size, partial } = editsOf(comparison, 2);
  return [
    rich(partial && lines(figuresOf(comparison)), ...quotes),
    small(partial && size),
    rich(lines(...caveatLines(found, comparison, await caveatsOf(context, found)))),
  ];
}

function secondPerson(found: CandidateView, calendar: Calendar): KnownBlock | null {
  const { candidate, subject } = found;
  if (approvalsOf(candidate) === 1) return null;
  const approval = approvalOn(found);
  return say(
    bold('This needs two people.'),
    needsImpact(subject.review, subject.key) && ' If either of you asks for an update, it is needed.',
    allowsVariant(subject.review) && ' It becomes a variant only if both of you say so.',
    ...(approval ? ['\n', ...recordLine(approval, calendar)] : []),
  );
}

function opening(label: string, handler: string, inputsFor: (found: CandidateView) => Blocks): Click {
  const handle = async ({ context, person }: Interaction, pin: string): Promise<ModalView> => {
    const found = await openCandidateAt(context, pin);
    if (handler === 'accept') refuseOwnApproval(found.subject.review.approval, person);
    const { source, subject, candidate } = found;
    const what = subject.key === null ? ', as seen on ' : `: ${clip(subject.key, 300)}, first seen on `;
    const objections = inForce(found.decisions).filter(isObjection).slice(-3);
    const heading = say(sourceLink(source.spec), what, time(candidate.seenAt, context.calendar));
    const outdated = handler === 'accept' ? await outdatedBy(context, [subject]) : null;
    return modal(
      label,
      [
        heading,
        ...(await gist(context, found)),
        showedAnother(subject) && say(bold('The page showed another text at its last load.')),
        rich(
          lines(
            obstacleLine(source),
            recurrenceLine(await recurrenceOf(context, found), context.calendar),
            ...(await earlierObjections(context, found)).map((record) =>
              otherVersionLine(record, found, context.calendar),
            ),
            ...objections.map((record) => decisionLine(record, found, context.calendar)),
          ),
        ),
        ...(outdated
          ? [
              ...outdated.blocks,
              secondPerson(found, context.calendar),
              (staleOnceAccepted(source) ?? Infinity) <= context.clock.now() &&
                say(
                  `Once this is accepted, the source is lapsed until ${remedyInWords('stale', circumstancesOf(source))}: this text was read too long ago.`,
                ),
              source.lastCheck?.result === 'differs' &&
                small(`The source stays lapsed until a check passes: ${reasonInWords('check_failed')}.`),
            ]
          : []),
        ...inputsFor(found),
      ],
      { source: source.id, pin, entries: outdated?.entries },
      { label, handler },
    );
  };
  return { right: 'act', handle };
}

async function submit(
  { context, form, person }: Interaction,
  intent: unknown,
  more: Pick<Request, 'standIn' | 'precondition'> = {},
): Promise<null> {
  const { source, pin } = form.state(stateSchema);
  await decide(context, source, pin, { intent: validate(intentSchema, intent), actor: person, ...more });
  return null;
}

function settling(agrees: boolean): Click {
  return {
    right: 'act',
    handle: ({ context, person }, id) => settleLowering(context, id, agrees, person).then(() => null),
  };
}

export const decisionHandlers: Handlers = {
  clicks: {
    accept: opening('Accept', 'accept', acceptInputs),
    reject: opening('Reject', 'reject', rejectInputs),
    escalate: opening('Escalate', 'escalate', escalateInputs),
    lowering_agree: settling(true),
    lowering_refuse: settling(false),
    undo: {
      right: 'act',
      async handle({ context, person }, pin) {
        const { state } = await pinned(context, pin);
        await decide(context, state.source.id, pin, { intent: { kind: 'undo' }, actor: person });
        return null;
      },
    },
  },
  submits: {
    accept: (interaction) =>
      submit(interaction, acceptanceFrom(interaction.form), { precondition: entriesAsSeen(interaction.form) }),
    reject: (interaction) =>
      submit(interaction, {
        kind: 'reject',
        reason: interaction.form.text('reason'),
        note: interaction.form.text('note') ?? '',
      }),
    async escalate(interaction) {
      const to = interaction.form.text('to') ?? '';
      await interaction.permissions.requireEditor(to, 'to');
      const { name: toName } = await interaction.permissions.whoIs(to);
      const deputy = await deputyFor(interaction.context, to);
      const standIn =
        deputy === null ? undefined : { id: deputy, name: (await interaction.permissions.whoIs(deputy)).name };
      return submit(
        interaction,
        { kind: 'escalate', to, toName, note: interaction.form.text('note') ?? '' },
        { standIn },
      );
    },
  },
};
