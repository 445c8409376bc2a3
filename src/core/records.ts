import { canonicalJson, fingerprint } from './fingerprint.js';
import type { Instant } from './time.js';

export type Actor =
  | { via: 'slack'; name: string; team: string; user: string }
  /** `name` is what `--by` said, `user` the system's user. */
  | { via: 'cli'; name: string; user: string }
  | { via: 'api'; name: string };

export const rejectReasons = ['wrong-page', 'disputed'] as const;
export const checkResults = ['matches', 'updated', 'differs'] as const;
export type CheckResult = (typeof checkResults)[number];

/** Exactly what was decided on. */
export interface Decided {
  subject: string;
  /** The key, where the subject is one of an index. */
  key: string | null;
  candidate: string;
  version: string;
  reference: string | null;
  revision: number;
}

export interface Acceptance {
  /** Only a first version has none stated. */
  impact: 'none' | 'update' | null;
  note: string | null;
  variant: boolean;
}

type Ruling =
  /** After an `approval`, its impact and variant are what both people's come to. */
  | (Acceptance & { kind: 'accept'; approval?: { seq: number; by: string } })
  /** The first of two acceptances, which moves nothing. */
  | (Acceptance & { kind: 'approve' })
  | { kind: 'reject'; reason: (typeof rejectReasons)[number]; note: string }
  /** The names are what Slack called them then. `deputy` stood in for `to`, and was asked too. */
  | { kind: 'escalate'; to: string; note: string; toName?: string | undefined; deputy?: string; deputyName?: string };

export type Decision = Decided & (Ruling | { kind: 'undo'; of: number });

export interface Check {
  kind: 'check';
  result: CheckResult;
  scope: string;
  /** What the person saw, supplied by hand. */
  attachment: { hash: string; name: string } | null;
  /** Those that awaited a decision or an update at the time, and whose cards therefore show it. */
  candidates?: string[];
  /** With `differs`: the person compared nothing, but said that the offer has ended. */
  ended?: true;
  /** The one claim that was checked, if it was not the whole source. */
  claim?: string;
  /** What editors called it then, if it had a name. */
  claimName?: string;
  /** With `claim`: other claims were still to be checked, so an outstanding update went on. */
  othersLeft?: true;
  /** The places in which, as the person said, an outdated figure means something else. `value` is null for our page. */
  stillRight?: { claim: string; value: string | null; said: string; quote: string }[];
}

export interface Entry<Act = Decision | Check> {
  /** Its place in the chain, from 1. */
  seq: number;
  at: Instant;
  source: string;
  actor: Actor;
  act: Act;
}

/** A decision or check record. Its hash covers every record before it. */
export interface ChainRecord<Act = Decision | Check> extends Entry<Act> {
  hash: string;
}

export const EMPTY_CHAIN = '0'.repeat(64);

export function chainHash(previousHash: string, entry: Entry): string {
  return fingerprint(hashedText(previousHash, entry));
}

/** What a record's hash is the SHA-256 of. */
export function hashedText(previousHash: string, { seq, at, source, actor, act }: Entry): string {
  return `${previousHash}\n${canonicalJson({ seq, at, source, actor, act })}`;
}

export function isDecision(record: ChainRecord): record is ChainRecord<Decision> {
  return record.act.kind !== 'check';
}

/** The records that have an effect: neither undos nor undone. */
export function inForce<Kept extends Entry>(records: Kept[]): Kept[] {
  const undone = new Set(records.flatMap(({ act }) => (act.kind === 'undo' ? [act.of] : [])));
  return records.filter(({ seq, act }) => act.kind !== 'undo' && !undone.has(seq));
}

export function isDispute({ act }: Entry): boolean {
  return act.kind === 'reject' && act.reason === 'disputed';
}

export function isWrongPage({ act }: Entry): boolean {
  return act.kind === 'reject' && act.reason === 'wrong-page';
}

export function isEscalation({ act }: Entry): boolean {
  return act.kind === 'escalate';
}

/** What somebody who is about to accept a change should know of. */
export function isObjection(record: Entry): boolean {
  return isDispute(record) || isEscalation(record);
}
