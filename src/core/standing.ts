import { type Health, isOfPart } from './health.js';
import { intervalOf } from './interval.js';
import type { CheckResult } from './records.js';
import { isIndex, isManual, type SourceSpec } from './source.js';
import { DAY, type Instant } from './time.js';

export const standings = ['lapsed', 'under_review', 'confirmed'] as const;

/** From worst to best. Only a claim can have `ended` or `values_differ`. */
export const standingReasons = [
  'ended',
  'check_failed',
  'review_overdue',
  'update_overdue',
  'never_accepted',
  'stale',
  'changed',
  'update_needed',
  'values_differ',
  'unreadable',
  'manual_check',
] as const;
export type StandingReason = (typeof standingReasons)[number];

export interface Standing {
  standing: (typeof standings)[number];
  reason: StandingReason | null;
  /** When it lapses if nothing else happens; null once it has. */
  validUntil: Instant | null;
}

/** The reviews of a source's subjects, summed up. */
export interface Progress {
  accepted: boolean;
  observedAt: Instant | null;
  /** The earliest review clock and follow-up that run. */
  clock: Instant | null;
  followUp: Instant | null;
  open: number;
}

export const NO_PROGRESS: Progress = { accepted: false, observedAt: null, clock: null, followUp: null, open: 0 };

export type Overtaking = 'gone' | 'new_address';

export interface LastCheck {
  at: Instant;
  result: CheckResult;
  /** What has happened since that the person could not know of: the page went, or the source got another address. */
  overtaken?: Overtaking;
  /** It was made while loads failed. */
  whileFailing?: true;
  /** It was made while the check before it covered a source with no accepted version. */
  renews?: true;
}

/** All that standing depends on, besides the time. */
export interface Facts {
  spec: SourceSpec;
  progress: Progress;
  health: Health;
  lastCheck: LastCheck | null;
}

/** How long a check covers a source that does not say. */
export const COVER_DAYS = 30;

/** The lapse time of a source that has lapsed whatever the clock says. */
export const ALWAYS: Instant = 0;

function freshDaysOf(spec: SourceSpec): number {
  return spec.freshDays ?? Math.max(7, (3 * intervalOf(spec)) / DAY);
}

/** Such a source lapses between any two of its loads. */
export function isLoadedTooRarely(spec: SourceSpec): boolean {
  return !isManual(spec) && intervalOf(spec) > freshDaysOf(spec) * DAY;
}

export function reviewDue(spec: SourceSpec, clock: Instant | null): Instant | null {
  return clock === null ? null : clock + spec.reviewDays * DAY;
}

/** Until when a passing check stands in for loads, on a source that is manual, failing or not yet read. */
export function coveredUntil({ spec, health, progress, lastCheck }: Facts): Instant | null {
  if (lastCheck === null || lastCheck.result === 'differs' || lastCheck.overtaken === 'gone') return null;
  const whileFailing = health.failingSince !== null && lastCheck.at >= health.failingSince;
  const atUnreadAddress = health.causes.includes('new_address') && lastCheck.overtaken === undefined;
  // A page that can be read at last must not unlist what a person has vouched for.
  const awaitsLoad = progress.observedAt === null && health.failures === 0;
  const cameFirst = progress.clock === null ? awaitsLoad : lastCheck.at <= progress.clock;
  const awaitsFirstVersion = !progress.accepted && (cameFirst || (lastCheck.whileFailing ?? lastCheck.renews) === true);
  return isManual(spec) || whileFailing || atUnreadAddress || awaitsFirstVersion
    ? lastCheck.at + (spec.checkDays ?? COVER_DAYS) * DAY
    : null;
}

/** A check that is made now, with what decides whether it covers the source. */
export function checkOf(facts: Facts, result: CheckResult, at: Instant): LastCheck {
  const renews = !facts.progress.accepted && at < (coveredUntil(facts) ?? ALWAYS);
  return { at, result, ...(facts.health.failures > 0 && { whileFailing: true }), ...(renews && { renews }) };
}

/** Whether a passing check that is made now stands in for loads. */
export function wouldCover(facts: Facts, now: Instant): boolean {
  return coveredUntil({ ...facts, lastCheck: checkOf(facts, 'matches', now) }) !== null;
}

