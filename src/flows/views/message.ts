import type { StoredEvent } from '../../core/events.js';
import type { Message, Offline, Posted } from '../../core/outbox.js';
import { type ChainRecord, inForce, isEscalation } from '../../core/records.js';
import { isFromEarlierReview } from '../../core/review/state.js';
import type { Source } from '../../core/stored.js';
import type { Summary } from '../../core/summary.js';
import type { Instant } from '../../core/time.js';
import type { Context } from '../context.js';
import { candidatesOnCard, type CandidateView, latestInLine, lineOf } from './candidates.js';
import { cardTexts, type CardTexts, cardView, type CardView, postedCardOf } from './card.js';
import { claimLapseView, type ClaimLapseView, takenBackView, type TakenBackView } from './claim-messages.js';
import { type NoticeView, noticeViews } from './notices.js';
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
      withdrawn: Withdrawal | null;
      /** The recipient has since given the first of two approvals, so that the rest is somebody else's. */
      hasApproved: boolean;
      about: CandidateView;
      card: Posted | null;
      now: Instant;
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
      const records = await store.records.onCandidates(await lineOf(context, candidate));
      const withdrawn = withdrawalOf(record, inForce(records).filter(isEscalation), about);
      const card = await postedCardOf(context, about.candidate.id);
      const { approval } = about.subject.review;
      const approver = approval && approval.seq > record.seq ? approval.actor : undefined;
      return {
        kind: 'escalation',
        named: candidate,
        by: record.actor.name,
        insteadOf: to === message.recipient ? null : to,
        note,
        withdrawn,
        hasApproved: approver?.via === 'slack' && approver.user === message.recipient,
        about,
        card,
        now: context.clock.now(),
      };
    }
    case 'taken_back':
      return { kind: topic.kind, change: await takenBackView(context, topic) };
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

/** `gone`: the review that it belonged to ended, and another has begun since. */
export type Withdrawal = 'undone' | 'replaced' | 'gone';

function withdrawalOf(record: ChainRecord, asked: ChainRecord[], about: CandidateView): Withdrawal | null {
  if (!asked.some((one) => one.seq === record.seq)) return 'undone';
  if (asked.at(-1)?.seq !== record.seq) return 'replaced';
  return about.decidable && isFromEarlierReview(record, about.subject.review) ? 'gone' : null;
}

export function isKnownMessage({ store }: Context, key: string): Promise<boolean> {
  return store.outbox.hasKey(key);
}
