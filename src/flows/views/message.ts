import type { Message, Posted } from '../../core/outbox.js';
import type { Summary } from '../../core/summary.js';
import type { Context } from '../context.js';
import { candidatesOnCard, candidateView, type CandidateView } from './candidates.js';
import { cardTexts, type CardTexts, cardView, type CardView, postedCardOf } from './card.js';
import { type NoticeView, noticeViews } from './notices.js';
import { sharedCardView, type SharedCardView } from './shared-card.js';

/** All that a message says, as the state has it now. Rendering needs nothing else. */
export type MessageView =
  | { kind: 'card'; card: CardView }
  | { kind: 'shared_card'; card: SharedCardView }
  | { kind: 'files'; texts: CardTexts }
  | { kind: 'returned' | 'joined'; about: CandidateView }
  | { kind: 'escalation'; by: string; note: string; about: CandidateView; card: Posted | null }
  | { kind: 'notices'; notices: NoticeView[] }
  | { kind: 'summary'; summary: Summary };

/** Null if there is nothing to say. */
export async function messageView(context: Context, message: Message): Promise<MessageView | null> {
  const { store } = context;
  const { topic } = message;
  switch (topic.kind) {
    case 'card': {
      const [first, ...others] = await candidatesOnCard(context, message.id);
      if (!first) return null;
      return others.length === 0
        ? { kind: 'card', card: await cardView(context, first) }
        : { kind: 'shared_card', card: await sharedCardView(context, message, [first, ...others]) };
    }
    case 'files': {
      const texts = await cardTexts(context, topic.candidate);
      return texts && { kind: 'files', texts };
    }
    case 'returned':
    case 'joined':
      return { kind: topic.kind, about: await candidateView(context, topic.candidate) };
    case 'escalation': {
      const record = await store.records.bySeq(topic.record);
      if (record?.act.kind !== 'escalate') return null;
      const { note, candidate } = record.act;
      const [about, card] = [await candidateView(context, candidate), await postedCardOf(context, candidate)];
      return { kind: 'escalation', by: record.actor.name, note, about, card };
    }
    case 'notices':
      return { kind: 'notices', notices: await noticeViews(context, topic.notices) };
    case 'summary': {
      const summary = await store.summaries.byId(topic.summary);
      return summary ? { kind: 'summary', summary } : null;
    }
    case 'heartbeat':
      return null;
  }
}
