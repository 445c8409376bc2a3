import { distinct } from '../lists.js';
import type { Candidate, Review } from './state.js';

/** A review, and every candidate that it has been through, by id. */
export interface Replay {
  review: Review;
  candidates: Map<string, Candidate>;
}

/** A replay may pass through candidates that never had a card. What leads to one of them leads to a card instead. */
export function skippingCardless({ review, candidates }: Replay, stored: Candidate[]): Replay {
  const carded = new Set(distinct([...stored.map(({ id }) => id), review.open?.id]));
  const lastCardlessAfter = (candidate: Candidate): Candidate => {
    let last = candidate;
    for (let next; (next = candidates.get(last.successor ?? '')) && !carded.has(next.id);) last = next;
    return last;
  };
  const lines = stored.flatMap(({ id }) => {
    const first = candidates.get(id);
    return first ? { first, last: lastCardlessAfter(first) } : [];
  });

  const { followUp } = review;
  const owed = candidates.get(followUp?.candidate ?? '');
  const heir =
    lines.find(({ first }) => first === owed)?.first ??
    lines.findLast(({ last }) => last === owed)?.first ??
    stored.findLast(({ version }) => version === owed?.version);
  return {
    review: followUp && heir ? { ...review, followUp: { ...followUp, candidate: heir.id } } : review,
    candidates: new Map(lines.map(({ first, last }) => [first.id, endingLike(first, last)])),
  };
}

function endingLike(candidate: Candidate, { status, successor, closedAt, closedByRevision }: Candidate): Candidate {
  if (status === 'reverted') return { ...candidate, status, successor, closedAt, closedByRevision };
  return status === 'superseded' ? { ...candidate, successor } : candidate;
}
