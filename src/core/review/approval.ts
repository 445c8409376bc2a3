import { type Acceptance, type Actor, type Entry, inForce } from '../records.js';
import { Refusal } from '../refusal.js';

/** The first of two acceptances of the open candidate. */
export interface Approval extends Omit<Acceptance, 'note'> {
  seq: number;
  actor: Actor;
  /** The record before it, which is in the pin of whoever has not seen the approval yet. */
  follows: number;
}

/** Somebody's wish that one approval be enough. Until a second person agrees, two are needed. */
export interface Lowering {
  /** The same for all sources that one edit concerns. */
  id: string;
  actor: Actor;
  /** The partner, if it was an edit of that. */
  partner: string | null;
}

/** Of a source, or of a candidate, which keeps the count that held when it opened. */
export function approvalsOf({ approvals }: { approvals?: number | null | undefined }): number {
  return approvals ?? 1;
}

/** The approvals among these records that were not undone, led to no acceptance, and await no second person any more. */
export function voidApprovals(records: Entry[], subjects: { review: { approval?: Approval | undefined } }[]): number[] {
  const holding = inForce(records);
  const counting = new Set([
    ...subjects.map(({ review }) => review.approval?.seq),
    ...holding.map(({ act }) => (act.kind === 'accept' ? act.approval?.seq : undefined)),
  ]);
  return holding.flatMap(({ seq, act }) => (act.kind === 'approve' && !counting.has(seq) ? seq : []));
}

/** For a record of the past: those of them to which no second person ever agreed. An undo does not alter that one had. */
export function neverAgreedTo(...[records, subjects]: Parameters<typeof voidApprovals>): number[] {
  const agreed = new Set(records.map(({ act }) => (act.kind === 'accept' ? act.approval?.seq : undefined)));
  return voidApprovals(records, subjects).filter((seq) => !agreed.has(seq));
}

/** Slack says who somebody is. Elsewhere there is only a name, which may be their name or their id in Slack. */
export function isSamePerson(a: Actor, b: Actor): boolean {
  if (a.via === 'slack' && b.via === 'slack') return a.user === b.user;
  const namesOf = (actor: Actor): string[] =>
    [actor.name, ...(actor.via === 'slack' ? [actor.user] : [])].map((name) =>
      name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim(),
    );
  return namesOf(a).some((name) => namesOf(b).includes(name));
}

export function isOwnApproval(approval: Approval | undefined, actor: Actor): boolean {
  return approval !== undefined && isSamePerson(approval.actor, actor);
}

export function refuseOwnApproval(approval: Approval | undefined, actor: Actor): void {
  if (isOwnApproval(approval, actor))
    throw new Refusal('not_possible', 'You have approved this already. A second person must accept it too.');
}
