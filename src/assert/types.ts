import type { FailureReason } from '../core/outcome.js';
import type { Item } from '../core/reading.js';
import type { RuleInput } from '../core/rule.js';
import type { Network } from '../fetch/network.js';

/** What comparing a source with an expected hash has shown. */
export interface HashFinding {
  /**
   * `unreadable`: the rule found nothing to hash, or a guard broke.
   * `incomparable`: the expected hash is a SHA-1 of zavod's that cannot be worked out here.
   */
  result: 'match' | 'mismatch' | 'unreadable' | 'incomparable';
  /** The file or address. */
  source: string;
  expected: string;
  /** By the algorithm of `expected`, where that is possible. */
  actual: string | null;
  /** A unified diff from the reviewed text, if one was given. */
  diff: string | null;
  /** A few sentences on all this. */
  message: string;
}

/** A key of an index that nobody has reviewed. */
export interface SentinelFinding extends Item {
  result: 'unreviewed';
  source: string;
  message: string;
}

/** A key that a file of assertions acknowledges, and that its index no longer lists. It fails nothing. */
export interface GoneFinding {
  result: 'gone';
  source: string;
  key: string;
  message: string;
}

/** A source that could not be had, where that must not end the run. */
export interface FailedFinding {
  result: 'failed';
  source: string;
  /** Null for a local file. */
  reason: FailureReason | null;
  message: string;
}

export type Finding = HashFinding | SentinelFinding | GoneFinding | FailedFinding;

export interface Logger {
  /** The text holds the finding, its diff and the runbook, and is safe to print to a terminal or a CI log. */
  warn(text: string): void;
}

export interface ReportOptions {
  /** Default: `console`. */
  logger?: Logger;
  /** Throw an `AssertionFailure` instead of warning. */
  throwOnMismatch?: boolean;
  /** What to do when the assertion fails. Printed with the warning. */
  runbook?: string;
}

export interface HashOptions extends ReportOptions {
  /** The text as it was when it was reviewed, so that a warning can show what has changed. */
  reviewedText?: string;
}

export interface FetchOptions {
  /** Reads the page as Chromium shows it. A script or data of its own host that fails is a `SourceError`. */
  render?: boolean | undefined;
  /** Chromium's path or address. By default, `SMALLPRINT_BROWSER` or the one on the `PATH`. */
  browser?: string | undefined;
  /** Sent as Accept-Language. */
  language?: string;
  /** Further exact hosts that redirects and followed links may lead to. */
  hosts?: string | string[];
  /** Default: 30 seconds. */
  timeoutMs?: number;
  /** Default: 20 MiB. */
  maxBodyBytes?: number;
  /** The pause between two requests to one host. Default: one second. */
  hostGapMs?: number;
  /** For tests: another resolver, port and certificate authority. */
  network?: Network;
}

/** One selector or pattern, or several. */
type Entries = string | string[];

/** The keys of a rule that all kinds of markup share. */
interface Narrowing {
  select?: Entries;
  remove?: Entries;
  dropLines?: Entries;
  masks?: Entries;
  anchors?: Entries;
  expect?: (string | { select: string; min?: number; max?: number; oneOf?: Entries })[];
}

export interface DomOptions
  extends HashOptions, Narrowing, Pick<RuleInput, 'from' | 'to' | 'order' | 'links' | 'minLength'> {
  keepLines?: Entries;
  /** Hash what a person would read, rather than the markup. */
  textOnly?: boolean;
  /** For an address, with `textOnly`: `documents`, or selectors of links whose targets are hashed with the page. */
  follow?: Entries;
  /** Addresses of documents to leave out. */
  unfollow?: Entries;
  /** In place of `select`, as zavod takes it: the first match of a path below the root, such as `.//main`. */
  path?: string;
}

export interface SentinelOptions extends ReportOptions, FetchOptions, Narrowing {
  /** A selector, or for JSON a path that starts with `$`. */
  items: string;
  /** Relative to an item: `a@href`, `@id`, `td:nth-child(2)`, `date`. */
  key: Entries;
  context?: Entries;
  /** Keys that were looked at and have no impact on the data. A key of several parts is a list, or has ` | `. */
  acknowledged?: (string | string[])[];
  /** The path of a CSV file, and the column of it that cites keys. */
  reviewed?: { csv: string; column: string };
}

/** An index that the caller has fetched. */
export interface Content {
  body: string | Uint8Array;
  contentType?: string;
  /** What relative links resolve against. */
  url?: string;
}

/** A node as cheerio and htmlparser2 build it. */
export interface DomNode {
  type: string;
  name?: string;
  data?: unknown;
  attribs?: Record<string, string>;
  children?: DomNode[];
  next?: DomNode | null;
}

/** HTML, a node, or a cheerio selection. Null and undefined stand for a node that was not found. */
export type Dom = string | Uint8Array | DomNode | ArrayLike<DomNode> | null | undefined;
