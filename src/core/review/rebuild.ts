import { groupBy, indexById } from '../lists.js';
import { type Entry, inForce } from '../records.js';
import type { Instant } from '../time.js';
import { apply } from './apply.js';
import { type Replay, skippingCardless } from './cardless.js';
import { observe } from './observe.js';
import { type Candidate, candidateId, newReview, type Sighting, type Step } from './state.js';

export interface History {
  /** In order. `afterRecord` places each among the records, which the clock cannot be trusted to do. */
  sightings: { sighting: Sighting; afterRecord: number }[];
  /** The subject's decisions and its source's checks, in order, ending with the one that causes the rebuild. */
  records: Entry[];
  candidates: Candidate[];
}

/**
 * The review as it would stand had the undone decisions never been made and the wrong pages never been seen.
 * Candidates keep their cards, so only one that never had a card is announced.
 */
export function rebuild(subject: string, history: History, now: Instant): Step {
  const replayed = skippingCardless(replay(subject, history), history.candidates);
  const { era, wrongPages } = replayed.review;

  const touched = history.candidates
    .filter((known) => known.era >= era)
    .flatMap((known): Candidate | [] => {
      const ideal = replayed.candidates.get(known.id);
      const { seenAt, ruleOnly, hasReturned, approvals } = known;
      if (ideal) return { ...ideal, seenAt, ruleOnly, hasReturned, approvals };
      const status = wrongPages.includes(known.version) ? 'rejected' : 'ended';
      return known.status === status ? [] : { ...known, status, closedAt: now };
    });

  const review = { ...replayed.review, lastRecord: history.records.at(-1)?.seq ?? 0 };
  const reopened = touched.find(({ status }) => status === 'open');
  const fresh = reopened ? null : review.open;
  if (fresh) touched.push(fresh);
  return {
    review: { ...review, open: reopened ?? fresh },
    touched,
    unmoved: endedAsBefore(history.candidates, touched),
    announcements: fresh ? [{ kind: 'new_card', candidate: fresh }] : [],
  };
}

function endedAsBefore(before: Candidate[], after: Candidate[]): string[] {
  const known = indexById(before);
  const moved = new Set(after.filter(({ id, status }) => status === 'open' || status !== known.get(id)?.status));
  const predecessors = groupBy(after, ({ successor }) => successor);
  // The set grows while it is gone through.
  for (const { id } of moved) for (const one of predecessors.get(id) ?? []) moved.add(one);
  return after.filter((one) => !moved.has(one)).map(({ id }) => id);
}

function replay(subject: string, history: History): Replay {
  const records = inForce(history.records);
  const wrongPages = records.flatMap(({ act }) =>
    act.kind === 'reject' && act.reason === 'wrong-page' ? [act.version] : [],
  );
  const events = [
    ...records.map((record) => ({ place: record.seq, record })),
    ...history.sightings.map(({ sighting, afterRecord }) => ({ place: afterRecord + 0.5, sighting })),
  ].sort((a, b) => a.place - b.place);

  let review = { ...newReview(subject), wrongPages };
  const candidates = new Map<string, Candidate>();
  // The load log does not say what only the rule explains, but the candidates do.
  const ruleOnly = new Set(history.candidates.filter((known) => known.ruleOnly).map(({ id }) => id));
  const see = (sighting: Sighting): Step => {
    const id = candidateId(review, sighting.version);
    return observe(review, { ...sighting, ruleOnly: ruleOnly.has(id) }, candidates.get(id));
  };
  for (const event of events) {
    const step = 'record' in event ? apply(review, event.record) : see(event.sighting);
    review = step.review;
    for (const candidate of step.touched) candidates.set(candidate.id, candidate);
  }
  return { review, candidates };
}
