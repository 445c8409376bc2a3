import { type Assessment, UNASSESSED } from './assessment.js';
import type { Calendar } from './calendar.js';
import type { StoredClaim } from './claim.js';
import { pageProblemInWords } from './claim-words.js';
import { isLoaded } from './schedule.js';
import { isManual } from './source.js';
import {
  coveredUntil,
  type Facts,
  firstLapse,
  type Lapse,
  reviewDue,
  type Standing,
  standingOf,
  type StandingReason,
  standingReasons,
} from './standing.js';
import type { Instant } from './time.js';

export interface ClaimStanding extends Standing {
  /** Whether the source that gives the reason is manual, which changes how it is worded. */
  manual: boolean;
  /** Likewise, whether it has no accepted version yet. */
  first: boolean;
  listed: boolean;
  lastChecked: Instant | null;
  /** Why we cannot say what our page states, if we cannot. */
  pageError: string | null;
  /** The lapses that are the claim's own, so that no message about a source tells of them. The first comes first. */
  ownLapses: OwnLapse[];
}

interface OwnLapse extends Lapse {
  /** The one with which the claim is at odds. A last day has none. */
  source?: string;
}

/** A source as one claim sees it: with the claim's own check, and without an update that the claim has had. */
export function factsFor(source: Facts, { check, updated }: Assessment): Facts {
  const progress = updated ? { ...source.progress, followUp: null } : source.progress;
  return { ...source, progress, lastCheck: check ?? source.lastCheck };
}

/** When the claim lapses on account of this source, or null if that is simply when the source does. */
export function lapseWith(source: Facts, assessment: Assessment): Instant | null {
  if (assessment.check === null && assessment.differsSince === null) return null;
  const overdue = reviewDue(source.spec, assessment.differsSince) ?? Infinity;
  return Math.min(firstLapse(factsFor(source, assessment)).at, overdue);
}

/** Whether a check of the claim's own keeps it listed for longer than the source. */
export function outlasts({ assessments }: Pick<StoredClaim, 'assessments'>, source: Facts): boolean {
  const own = assessments[source.spec.id];
  return own != null && (lapseWith(source, own) ?? -Infinity) > firstLapse(source).at;
}

/** A claim is as good as the worst of its sources, its own values, its page and its last day. It always has a source. */
export function claimStandingOf(claim: StoredClaim, sources: Facts[], now: Instant, calendar: Calendar): ClaimStanding {
  const links = sources.map((source) => {
    const assessment = claim.assessments[source.spec.id] ?? UNASSESSED;
    return { source, assessment, facts: factsFor(source, assessment) };
  });
  const endsAt = claim.until === null ? null : calendar.endOf(claim.until);
  // Once it has ended, its page is no longer read.
  const pageError = endsAt !== null && endsAt <= now ? null : pageProblemInWords(claim.pageState);

  const until = (at: Instant | null, meanwhile: StandingReason | null, after: StandingReason): Standing[] => {
    if (at === null) return [];
    if (at <= now) return [{ standing: 'lapsed', reason: after, validUntil: null }];
    return [{ standing: meanwhile === null ? 'confirmed' : 'under_review', reason: meanwhile, validUntil: at }];
  };
  const each: (Standing & { manual?: boolean; first?: boolean })[] = [
    ...until(endsAt, null, 'ended'),
    ...links.flatMap(({ facts, assessment }) => [
      { ...standingOf(facts, now), manual: isManual(facts.spec), first: !facts.progress.accepted },
      ...until(reviewDue(facts.spec, assessment.differsSince), 'values_differ', 'update_overdue'),
    ]),
    ...until(pageError === null ? null : Infinity, 'unreadable', 'unreadable'),
  ];
  const rank = ({ reason }: Standing): number => (reason === null ? Infinity : standingReasons.indexOf(reason));
  const {
    standing,
    reason,
    manual = false,
    first = false,
  } = each.reduce((worst, next) => (rank(next) < rank(worst) ? next : worst));

  const own: OwnLapse[] = [
    ...(endsAt === null ? [] : [{ reason: 'ended' as const, at: endsAt }]),
    ...links.flatMap(({ source, assessment }) =>
      ownLapsesWith(source, assessment).map((lapse) => ({ ...lapse, source: source.spec.id })),
    ),
  ];
  return {
    standing,
    reason,
    manual,
    first,
    validUntil: earliestOfAll(each.map(({ validUntil }) => validUntil)),
    listed: standing !== 'lapsed',
    lastChecked: earliestOfAll(links.map(({ facts }) => facts.lastCheck?.at ?? null)),
    pageError,
    ownLapses: own.sort((a, b) => a.at - b.at),
  };
}

function ownLapsesWith(source: Facts, assessment: Assessment): Lapse[] {
  const { check, differsSince } = assessment;
  const facts = factsFor(source, assessment);
  const first = firstLapse(facts);
  // A source that has lapsed already is not told of again. The next load of a healthy one puts its staleness off.
  const isAverted = first.reason === 'stale' && facts.health.failures === 0 && isLoaded(facts.spec);
  const isLater = firstLapse(source).at < first.at && !isAverted;
  // An update that the source awaits has its own messages, unless the claim was wrong before that.
  const isOwn = differsSince !== null && differsSince < (facts.progress.followUp ?? Infinity);
  const overdue = isOwn ? reviewDue(facts.spec, differsSince) : null;
  return [
    ...(check?.result === 'differs' ? [{ reason: 'check_failed' as const, at: check.at }] : []),
    ...(overdue === null ? [] : [{ reason: 'update_overdue' as const, at: overdue }]),
    ...(check !== null && (isLater || coveredUntil(facts) === first.at) ? [first] : []),
  ];
}

function earliestOfAll(times: (Instant | null)[]): Instant | null {
  return times.every((time) => time !== null) ? Math.min(...times) : null;
}
