import type { Mismatch } from '../core/assessment.js';
import { distinct } from '../core/lists.js';
import {
  causesOfLapse,
  type Facts,
  type Circumstances,
  circumstancesOf,
  hasCause,
  type Standing,
  type StandingReason,
  wouldCover,
} from '../core/standing.js';
import type { Instant } from '../core/time.js';

const reasons: Record<StandingReason, string> = {
  ended: 'its last day is over',
  check_failed: 'a person reported that it has ended, or that our data differs',
  review_overdue: 'a review was not completed in time',
  update_overdue: 'the update of our data was not completed in time',
  never_accepted: 'no version has been accepted yet',
  stale: 'the source has not been read in full for too long',
  changed: 'a change awaits a decision',
  update_needed: 'our data must be updated',
  values_differ: 'what we publish differs from the accepted text',
  unreadable: 'we do not know all that the source says now',
  manual_check: 'checked by hand',
};

const ACCEPT_OR_CHECK = 'a version is accepted, or it is checked by hand';

const remedies: Partial<Record<StandingReason, string>> = {
  check_failed: 'a new check of the source passes',
  review_overdue: 'its change is settled and any update is made',
  update_overdue: 'our data is updated, and somebody records that',
  never_accepted: `${ACCEPT_OR_CHECK} before then`,
  stale: 'the page is read again or checked by hand',
};

const OR_ACCEPTED = ', or its first version is accepted while its last load is fresh';
const CHECK_OR_BOTH = 'it is checked by hand, or both its first version is accepted and the page is read in full';

/** Nothing is loaded for a manual source, so what it lacks is a check. */
function lacksCheck(reason: StandingReason, manual = false): boolean {
  return manual && (reason === 'never_accepted' || reason === 'stale');
}

export function reasonInWords(reason: StandingReason, manual = false): string {
  return lacksCheck(reason, manual) ? 'no check by hand covers it' : reasons[reason];
}

/** Completes "It lapses unless …".  */
export function remedyInWords(reason: StandingReason, circumstances: Circumstances): string {
  const { manual, paused, healthy, partly, index, first, ageing, loadedBefore } = circumstances;
  if (lacksCheck(reason, manual)) return `it is checked by hand${loadedBefore ? OR_ACCEPTED : ''}`;
  if (reason === 'review_overdue' && index)
    return 'the items that are due by then are reviewed, and any update is made';
  if (reason === 'review_overdue' && first)
    return `its first version is accepted${ageing ? ` and ${remedyInWords('stale', circumstances)}` : ''}`;
  if (reason === 'never_accepted' && ageing) return CHECK_OR_BOTH;
  if (reason === 'stale' && partly) return 'the page and any followed documents are read, or it is checked by hand';
  if (reason === 'stale' && healthy) return paused ? 'it is resumed and read again' : 'the page is read again';
  return remedies[reason] ?? 'it is checked by hand';
}

/** All that has to happen for a lapsed source. */
export function lapseInWords(source: Facts, now: Instant): string {
  const state = circumstancesOf(source);
  const causes = causesOfLapse(source, now);
  const awaitsFirst = !source.progress.accepted && !state.manual && causes.includes('review_overdue');
  const isStale = !source.progress.accepted && hasCause(source, 'stale', now);
  // While loads fail, a check stands in for the acceptance and for the load.
  const isCheckEnough = isStale && !awaitsFirst && !state.healthy;
  const needed = causes.map((reason) => {
    if (isCheckEnough && reason === 'never_accepted') return CHECK_OR_BOTH;
    if ((awaitsFirst || isStale) && reason === 'never_accepted') return 'its first version is accepted';
    if (reason === 'never_accepted' && !state.manual)
      return ACCEPT_OR_CHECK + (wouldCover(source, now) ? '' : ' while its loads fail');
    if (reason !== 'review_overdue') return remedyInWords(reason, state);
    if (state.first && !state.index) return 'its first version is accepted';
    const review = state.index ? 'its overdue items are reviewed' : 'its change is settled';
    return causes.includes('update_overdue') ? review : `${review} and any update is made`;
  });
  if (isStale && !isCheckEnough) needed.push(remedyInWords('stale', state));
  return `It stays lapsed until ${distinct(needed).join('; and ')}.`;
}

/** Whether a claim's reason speaks of “the source”, and it has several. */
export function isOfOneSource({ reason, sources = [] }: Pick<Standing, 'reason'> & { sources?: string[] }): boolean {
  return sources.length > 1 && (reason === 'never_accepted' || reason === 'stale');
}

export function standingInWords(
  status: Standing & {
    manual?: boolean;
    first?: boolean;
    pageError?: string | null;
    source?: Facts;
    mismatches?: Pick<Mismatch, 'lost'>[];
    sources?: string[];
  },
  manual = status.manual,
): string {
  const { standing, reason, pageError, source } = status;
  const label = { lapsed: 'Lapsed', under_review: 'Under review', confirmed: 'Confirmed' }[standing];
  if (reason === 'changed' && source?.progress.accepted === false)
    return `${label}: its first version awaits a decision`;
  if (reason === 'changed' && status.first) return `${label}: a source’s first version awaits a decision`;
  // An entry is matched by value, and may be needless. A field that is lost says nothing of the accepted text.
  if (reason === 'values_differ' && status.mismatches?.every(({ lost }) => lost))
    return `${label}: what we publish may be outdated`;
  if (reason === 'unreadable' && pageError) return `${label}: we do not know what our page says`;
  if (reason !== null && isOfOneSource(status))
    return `${label} through one of its sources: ${reasonInWords(reason, manual)}`;
  return reason === null ? label : `${label}: ${reasonInWords(reason, manual)}`;
}

export const LOADED_TOO_RARELY = 'It is loaded less often than it may go unread, so it lapses between its loads.';
