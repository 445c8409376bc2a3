import { DAY, HOUR } from '../time.js';
import {
  type Announcement,
  type Candidate,
  candidateId,
  isAccepted,
  keepsChanging,
  quietly,
  RESTLESS_FROM,
  type Review,
  type Sighting,
  type Step,
} from './state.js';

/** A page that has gone back to the reference this often, each time within the span of the last, alternates. */
const FLAPPING = { reverts: 2, span: 30 * DAY };
/** A version that has stayed this long is no longer taken for noise. */
const LASTING = HOUR;

/** Takes in a readable load. `earlier` is the candidate that this version already was in this era, if any. */
export function observe(before: Review, sighting: Sighting, earlier: Candidate | undefined): Step {
  const { ruleOnly = false, ...observed } = sighting;
  const { version, revision } = observed;
  if (before.wrongPages.includes(version)) return quietly(before);

  const review = { ...before, observed };
  const ruleEdited = before.observed !== null && before.observed.revision !== revision;
  if (sighting.exempt || isAccepted(review, version)) return revert(review, sighting, ruleEdited);
  if (review.open?.version !== version) return open(review, sighting, earlier, ruleEdited);
  if (review.unannounced && !ruleEdited && sighting.at - review.open.seenAt >= LASTING)
    return {
      ...quietly({ ...review, unannounced: false }),
      announcements: [{ kind: 'lasted', candidate: review.open }],
    };
  if (!ruleEdited) return quietly(review);

  const relabelled = { ...review.open, ruleOnly };
  return quietly({ ...review, open: relabelled }, relabelled);
}

function revert(review: Review, sighting: Sighting, ruleEdited: boolean): Step {
  // An alternating page shows its reference half of the time, which proves nothing.
  if (review.open === null || (review.alternates && !ruleEdited && !sighting.exempt)) return quietly(review);
  const reverts =
    ruleEdited || sighting.exempt ? undefined : { count: recentReverts(review, sighting) + 1, at: sighting.at };
  const again =
    reverts && review.checkedWhileOpen
      ? { since: review.followUp?.since ?? sighting.at, candidate: review.open.id }
      : null;
  const followUp = again ?? review.followUp;
  return quietly(
    {
      ...review,
      open: null,
      approval: undefined,
      clock: null,
      alternates: false,
      supersessions: 0,
      reverts,
      followUp,
      checkedWhileOpen: undefined,
    },
    {
      ...review.open,
      status: 'reverted',
      closedAt: sighting.at,
      closedByRevision: ruleEdited ? sighting.revision : null,
    },
  );
}

function recentReverts({ reverts }: Review, { at }: Sighting): number {
  return reverts && at - reverts.at < FLAPPING.span ? reverts.count : 0;
}

function open(review: Review, sighting: Sighting, earlier: Candidate | undefined, ruleEdited: boolean): Step {
  const from = review.open;
  const returns = earlier !== undefined;
  // What we did ourselves says nothing about the page, and must not use up the alerts of the partner's changes.
  const alternates = returns && !ruleEdited;
  // Between the reference and ever new texts. This one gets a card that stays open, and the next ones take it over.
  const flaps = from === null && !returns && !ruleEdited && recentReverts(review, sighting) >= FLAPPING.reverts;
  const counted = ruleEdited || from?.ruleOnly ? 0 : review.supersessions + (from && !returns ? 1 : 0);
  const supersessions = flaps ? RESTLESS_FROM - 1 : counted;
  const candidate: Candidate = {
    id: candidateId(review, sighting.version),
    subject: review.subject,
    era: review.era,
    version: sighting.version,
    reference: review.reference,
    status: 'open',
    seenAt: earlier?.seenAt ?? sighting.at,
    closedAt: null,
    previous: from?.version ?? null,
    successor: null,
    closedByRevision: null,
    ruleOnly: sighting.ruleOnly ?? false,
    hasReturned: alternates || (earlier?.hasReturned ?? false),
    ...(earlier?.approvals === 2 && { approvals: earlier.approvals }),
  };

  const announcements: Announcement[] = [];
  const sameCard = from !== null && keepsChanging({ supersessions });
  if (sameCard) announcements.push({ kind: 'same_card', candidate, from });
  else if (!returns) announcements.push({ kind: 'new_card', candidate });
  // A counter that runs through old values would otherwise alert for each of them.
  if (returns && !earlier.hasReturned && !(sameCard && review.alternates)) {
    announcements.push({ kind: 'returned', candidate });
  }

  const superseded: Candidate[] = from
    ? [
        {
          ...from,
          status: 'superseded',
          closedAt: sighting.at,
          successor: candidate.id,
          closedByRevision: ruleEdited ? sighting.revision : null,
        },
      ]
    : [];
  return {
    review: {
      ...review,
      open: candidate,
      approval: undefined,
      clock: review.clock ?? sighting.at,
      alternates: review.alternates || alternates || flaps,
      unannounced: sameCard && !returns,
      supersessions,
    },
    touched: [...superseded, candidate],
    announcements,
  };
}
