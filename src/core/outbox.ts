import type { Lapse } from './standing.js';
import type { Instant } from './time.js';

/** What a message is about. Its words are chosen when it is sent, from the state at that time. */
export type Topic =
  /** The candidates that name this message as theirs. */
  | { kind: 'card' }
  /** In a card's thread: the diff and both texts. */
  | { kind: 'files'; candidate: string }
  /** In a card's thread, and shown in the channel: the page alternates. */
  | { kind: 'returned'; candidate: string }
  /** Likewise: a page that kept changing has come to rest. */
  | { kind: 'lasted'; candidate: string }
  /** In a shared card's thread: another source has joined it. */
  | { kind: 'joined'; candidate: string; broadcast?: boolean }
  /** In a card's thread, and shown in the channel: the page went back after we had followed its change, or an edit of the source did that. */
  | { kind: 'taken_back'; candidate: string; byEdit?: true }
  | { kind: 'claim_lapses'; lapses: ClaimLapse[] }
  | { kind: 'escalation'; record: number }
  /** Asks a second person whether one approval is to be enough. */
  | { kind: 'lowering'; id: string; by: string; sources: string[] }
  | { kind: 'notices'; notices: number[] }
  /** `from`: the first of the unsent summaries that it stands for. `overtaken`: a later one stands for it. */
  | { kind: 'summary'; summary: number; from?: number; overtaken?: boolean }
  | Offline
  | { kind: 'event'; event: number }
  | { kind: 'heartbeat' };

/** A time in which this machine reached no site. */
export interface Offline {
  kind: 'offline';
  since: Instant;
  until: Instant | null;
}

/** A lapse that is a claim's own, such as the end of its last day. */
export interface ClaimLapse extends Lapse {
  claim: string;
  /** For when the claim has been removed. */
  name?: string;
  isWarning: boolean;
}

export type Medium = 'slack' | 'mail' | 'heartbeat' | 'webhook';

/** Where a message stands in Slack. */
export interface Posted {
  channel: string;
  ts: string;
}

export interface Message {
  id: number;
  /** Unique and stable, so that a doubtful send can be recognised in the channel. */
  key: string;
  medium: Medium;
  /** A Slack channel or user; null for the medium's default. */
  recipient: string | null;
  topic: Topic;
  /** The message in whose thread this one belongs. */
  parent: number | null;
  /** Candidates of the same group share this card. */
  group: string | null;
  createdAt: Instant;
  /** Counts up with each redraw that is wanted. The message is pending while `delivered` is behind it. */
  wanted: number;
  delivered: number;
  pendingSince: Instant;
  notBefore: Instant;
  /** Set before a send and cleared by a definite answer. While it is set, the send may have happened. */
  doubt: { since: Instant; files: string[] } | null;
  attempts: number;
  error: string | null;
  posted: Posted | null;
  /** A hash of what the posted copy says, if that is known. A redraw that would say the same is not sent. */
  shown: string | null;
  /** Its matter has ended, so it no longer follows the standing of its sources. */
  settled: boolean;
  /** When the clock alone may make it untrue. */
  redrawAt: Instant | null;
}

/** What became of one attempt to deliver a message. */
export type DeliveryResult =
  /** `adopted`: an earlier attempt turned out to have arrived. `remark`: what had to be left out for good. */
  | { result: 'delivered'; posted?: Posted; shown?: string; adopted?: boolean; remark?: string }
  /** The copy that was posted is gone, or out of our reach for good, so the message must be posted anew. */
  | { result: 'lost' }
  /** `doubtful`: it may have arrived all the same. `holds`: what else need not be tried before `afterMs`. */
  | { result: 'later'; error: string; doubtful: boolean; holds: 'message' | 'recipient' | 'medium'; afterMs?: number };

/** What waits for one recipient. */
export interface Backlog {
  medium: Medium;
  recipient: string | null;
  messages: number;
  /** Since when the oldest has been waiting. */
  since: Instant;
  error: string | null;
}
