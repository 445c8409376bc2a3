import { clip, nameOf } from '../../core/words.js';
import type { CandidateView } from '../../flows/views/candidates.js';
import type { MessageView } from '../../flows/views/message.js';
import { actions, button, message, type Rendered } from '../blocks/layout.js';
import { bold, lines, link, mention, quote, rich, say, sourceLink, time } from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import { renderCard } from './card.js';
import { renderNotices } from './notices.js';
import { renderSharedCard } from './shared-card.js';
import { renderSummary } from './summary.js';

export async function render(
  slack: SlackContext,
  view: Exclude<MessageView, { kind: 'files' }>,
): Promise<Rendered | null> {
  const { calendar } = slack.context;
  switch (view.kind) {
    case 'card':
      return renderCard(slack, view.card);
    case 'shared_card':
      return renderSharedCard(view.card, calendar);
    case 'returned':
    case 'joined':
      return renderAlert(view.kind, view.about);
    case 'escalation':
      return renderEscalation(slack, view);
    case 'notices':
      return renderNotices(view.notices, calendar);
    case 'summary':
      return renderSummary(view.summary, calendar);
  }
}

function renderAlert(kind: 'returned' | 'joined', { source, subject, candidate }: CandidateView): Rendered {
  const { spec } = source;
  // An edit of the rule can bring a version back too.
  const returned =
    subject.key === null
      ? `${subject.review.alternates ? ' alternates' : ''}: a version that had gone is back, and awaits a decision again.`
      : ': our reviewed data no longer cites all that it did, so the card is open again.';
  const news = kind === 'returned' ? returned : ' has the same change, and is now on that card too.';
  return message(`${nameOf(spec)}${news}`, [
    say(sourceLink(spec), news, ...(spec.owner === undefined ? [] : [' ', mention(spec.owner)])),
    actions(button('Review', 'review', candidate.id)),
  ]);
}

async function renderEscalation(
  { context: { calendar }, workspace }: SlackContext,
  { by, note, about, ...view }: MessageView & { kind: 'escalation' },
): Promise<Rendered> {
  const { source, candidate, reviewDue } = about;
  const card = view.card && (await workspace.permalink(view.card));
  return message(`${by} asks you to decide on ${nameOf(source.spec)}`, [
    rich(lines([bold(clip(by, 80)), ' asks you to decide on ', sourceLink(source.spec)]), quote(note)),
    rich(
      lines(
        reviewDue !== null && [bold('Decide by '), time(reviewDue, calendar)],
        card !== null && [link(card, 'Go to the card')],
      ),
    ),
    actions(button('Review', 'review', candidate.id, { style: 'primary' })),
  ]);
}
