import type { Calendar } from '../../core/calendar.js';
import { inForce, isDispute } from '../../core/records.js';
import { clip, nameOf } from '../../core/words.js';
import { approvalOn, type CandidateView } from '../../flows/views/candidates.js';
import type { MessageView, Withdrawal } from '../../flows/views/message.js';
import { actions, button, message, type Rendered } from '../blocks/layout.js';
import { bold, type Inline, lines, link, mention, quote, rich, sourceLink } from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import { approvalLine, endingOf, recordLine, REQUEST_ENDED } from './outcome-lines.js';
import { deadlineLine, ownerMention } from './source-lines.js';

type Alert = Extract<MessageView, { kind: 'returned' | 'lasted' | 'joined' }>;

const WITHDRAWALS: Record<Withdrawal, string> = {
  undone: 'That request was undone.',
  replaced: 'It was escalated again since.',
  gone: `${REQUEST_ENDED} A change awaits a decision anew.`,
};

/** Calls people to a card that was edited, since an edit notifies nobody. */
export function renderAlert({ kind, named, about }: Alert, calendar: Calendar): Rendered {
  const { source, candidate, decidable } = about;
  const { spec } = source;
  const isCurrent = decidable && candidate.id === named;
  const news = isCurrent
    ? alertInWords(kind, about)
    : {
        returned: ': the card of a version that had gone was reopened.',
        lasted: ' stopped changing for a while.',
        joined: ' was added to an earlier card.',
      }[kind];
  return message(`${nameOf(spec)}${news}`, [
    rich(
      lines(
        [sourceLink(spec), news, ...(decidable ? ownerMention(about.source) : [])],
        outcomeLine(named, about, calendar),
      ),
    ),
    decidable && actions(button('Review', 'review', candidate.id)),
  ]);
}

function alertInWords(kind: Alert['kind'], { subject: { key, review }, candidate }: CandidateView): string {
  if (kind === 'lasted') return ' kept changing, then showed one version for a while. It awaits a decision.';
  if (kind === 'joined')
    return candidate.ruleOnly
      ? ' is read differently too, and was added to an earlier card.'
      : ' had the change that an earlier card shows, and was added to that card. It awaits a decision.';
  if (key !== null) return ': our reviewed data no longer cites all that it did, so the card is open again.';
  if (!candidate.hasReturned) return ': after an edit of the source, a version that had gone awaits a decision again.';
  return `${review.alternates ? ' alternates' : ''}: a version that had gone came back, and it awaits a decision again.`;
}

export async function renderEscalation(
  { context: { calendar }, workspace }: SlackContext,
  view: MessageView & { kind: 'escalation' },
): Promise<Rendered> {
  const { by, insteadOf, note, about, withdrawn, hasApproved } = view;
  const { source, candidate, reviewDue } = about;
  const open = about.decidable && !withdrawn;
  const asks = ` ${open && !hasApproved ? 'asks' : 'asked'} you to decide on `;
  const approval = approvalOn(about);
  const dispute = inForce(about.decisions).findLast(isDispute);
  const card = view.card && (await workspace.permalink(view.card));
  return message(`${by}${asks}${nameOf(source.spec)}`, [
    rich(
      lines(
        [
          bold(clip(by, 80)),
          asks,
          sourceLink(source.spec),
          about.subject.key !== null && `: ${clip(about.subject.key, 200)}`,
        ],
        insteadOf !== null && ['It came to you as the deputy of ', mention(insteadOf), ', who was away.'],
      ),
      quote(note),
    ),
    rich(
      lines(
        open && deadlineLine('Decide', reviewDue, view.now, calendar),
        withdrawn ? [bold(WITHDRAWALS[withdrawn])] : outcomeLine(view.named, about, calendar),
        open && dispute && recordLine(dispute, calendar, 200),
        open && approval && recordLine(approval, calendar, 200),
        open && approvalLine(about),
        card !== null && [link(card, 'Go to the card')],
      ),
    ),
    open && !hasApproved && actions(button('Review', 'review', candidate.id, { style: 'primary' })),
  ]);
}

/** `view` is the candidate that was `named`, or the latest of those that took its place. */
function outcomeLine(named: string, view: CandidateView, calendar: Calendar): Inline[] | false {
  if (view.decidable) return view.candidate.id !== named && ['Another version took its place, and awaits a decision.'];
  const ending = endingOf(view);
  const decision = inForce(view.decisions).at(-1);
  if (ending !== null) return [bold(ending)];
  return (
    decision !== undefined && [
      view.candidate.id !== named && 'Another version took its place. On that one, ',
      ...recordLine(decision, calendar, 200),
    ]
  );
}
