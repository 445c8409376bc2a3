import type { StoredEvent } from '../../core/events.js';
import { distinct } from '../../core/lists.js';
import type { Message, Offline, Posted } from '../../core/outbox.js';
import { inForce } from '../../core/records.js';
import { isSetAside } from '../../core/review/state.js';
import type { Source } from '../../core/stored.js';
import type { Summary } from '../../core/summary.js';
import { earliest } from '../../core/time.js';
import type { Context } from '../context.js';
import { candidatesOnCard, type CandidateView, latestInLine } from './candidates.js';
import { cardTexts, type CardTexts, cardView, type CardView, postedCardOf } from './card.js';
import { claimLapseView, type ClaimLapseView, takenBackView, type TakenBackView } from './claim-messages.js';
import { type NoticeView, noticeViews } from './notices.js';
import { type Outlook, turningPointsOf } from './outlook.js';
import { sharedCardView, type SharedCardView } from './shared-card.js';

/** All that a message says, as the state has it now. Rendering needs nothing else. */
export type MessageView =
  | { kind: 'card'; card: CardView }
  | { kind: 'shared_card'; card: SharedCardView }
  | { kind: 'files'; texts: CardTexts }
  | { kind: 'returned' | 'lasted' | 'joined'; named: string; about: CandidateView }
  | {
      kind: 'escalation';
      named: string;
      by: string;
      /** Whom the recipient stands in for. */
      insteadOf: string | null;
      note: string;
      withdrawn: 'undone' | 'replaced' | null;
      about: CandidateView;
      card: Posted | null;
    }
  | { kind: 'taken_back'; change: TakenBackView }
  | { kind: 'claim_lapses'; claims: ClaimLapseView }
  | { kind: 'notices'; notices: NoticeView[] }
  | { kind: 'lowering'; id: string; by: string; sources: Source[] }
  | Offline
  | { kind: 'event'; event: StoredEvent }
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
    case 'lasted':
    case 'joined':
      return { kind: topic.kind, named: topic.candidate, about: await latestInLine(context, topic.candidate) };
    case 'escalation': {
      const record = await store.records.bySeq(topic.record);
      if (record?.act.kind !== 'escalate') return null;
      const { note, candidate, to } = record.act;
      const about = await latestInLine(context, candidate);
      const asked = inForce(await store.records.onCandidates([candidate])).filter(({ act }) => act.kind === 'escalate');
      const withdrawn = !asked.some(({ seq }) => seq === record.seq)
        ? 'undone'
        : asked.at(-1)?.seq === record.seq
          ? null
          : 'replaced';
      const card = await postedCardOf(context, about.candidate.id);
      return {
        kind: 'escalation',
        named: candidate,
        by: record.actor.name,
        insteadOf: to === message.recipient ? null : to,
        note,
        withdrawn,
        about,
        card,
      };
    }
    case 'taken_back':
      return { kind: topic.kind, change: await takenBackView(context, topic.candidate) };
    case 'claim_lapses':
      return { kind: topic.kind, claims: await claimLapseView(context, topic.lapses) };
    case 'lowering':
      return { ...topic, sources: await store.sources.byIds(topic.sources) };
    case 'notices':
      return { kind: 'notices', notices: await noticeViews(context, topic.notices) };
    case 'summary': {
      const summary = topic.overtaken ? null : await store.summaries.byId(topic.summary);
      return summary ? { kind: 'summary', summary } : null;
    }
    case 'offline':
      return topic;
    case 'event': {
      const event = await store.events.byId(topic.event);
      return event ? { kind: 'event', event } : null;
    }
    case 'heartbeat':
      return null;
  }
}

/** Whether a message that nobody has seen yet is no longer worth posting. A card always is. */
export function isMoot(view: MessageView): boolean {
  if (view.kind === 'notices') return view.notices.every(({ ending }) => ending !== null);
  if (view.kind === 'lowering') return view.sources.every(({ lowering }) => lowering?.id !== view.id);
  if (view.kind === 'taken_back') return !view.change.updateNeeded;
  if (view.kind === 'claim_lapses') return view.claims.lapses.every(({ holds }) => !holds);
  return 'about' in view && (!view.about.decidable || (view.kind === 'escalation' && view.withdrawn === 'undone'));
}

/** What it takes for a message that has just been drawn to stay true. */
export function followingOf(view: MessageView | null): Pick<Message, 'settled' | 'redrawAt'> {
  // What a claim says, like a number of approvals, can be changed back at any time, so these never come to rest.
  if (view?.kind === 'taken_back' || view?.kind === 'lowering') return { settled: false, redrawAt: null };
  if (view?.kind === 'claim_lapses') {
    const { lapses, now } = view.claims;
    return { settled: false, redrawAt: earliest(lapses.map(({ at }) => (at > now ? at : null))) };
  }
  const { outlooks, candidates } = dependenciesOf(view);
  const now = outlooks[0]?.now ?? Infinity;
  const deadlines = distinct(candidates.flatMap(({ reviewDue, updateDue }) => [reviewDue, updateDue]));
  const times = [...outlooks.flatMap(turningPointsOf), ...deadlines.filter((due) => due > now)];
  // Alerts follow a line of candidates, and a card that was set aside leads to whichever is open.
  const follows = (view !== null && 'about' in view) || candidates.some(({ candidate }) => isSetAside(candidate));
  return { settled: outlooks.length === 0 && !follows, redrawAt: earliest(times) };
}

function dependenciesOf(view: MessageView | null): { outlooks: Outlook[]; candidates: CandidateView[] } {
  if (view?.kind === 'card') return { outlooks: distinct([view.card.outlook]), candidates: [view.card] };
  if (view?.kind === 'shared_card') return { outlooks: view.card.outlooks, candidates: view.card.all };
  const open = view?.kind === 'notices' ? view.notices.filter(({ ending }) => ending === null) : [];
  return { outlooks: open.map(({ outlook }) => outlook), candidates: [] };
}

export function isKnownMessage({ store }: Context, key: string): Promise<boolean> {
  return store.outbox.hasKey(key);
}
