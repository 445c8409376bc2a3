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

/** How a version differs from the reference. `onlyOurs` says what of ours makes the whole difference, if anything. */
export interface Difference {
  signature: string;
  onlyOurs: 'rule' | 'reader' | null;
  /** When its partner's rule was edited, if that brought it and all that is still watched is as it was accepted. */
  partnerEdit?: Instant | undefined;
}

export function groupOf({ reference }: Review, difference: Difference | null, run: number): Group | null {
  // Only within a run: whoever adds a page is waiting for its card.
  if (reference === null) return { name: `first:${run}`, room: FIRST_VERSIONS_A_CARD };
  if (!difference) return null;
  if (difference.partnerEdit !== undefined) return { name: `partner:${difference.partnerEdit}`, room: MOST_ON_A_CARD };
  // An edit has its sources loaded at once, but an upgrade reaches them one by one, as they fall due.
  if (difference.onlyOurs === 'rule') return { name: `rule:${run}`, room: MOST_ON_A_CARD };
  if (difference.onlyOurs === 'reader') return { name: 'reader', room: MOST_ON_A_CARD, lingers: 7 * DAY };
  return { name: `diff:${difference.signature}`, room: MOST_ON_A_CARD };
}

export function isReaderGroup(name: string | null | undefined): boolean {
  return name?.startsWith('reader:') ?? false;
}

/** Whether its members differ only by our rule or our reader. */
export function isRuleGroup(name: string | null): boolean {
  return isReaderGroup(name) || (name?.startsWith('rule:') ?? false);
}

export function isPartnerGroup(name: string | null): boolean {
  return name?.startsWith('partner:') ?? false;
}
