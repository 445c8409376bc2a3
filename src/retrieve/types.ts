import type { Failure } from '../core/outcome.js';
import type { Raw, Reading, Refresh, Unreadable } from '../core/reading.js';
import type { Rule } from '../core/rule.js';
import type { SourceSpec } from '../core/source.js';
import type { Receipt } from '../core/stored.js';
import type { Instant } from '../core/time.js';
import type { Fetcher, FetchRequest, Hop } from '../fetch/types.js';

/** Turns bytes into text: for the bot in worker threads and under limits, for the library in the caller's thread. */
export interface Reader {
  read(raw: Raw, rule: Rule, language?: string): Promise<Reading>;
  recogniseChallenge(raw: Raw): Promise<Unreadable | null>;
  refreshesOf(raw: Raw): Promise<Refresh[]>;
}

export interface Tools {
  fetcher: Pick<Fetcher, 'fetch'>;
  reader: Reader;
}

export type Target = Pick<SourceSpec, 'url' | 'language' | 'rule'>;

export interface Options extends Pick<FetchRequest, 'signal' | 'robotsNotBefore'> {
  /** The last response under this rule and reader. If it comes again, it is not read again. */
  previous?: Receipt | undefined;
}

/** One response of a source. */
export interface Part {
  raw: Raw;
  receipt: Receipt;
}

/** The responses came and were read, which need not have given a text. */
export interface Retrieved {
  kind: 'read';
  reading: Reading;
  page: Part;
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

/** Only with `previous`: a 304, or the same bytes. */
export interface Same {
  kind: 'same';
  page: Receipt;
}

export type Retrieval<Also = never> = { hops: Hop[] } & (Retrieved | Failed | Unfinished | Also);
