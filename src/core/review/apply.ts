import { type Check, type Decision, type Entry, isWrongPage } from '../records.js';
import { observe } from './observe.js';
import { quietly, type Review, type Step } from './state.js';

/** Whether the entry alters the past, so that the review must be rebuilt from its history instead. */
export function rewritesHistory(entry: Entry): boolean {
  return entry.act.kind === 'undo' || isWrongPage(entry);
}

/** Takes in a decision or a check. */
export function apply(before: Review, entry: Entry): Step {
  const { seq, act } = entry;
  if (act.kind === 'check') return quietly({ ...afterCheck(before, act), lastRecord: seq });

  // Somebody has looked, so the next change deserves a card again.
  const review = {
    ...before,
    supersessions: 0,
    reverts: undefined,
    undoable: { seq, candidate: act.candidate },
    lastRecord: seq,
  };
  if (act.kind === 'accept') return accept(review, { ...entry, act });
  if (act.kind === 'approve') {
    const { impact, variant } = act;
    return quietly({ ...review, approval: { seq, actor: entry.actor, impact, variant, follows: before.lastRecord } });
  }
  return quietly(act.kind === 'reject' ? { ...review, alternates: false } : review);
}

function afterCheck(review: Review, { result, othersLeft }: Check): Review {
  // Data that differs is still to be updated.
  if (result === 'differs') return review;
  const isChange = review.open !== null && review.reference !== null && !review.open.ruleOnly;
  return { ...review, followUp: othersLeft ? review.followUp : null, ...(isChange && { checkedWhileOpen: true }) };
}

function accept(before: Review, { seq, at, act }: Entry<Decision & { kind: 'accept' }>): Step {
  const since = before.followUp?.since ?? before.clock ?? at;
  const review: Review = {
    ...before,
    reference: act.version,
    era: seq,
    variants: act.variant && before.reference !== null ? [...before.variants, before.reference] : [],
    open: null,
    approval: undefined,
    clock: null,
    alternates: false,
    checkedWhileOpen: undefined,
    followUp: act.impact === 'update' ? { since, candidate: act.candidate } : before.followUp,
  };
  const afresh = review.observed ? observe(review, review.observed, undefined) : quietly(review);
  return {
    review: { ...afresh.review, clock: afresh.review.open ? at : null },
    touched: [
      ...(before.open ? [{ ...before.open, status: 'accepted' as const, closedAt: at }] : []),
      ...afresh.touched,
    ],
    announcements: afresh.announcements,
  };
}
