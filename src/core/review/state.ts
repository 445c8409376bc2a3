import type { Instant } from '../time.js';
import type { Approval } from './approval.js';

type CandidateStatus =
  | 'open'
  | 'superseded'
  /** The page went back to the reference, a rule edit made it equal, or the reviewed CSV came to cite the key. */
  | 'reverted'
  | 'accepted'
  /** Rejected as a wrong page. A disputed candidate stays open. */
  | 'rejected'
  /** The acceptance that it was compared with was undone. */
  | 'ended';

/** A version that differs from one particular reference. */
export interface Candidate {
  id: string;
  subject: string;
  era: number;
  version: string;
  reference: string | null;
  status: CandidateStatus;
  seenAt: Instant;
  closedAt: Instant | null;
  /** The version that it superseded. */
  previous: string | null;
  /** The id of the candidate that superseded it. */
  successor: string | null;
  /** The revision whose new rule closed it: the text then equalled the reference, or was another. */
  closedByRevision: number | null;
  ruleOnly: boolean;
  /** It came back by itself, and not with an edit of the rule. */
  hasReturned: boolean;
  /** How many people must accept it, if more than one had to when it opened. */
  approvals?: number | null | undefined;
}

/** Where the review of one subject stands. A subject is a source, or one key of an index. */
export interface Review {
  subject: string;
  reference: string | null;
  /** The record that set the reference, or 0. Candidates of different eras have nothing to do with each other. */
  era: number;
  variants: string[];
  wrongPages: string[];
  observed: Omit<Sighting, 'ruleOnly'> | null;
  open: Candidate | null;
  /** When the review clock started. It runs exactly while a candidate is open. */
  clock: Instant | null;
  alternates: boolean;
  /** How many new versions in a row superseded the open candidate, under one rule. */
  supersessions: number;
  /** How many candidates in short succession were reverted with no decision between, and when the last. */
  reverts?: { count: number; at: Instant } | undefined;
  /** The open candidate took its card over in silence, and nobody has been alerted to it since. */
  unannounced?: boolean;
  /** Somebody found our data to match while a change was open. If the page goes back, it may match no more. */
  checkedWhileOpen?: true | undefined;
  approval?: Approval | undefined;
  followUp: { since: Instant; candidate: string } | null;
  /** The decision that Undo would take back. */
  undoable: { seq: number; candidate: string } | null;
  /** The latest decision or check, or 0. */
  lastRecord: number;
}

/** A readable load, as far as review cares. */
export interface Sighting {
  version: string;
  at: Instant;
  revision: number;
  ruleOnly?: boolean;
  /** Needs no review: a key that the team's CSV cites, or an index, whose keys are reviewed in its place. */
  exempt?: boolean;
}

export type Announcement =
  | { kind: 'new_card'; candidate: Candidate }
  /** The page keeps changing, so the candidate takes the open card over in silence. */
  | { kind: 'same_card'; candidate: Candidate; from: Candidate }
  | { kind: 'returned'; candidate: Candidate }
  /** A version that came in silence has stayed. */
  | { kind: 'lasted'; candidate: Candidate };

/** The result of one event. */
export interface Step {
  review: Review;
  /** Every candidate that the event created or altered, in its new state. */
  touched: Candidate[];
  /** Those of them that a rebuild only went over: they, and the versions that followed them, had ended like that before. */
  unmoved?: string[];
  announcements: Announcement[];
}

export function newReview(subject: string): Review {
  return {
    subject,
    reference: null,
    era: 0,
    variants: [],
    wrongPages: [],
    observed: null,
    open: null,
    clock: null,
    alternates: false,
    supersessions: 0,
    followUp: null,
    undoable: null,
    lastRecord: 0,
  };
}

export function candidateId({ subject, era }: Review, version: string): string {
  return `${subject}.${era}.${version.slice(0, 32)}`;
}

export function isOfEra(candidate: string, review: Review): boolean {
  return candidate.startsWith(candidateId(review, ''));
}

export function isAccepted(review: Review, version: string): boolean {
  return version === review.reference || review.variants.includes(version);
}

/** From this supersession in a row on, the open card is redrawn instead of a new one being posted. */
export const RESTLESS_FROM = 3;

export function keepsChanging({ supersessions }: Pick<Review, 'supersessions'>): boolean {
  return supersessions >= RESTLESS_FROM;
}

export function quietly(review: Review, ...touched: Candidate[]): Step {
  return { review, touched, announcements: [] };
}

/** Closed by an undo or as a wrong page, which may have made another candidate the open one. */
export function isSetAside({ status }: Candidate): boolean {
  return status === 'ended' || status === 'rejected';
}

/** A candidate that the step opens for the first time gets the number of approvals that holds now, and keeps it. */
export function withApprovals(step: Step, before: Review, approvals: number): Step {
  const { open } = step.review;
  if (approvals === 1 || !open || open.id === before.open?.id || open.approvals !== undefined) return step;
  const counted = { ...open, approvals };
  const touched = step.touched.map((candidate) => (candidate.id === open.id ? counted : candidate));
  return { ...step, review: { ...step.review, open: counted }, touched };
}

/** A key of an index, a first version, a difference that only the rule makes, or a change. */
export type Nature = 'key' | 'first' | 'rule' | 'change';

export function natureOf(
  { reference, ruleOnly }: Pick<Candidate, 'reference' | 'ruleOnly'>,
  key: string | null,
): Nature {
  if (key !== null) return 'key';
  if (reference === null) return 'first';
  return ruleOnly ? 'rule' : 'change';
}

/** Whether the review in which something was done has ended, and another has begun since. */
export function isFromEarlierReview({ at }: { at: Instant }, { clock }: Review): boolean {
  return clock !== null && at < clock;
}

/** A candidate, and those of its subject that took its place in turn. */
export function lineFrom(id: string, ofSubject: Candidate[]): string[] {
  const successors = new Map(ofSubject.map((one) => [one.id, one.successor]));
  const line = new Set([id]);
  for (const member of line) {
    // After an undo, a successor may be one that was never stored.
    const next = successors.get(member);
    if (next && successors.has(next)) line.add(next);
  }
  return [...line];
}