/** What decides how a lapse can be ended. */
export interface Circumstances {
  manual: boolean;
  paused?: boolean;
  /** No load is failing, so no check can stand in for one. */
  healthy?: boolean;
  /** One of its documents failed when the page was last read. */
  partly?: boolean;
  index?: true;
  /** No version is accepted yet. */
  first?: true;
  /** It is checked by hand now, and a first version that was loaded before still awaits review. */
  loadedBefore?: true;
  /** Unless it is read again, that version will be too old before the source lapses. */
  ageing?: true;
}

export function circumstancesOf(facts: Facts): Circumstances {
  const { spec, health, progress } = facts;
  const healthy = health.failingSince === null && !health.causes.includes('new_address');
  const isAgeing = (staleOnceAccepted(facts) ?? Infinity) < firstLapse(facts).at;
  return {
    manual: isManual(spec),
    paused: spec.paused,
    healthy,
    partly: health.causes.some(isOfPart),
    ...(isIndex(spec) && { index: true }),
    ...(!progress.accepted && { first: true }),
    ...(isManual(spec) && !progress.accepted && progress.clock !== null && { loadedBefore: true }),
    ...(isAgeing && (spec.paused || !healthy) && { ageing: true }),
  };
}

export interface Lapse {
  reason: StandingReason;
  at: Instant;
}

/** Each way in which the source lapses if nothing else happens, the gravest first. */
export function lapses(facts: Facts): Lapse[] {
  const { spec, progress, lastCheck } = facts;
  const { accepted, observedAt } = progress;
  const freshUntil = accepted && observedAt !== null ? Math.round(observedAt + freshDaysOf(spec) * DAY) : ALWAYS;
  const ways: [StandingReason, Instant | null][] = [
    ['check_failed', lastCheck?.result === 'differs' ? ALWAYS : null],
    ['review_overdue', reviewDue(spec, progress.clock)],
    ['update_overdue', reviewDue(spec, progress.followUp)],
    [accepted ? 'stale' : 'never_accepted', Math.max(freshUntil, coveredUntil(facts) ?? ALWAYS)],
  ];
  return ways.flatMap(([reason, at]) => (at === null ? [] : [{ reason, at }]));
}

/** Why the source is lapsed now, the gravest first. Empty if it is not. */
export function causesOfLapse(facts: Facts, now: Instant): StandingReason[] {
  return lapses(facts).flatMap(({ reason, at }) => (at <= now ? reason : []));
}

/** From when on the acceptance of a first version would leave the source lapsed all the same, as last read too long ago. */
export function staleOnceAccepted(facts: Facts): Instant | null {
  const { accepted, observedAt } = facts.progress;
  if (accepted || observedAt === null || isManual(facts.spec)) return null;
  const after = lapses({ ...facts, progress: { ...facts.progress, accepted: true } });
  return after.find(({ reason }) => reason === 'stale')?.at ?? null;
}

/** Whether the source is lapsed for this reason, or would be once its first version was accepted. */
export function hasCause(facts: Facts, reason: StandingReason, now: Instant): boolean {
  const isHidden = reason === 'stale' && (staleOnceAccepted(facts) ?? Infinity) <= now;
  return isHidden || causesOfLapse(facts, now).includes(reason);
}

export function firstLapse(facts: Facts): Lapse {
  return lapses(facts).reduce((first, lapse) => (lapse.at < first.at ? lapse : first));
}

export function standingOf(facts: Facts, now: Instant): Standing {
  const [cause] = causesOfLapse(facts, now);
  if (cause) return { standing: 'lapsed', reason: cause, validUntil: null };

  const validUntil = firstLapse(facts).at;
  const { progress, health, lastCheck } = facts;
  if (progress.clock !== null) return { standing: 'under_review', reason: 'changed', validUntil };
  if (progress.followUp !== null) return { standing: 'under_review', reason: 'update_needed', validUntil };
  // A check at the old address keeps it listed, but confirms nothing.
  if (now < (coveredUntil(facts) ?? ALWAYS) && lastCheck?.overtaken === undefined)
    return { standing: 'confirmed', reason: 'manual_check', validUntil };
  const isUnvouched = isManual(facts.spec) && lastCheck?.overtaken === 'new_address';
  if (health.causes.length > 0 || isUnvouched) return { standing: 'under_review', reason: 'unreadable', validUntil };
  return { standing: 'confirmed', reason: null, validUntil };
}
