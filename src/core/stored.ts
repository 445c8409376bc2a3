import type { Declared } from './declared.js';
import type { LinkedDocument, ReadDocument } from './documents.js';
import type { Format } from './format.js';
import type { FieldReading, Places, Raw, Receipt } from './reading.js';
import type { Actor } from './records.js';
import { NEEDS_BROWSER } from './rendering.js';
import type { Lowering } from './review/approval.js';
import type { Review } from './review/state.js';
import type { Rule } from './rule.js';
import type { Facts } from './standing.js';
import type { Instant } from './time.js';
import { type Warning, withoutDismissed } from './warning.js';

/** The latest readable response: what a 304, or the same bytes again, stand for. */
export interface LastResponse extends Receipt {
  version: string;
  format?: Format;
  fields: Record<string, FieldReading>;
  warnings?: Warning[];
  /** The page's links, if the rule follows any. */
  documents?: LinkedDocument[];
  revision: number;
  reader: number;
  /** For an index, the hash of the team's CSV at the time. With another CSV, the same response means something else. */
  reviewedHash: string | null;
  /** Whether it was read in the browser. */
  rendered?: boolean;
  /** When a request last went without validators. */
  fullLoadAt: Instant;
}

export interface Source extends Facts {
  id: string;
  /** What it sets itself; `spec` adds what it inherits. Null in data of 0.1.0. */
  declared: Declared | null;
  /** While it waits, `spec` has two approvals, whatever is declared. */
  lowering: Lowering | null;
  /** Who stands in for its owner just now. */
  deputy: string | null;
  revision: number;
  host: string;
  createdAt: Instant;
  removedAt: Instant | null;
  /** On hold, none of its copies is ever evicted. */
  held: boolean;
  /** Null while it is not loaded: paused, manual or removed. */
  dueAt: Instant | null;
  scheduledAt: Instant;
  /** The run that is loading it, and until when that may take. */
  leaseRun: number | null;
  leaseUntil: Instant | null;
  response: LastResponse | null;
  /** The `warningKey` of each that somebody dismissed at this address. */
  dismissedWarnings: string[] | null;
  /** Whether a browser was found to show more than its plain load. Ends when it gets one, or another address. */
  needsBrowser: boolean;
  /** The divergences that were reported and still hold. */
  divergences: string[];
  /** `firstLapse` of its facts, kept so that the database can sort and filter by it. */
  lapsesAt: Instant;
  /** The lapse time of which people were last warned. */
  warnedOf: Instant | null;
  lapseNoticed: boolean;
}

/** What the source cannot see. A reading under an earlier rule says nothing of that. */
export function warningsOf({ response, revision, removedAt, needsBrowser, dismissedWarnings }: Source): Warning[] {
  if (removedAt !== null) return [];
  const read = (response?.revision === revision && response.warnings) || [];
  return withoutDismissed(needsBrowser ? [NEEDS_BROWSER, ...read] : read, dismissedWarnings);
}

export interface Revision {
  source: string;
  revision: number;
  at: Instant;
  actor: Actor;
  url: string;
  language: string | null;
  rule: Rule;
  /** The partner, if it was an edit of that. */
  partner: string | null;
}

export interface Subject {
  id: string;
  source: string;
  /** Null for the source itself. */
  key: string | null;
  context: string | null;
  createdAt: Instant;
  review: Review;
}

/** A text of one source, and the responses that first gave it. */
export interface Version extends Pick<Raw, 'contentType' | 'url'> {
  source: string;
  fingerprint: string;
  /** Both are null once the copy was evicted. */
  textHash: string | null;
  bodyHash: string | null;
  /** The parts after the page. Their responses are kept for as long as the text is. */
  documents: ReadDocument[];
  /** Whether the body is the document that a browser showed, and not what the server sent. */
  rendered: boolean;
  /** A JPEG. Null too where none was taken. */
  screenshotHash: string | null;
  title: string | null;
  characters: number;
  fields: Record<string, FieldReading>;
  /** Null if the format has none, or the copy was evicted. */
  places: Places | null;
  /** The latest revision and reader under which it was seen. */
  revision: number;
  reader: number;
  firstSeenAt: Instant;
  /** Not kept up while it is the observed version, whose time the review has. */
  lastSeenAt: Instant;
}

/** A reply in a card's thread, or its edit or deletion. */
export interface Reply {
  source: string;
  candidate: string;
  /** Slack's ids of the reply, and of this event about it. */
  ts: string;
  eventTs: string;
  event: 'said' | 'edited' | 'deleted';
  at: Instant;
  actor: Actor;
  text: string;
}

/** Whether a version awaits a decision, and the last load showed another. */
export function showedAnother({ key, review: { open, observed } }: Pick<Subject, 'key' | 'review'>): boolean {
  return key === null && open !== null && observed?.version !== open.version;
}
