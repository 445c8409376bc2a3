import type { Browser, Rendered } from '../browser/types.js';
import type { LinkedDocument } from '../core/documents.js';
import type { Failure } from '../core/outcome.js';
import type { Raw, Reading, Receipt, Refresh, Unreadable } from '../core/reading.js';
import type { Rule } from '../core/rule.js';
import type { SourceSpec } from '../core/source.js';
import type { Clock, Instant } from '../core/time.js';
import type { Fetcher, FetchRequest, Hop } from '../fetch/types.js';

/** Turns bytes into text: for the bot in worker threads and under limits, for the library in the caller's thread. */
export interface Reader {
  read(raw: Raw, rule: Rule, language?: string): Promise<Reading>;
  recogniseChallenge(raw: Raw): Promise<Unreadable | null>;
  refreshesOf(raw: Raw): Promise<Refresh[]>;
}

export interface Tools {
  fetcher: Pick<Fetcher, 'fetch'>;
  browser: Pick<Browser, 'render'>;
  reader: Reader;
  clock: Clock;
}

export type Target = Pick<SourceSpec, 'url' | 'language' | 'rule'>;

export interface Options extends Pick<FetchRequest, 'signal' | 'robotsNotBefore'> {
  /** The last response under this rule and reader. If it comes again, it is not read again. */
  previous?: Receipt | undefined;
  /** The last load's documents, under whichever rule. */
  earlier?: Earlier | undefined;
  /** Responses that are read in place of asking for them. */
  atHand?: Responses | undefined;
  /** Those with which a run's sources share their documents. */
  documentTools?: Tools | undefined;
  /** How long to wait, in all, for hosts that want a pause before a document. */
  patienceMs?: number | undefined;
}

export interface Earlier {
  documents: LinkedDocument[];
  /** The rest goes to the archive, so it is called only when needed. */
  page(): Promise<Raw>;
  /** If the accepted text has a document under this address: that document, as it was last read. */
  lastRead(address: string): Promise<LinkedDocument | undefined>;
  /** By their hash. */
  texts(): Promise<Map<string, string>>;
}

export interface Responses {
  page: Raw;
  /** By their link's address. */
  documents: Map<string, Raw>;
}

/** One response of a source. */
export interface Part {
  raw: Raw;
  receipt: Receipt;
  /** Where `raw` has just been rendered: what the server sent, and the way to a screenshot. */
  served?: Raw;
  screenshot?: Rendered['screenshot'];
}

/** The responses came and were read, which need not have given a text. */
export interface Retrieved {
  kind: 'read';
  /** Of all parts together. */
  reading: Reading;
  page: Part;
  documents: LinkedDocument[];
  /** Those of the documents that came with a body, by their link's address. */
  responses: Map<string, Raw>;
}

export interface Failed {
  kind: 'failure';
  failure: Failure;
  /** What came in place of the source, as far as it could be read. */
  text: string;
  retryAt: Instant | null;
}

/** The host asks us to wait until then, or the signal aborted. Nothing is known of the source. */
export interface Unfinished {
  kind: 'unfinished';
  until: Instant | null;
}

/** Only with `previous`: every part answered 304, or gave the same bytes, or failed. */
export interface Same {
  kind: 'same';
  page: Receipt;
  documents: LinkedDocument[];
}

export type Retrieval<Also = never> = { hops: Hop[] } & (Retrieved | Failed | Unfinished | Also);
