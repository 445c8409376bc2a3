import type { FigureValue, Statement } from './figure.js';
import { fingerprint } from './fingerprint.js';
import type { LastCheck } from './standing.js';
import type { Instant } from './time.js';

/** A claim's `until` is compared as a value of this name, which no field can have. */
export const LAST_DAY = 'last day';

/** A figure that a change removed, and that a claim still states. */
export interface Outdated {
  /** The change on whose card it is shown, and the era of the source in which that came. */
  candidate: string;
  era: number;
  /** Those of the other changes that removed the same figure. */
  otherEras?: number[];
  was: FigureValue;
  now: string | null;
  /** The spots from which it went, where those are known. */
  at?: string[];
  /** The change left the figure in another place, or brought it there, so that we may mean that one. */
  elsewhere?: 'stayed' | 'came';
  /** It is from a text that was rejected as the wrong page, so that the partner moved nothing. */
  rejected?: true;
  /** It is from a version that the change on whose card it is shown has superseded. */
  superseded?: true;
  /** Its change is open, and the page has alternated, so that it may have the figure again. */
  alternates?: true;
  /** The name of the value that states it, or null for our page. */
  value: string | null;
  /** Our spelling of the figure, and the sentence or value that it stands in. */
  said: string;
  quote: string;
  /** False while its change awaits review. */
  decided: boolean;
}

/** A published value that differs from its field in the accepted text. */
export interface Mismatch {
  field: string;
  published: string;
  written: string;
  /** The accepted text no longer has the field. `written` is from the last one that had. */
  lost?: true;
  /** The change with whose end it began, if any. */
  candidate: string | null;
}

/** A place where, as a person said, a figure means something else. */
export type StillRight = Pick<Outdated, 'value' | 'said' | 'quote'>;

/** It holds for the changes of one era of the source, as long as they take the figure from no other spots than `at`. */
export interface Mark extends StillRight {
  era: number;
  at?: string[];
  /** It holds for these alone, since the page had several texts, and the figure may have been right by one of them. */
  changes?: string[];
}

export function markOf({ value, said, quote, at }: Outdated, era: number): Mark {
  return { value, said, quote, era, ...(at && { at }) };
}

/** How one claim stands with one of its sources. It is brought up to date whenever either of them moves. */
export interface Assessment {
  outdated: Outdated[];
  mismatches: Mismatch[];
  /** Since when there has been a mismatch, or an entry whose change is decided. */
  differsSince: Instant | null;
  /** The closed changes that still matter to the claim. */
  changes: string[];
  stillRight: Mark[];
  /** By change: the places that had one of its new figures before it came, as the accepted text had. They took nothing over. */
  saidBefore?: Record<string, string[]>;
  /** Likewise, those that had it as an outdated figure. They rest on the change once it is accepted, even if that is undone. */
  outdatedBefore?: Record<string, string[]>;
  /** The places, slots and figures that a change leaves alone: they were mended to its new figure, or a later change had no impact on them. */
  mended?: { change: string; place: string }[];
  /** The claim's own check, until the whole source is checked again. */
  check: LastCheck | null;
  /** The outstanding updates that this check ended for the claim, and whether those are all. */
  updatesDone: string[];
  updated: boolean;
}

export const UNASSESSED: Assessment = {
  outdated: [],
  mismatches: [],
  differsSince: null,
  changes: [],
  stillRight: [],
  check: null,
  updatesDone: [],
  updated: false,
};

/** The due time of a page that somebody waits for. */
export const AT_ONCE: Instant = 0;

/** A page of our own, which states one claim or many. */
export interface OurPage {
  url: string;
  dueAt: Instant;
  /** Of the latest text that could be read. */
  readAt: Instant | null;
  textHash: string | null;
  statements: Statement[];
  /** Why the latest load gave no text, and how many in a row gave none. */
  failure: string | null;
  failures: number;
}

export interface PageState extends Pick<OurPage, 'url' | 'readAt' | 'failure'> {
  /** It is to be read again at once, so its last text may be behind. */
  awaited: boolean;
}

/** A text that our page had at every load between two times. */
export interface OurText {
  url: string;
  textHash: string;
  firstSeenAt: Instant;
  lastSeenAt: Instant;
}

/** Under the number by which people refer to it. A text that comes back has the number that it had. */
export interface NumberedOurText extends OurText {
  number: number;
}

/** The same for two mentions of one figure in one place. */
export function placeKey({ value, said, quote }: StillRight): string {
  return JSON.stringify([value, said, quote]);
}

/** The same for all claims that share the page on which the entry stands, and all sources that make the same move. */
export function entryId(claim: { id: string; pageState: PageState | null }, entry: Outdated): string {
  const where = entry.value === null ? claim.pageState?.url : claim.id;
  return fingerprint([where, placeKey(entry), entry.now].join('\n')).slice(0, 16);
}
