import { DAY, type Instant } from '../time.js';
import type { Review } from './state.js';

/** Candidates with the same name share a card, as long as it has room. */
export interface Group {
  name: string;
  room: number;
  /** For how long the card takes members even while none of them is open. */
  lingers?: number;
}

/** As many as one message can show, each with its opening lines. */
const FIRST_VERSIONS_A_CARD = 20;
const MOST_ON_A_CARD = 1000;

/** `documents`: one that failed before was read. */
const OUR_CAUSES = ['rule', 'reader', 'documents'] as const;
export type OurCause = (typeof OUR_CAUSES)[number];

/** How a version differs from the reference. `onlyOurs` says what of ours makes the whole difference, if anything. */
export interface Difference {
  signature: string;
  onlyOurs: OurCause | null;
  /** When its partner's rule was edited, if that brought it and all that is still watched is as it was accepted. */
  partnerEdit?: Instant | undefined;
}

export function groupOf({ reference }: Review, difference: Difference | null, run: number): Group | null {
  // Only within a run: whoever adds a page is waiting for its card.
  if (reference === null) return { name: `first:${run}`, room: FIRST_VERSIONS_A_CARD };
  if (!difference) return null;
  if (difference.partnerEdit !== undefined) return { name: `partner:${difference.partnerEdit}`, room: MOST_ON_A_CARD };
  // An edit has its sources loaded at once, but an upgrade reaches them one by one, as they fall due.
  if (difference.onlyOurs === 'reader') return { name: 'reader', room: MOST_ON_A_CARD, lingers: 7 * DAY };
  if (difference.onlyOurs) return { name: `${difference.onlyOurs}:${run}`, room: MOST_ON_A_CARD };
  return { name: `diff:${difference.signature}`, room: MOST_ON_A_CARD };
}

/** What of ours makes the whole difference for its members, if anything. */
export function causeOfGroup(name: string | null | undefined): OurCause | undefined {
  return OUR_CAUSES.find((cause) => name?.startsWith(`${cause}:`));
}

export function isPartnerGroup(name: string | null): boolean {
  return name?.startsWith('partner:') ?? false;
}
