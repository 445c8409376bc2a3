import { fingerprint } from './fingerprint.js';
import { EMPTY_CHAIN } from './records.js';
import type { Version } from './stored.js';
import { type Instant, iso } from './time.js';

/** A list of hashes, and an authority's signed word that it existed at a time. */
export interface Stamp {
  /** From 1, without gaps. */
  id: number;
  /** By our clock. */
  requestedAt: Instant;
  /** By the authority's. */
  stampedAt: Instant;
  /** How long the chain was. */
  records: number;
  list: string;
  /** The authority's whole answer, as `openssl ts` reads it. */
  reply: Uint8Array;
}

/** What we state about the first reading of a version. Its hash is on the list of its stamp. */
export interface StampedSighting {
  source: string;
  fingerprint: string;
  stamp: number;
  statement: string;
}

export function stampName({ id }: Pick<Stamp, 'id'>): string {
  return `stamp-${String(id).padStart(4, '0')}`;
}

/** The salt keeps whoever holds a list from testing guesses about the other sources on it. */
export function statementOf(version: Version, responses: string[], salt: string): string {
  return linesOf([
    ...lastingLinesOf(version),
    `address: ${version.url ?? 'unknown'}`,
    `text: ${version.textHash ?? version.fingerprint}`,
    ...responses.map((hash) => `response: ${hash}`),
    `salt: ${salt}`,
  ]);
}

/** Whether a statement says of a version what the archive does. Its copies may since have been evicted or replaced. */
export function isStatementOf(statement: string, version: Version): boolean {
  return statement.startsWith(linesOf(lastingLinesOf(version)));
}

function lastingLinesOf({ source, fingerprint, firstSeenAt }: Version): string[] {
  return [`source: ${source}`, `version: ${fingerprint}`, `time: ${iso(firstSeenAt)}`];
}

export interface Listed {
  previousList: string | null;
  head: string;
  /** The hashes of the records since the last stamp, so that one can be traced without those between it and the head. */
  records: string[];
  statements: string[];
}

/** One hash a line: the previous list, the head of the chain, and then the rest in an order that tells nothing. */
export function listOf({ previousList, head, records, statements }: Listed): string {
  const others = [...records.filter((hash) => hash !== head), ...statements.map((text) => fingerprint(text))];
  return linesOf([previousList === null ? EMPTY_CHAIN : fingerprint(previousList), head, ...others.sort()]);
}

function linesOf(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
