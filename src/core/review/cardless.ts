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
  const withCardless = (first: Candidate): Candidate[] => {
    const line = [first];
    // The list grows while it is gone through.
    for (const { successor } of line) {
      const next = candidates.get(successor ?? '');
      if (next && !carded.has(next.id)) line.push(next);
    }
    return line;
  };
  const lines = stored.flatMap(({ id }) => {
    const first = candidates.get(id);
    if (!first) return [];
    const line = withCardless(first);
    const edit = line.find(({ closedByRevision }) => closedByRevision !== null)?.closedByRevision ?? null;
    return { first, last: line.at(-1) ?? first, edit };
  });

  const { followUp } = review;
  const owed = candidates.get(followUp?.candidate ?? '');
  const heir =
    lines.find(({ first }) => first === owed)?.first ??
    lines.findLast(({ last }) => last === owed)?.first ??
    stored.findLast(({ version }) => version === owed?.version);
  return {
    review: followUp && heir ? { ...review, followUp: { ...followUp, candidate: heir.id } } : review,
    candidates: new Map(lines.map(({ first, last, edit }) => [first.id, endingLike(first, last, edit)])),
  };
}

/** `edit`: the first revision that lies between it and its successor, and may hide its change. */
function endingLike(
  candidate: Candidate,
  { status, successor, closedAt, closedByRevision }: Candidate,
  edit: number | null,
): Candidate {
  if (status === 'reverted') return { ...candidate, status, successor, closedAt, closedByRevision };
  return status === 'superseded' ? { ...candidate, successor, closedByRevision: edit } : candidate;
}
