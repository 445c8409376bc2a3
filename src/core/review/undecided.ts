import { distinct } from '../lists.js';
import type { Candidate, Review } from './state.js';

/** Of a subject's candidates, the first and the latest that awaited a decision when an edit of the source had the page read anew. */
export function replacedAtEdits({ open, clock }: Review, all: Candidate[]): Candidate[] {
  const replaced = all
    .filter(({ era, status }) => era === open?.era && status === 'superseded')
    .filter(({ closedAt }) => (closedAt ?? 0) >= (clock ?? Infinity))
    // Where an edit only took an earlier one back, the open candidate is itself the change that was undecided.
    .filter((one) => one.closedByRevision !== null && !one.ruleOnly && one.previous !== open?.version)
    .sort((a, b) => (a.closedByRevision ?? 0) - (b.closedByRevision ?? 0));
  return distinct([replaced[0], replaced.at(-1)]);
}
