import type { Message } from '../../core/outbox.js';
import { isDecision } from '../../core/records.js';
import { clip, nameOf } from '../../core/words.js';
import { candidateView, candidatesOnCard } from '../../flows/candidates.js';
import { actions, button, message, type Rendered } from '../blocks/layout.js';
import { bold, lines, link, mention, quote, rich, say, sourceLink, time } from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import { renderCard } from './card.js';
import { cardLink } from './fate.js';
import { renderNotices } from './notices.js';
import { renderSharedCard } from './shared-card.js';
import { renderSummary } from './summary.js';

/** A message as the present state has it, or null if there is nothing to say. */
export async function render(slack: SlackContext, queued: Message): Promise<Rendered | null> {
  const { context } = slack;
  const { topic } = queued;
  switch (topic.kind) {
    case 'card': {
      const [first, ...others] = await candidatesOnCard(context, queued.id);
      if (!first) return null;
      return others.length === 0 ? renderCard(slack, first) : renderSharedCard(slack, queued, [first, ...others]);
    }
    case 'returned':
    case 'joined':
      return renderAlert(slack, topic.kind, topic.candidate);
    case 'escalation':
      return renderEscalation(slack, topic.record);
    case 'notices':
      return renderNotices(slack, topic.notices);
    case 'summary': {
      const summary = await context.store.summaries.byId(topic.summary);
      return summary ? renderSummary(summary, context.calendar) : null;
    }
    case 'files':
    case 'heartbeat':
      return null;
  }
}

async function renderAlert(slack: SlackContext, kind: 'returned' | 'joined', candidate: string): Promise<Rendered> {
  const { source, subject } = await candidateView(slack.context, candidate);
  const { spec } = source;
  // An edit of the rule can bring a version back too.
  const returned =
    subject.key === null
      ? `${subject.review.alternates ? ' alternates' : ''}: a version that had gone is back, and awaits a decision again.`
      : ': our reviewed data no longer cites all that it did, so the card is open again.';
  const news = kind === 'returned' ? returned : ' has the same change, and is now on that card too.';
  return message(`${nameOf(spec)}${news}`, [
    say(sourceLink(spec), news, ...(spec.owner === undefined ? [] : [' ', mention(spec.owner)])),
    actions(button('Review', 'review', candidate)),
  ]);
}

async function renderEscalation(slack: SlackContext, seq: number): Promise<Rendered | null> {
  const { store, calendar } = slack.context;
  const record = await store.records.bySeq(seq);
  if (!record || !isDecision(record) || record.act.kind !== 'escalate') return null;
  const { source, candidate, reviewDue } = await candidateView(slack.context, record.act.candidate);
  const card = await cardLink(slack, candidate.id);
  return message(`${record.actor.name} asks you to decide on ${nameOf(source.spec)}`, [
    rich(
      lines([bold(clip(record.actor.name, 80)), ' asks you to decide on ', sourceLink(source.spec)]),
      quote(record.act.note),
    ),
    rich(
      lines(
        reviewDue !== null && [bold('Decide by '), time(reviewDue, calendar)],
        card !== null && [link(card, 'Go to the card')],
      ),
    ),
    actions(button('Review', 'review', candidate.id, { style: 'primary' })),
  ]);
}
