import type { Calendar } from './calendar.js';
import { type Ending, isOutage, type UrgentNews } from './notices.js';
import { isManual } from './source.js';
import { ALWAYS, circumstancesOf, type Lapse, lapses, standingOf } from './standing.js';
import type { Source } from './stored.js';
import { DAY, type Instant } from './time.js';

/** The most by which a warning precedes its lapse: from a Friday to a Monday, and a day for a change of clocks. */
export const LONGEST_WARNING = 4 * DAY;

/** The warning or the notice of a lapse that is owed for the source now, if any. */
export function deadlineNews(
  source: Source,
  now: Instant,
  calendar: Calendar,
): Extract<UrgentNews, { kind: 'warning' | 'lapse' }> | null {
  const { standing, reason } = standingOf(source, now);
  const manual = isManual(source.spec);
  // Whoever ends an offer knows that it is unlisted. That is news only once the source is resumed.
  if (reason === 'check_failed' && source.spec.paused) return null;
  if (standing === 'lapsed') {
    if (source.lapseNoticed) return null;
    // After an outage several deadlines may have passed.
    const first = lapsesAhead(source).find(({ at }) => at > ALWAYS && at <= now)?.reason ?? reason;
    return first && { kind: 'lapse', reason: first, manual, ...(reason && reason !== first && { graver: reason }) };
  }

  const lapse = lapseAhead(source);
  if (!lapse || source.warnedOf === lapse.at || now < warningTime(lapse.at, calendar)) return null;
  return { kind: 'warning', reason: lapse.reason, lapsesAt: lapse.at, ...circumstancesOf(source) };
}

/** Whether the lapse of which people were warned is off, or put off. */
export function isSettled({ lapsesAt }: { lapsesAt: Instant }, source: Source): boolean {
  return (lapseAhead(source)?.at ?? Infinity) > lapsesAt;
}

/** The lapses that only a person can prevent, the first one first. */
export function lapsesAhead(source: Source): Lapse[] {
  const real = lapses(source).filter((lapse) => !willBeAverted(lapse, source));
  return real.sort((a, b) => a.at - b.at);
}

/** Those that remain if the first one is averted. For an overdue first version that means its acceptance. */
export function laterLapses(source: Source): Lapse[] {
  const [first, ...later] = lapsesAhead(source);
  if (first?.reason !== 'review_overdue' || source.progress.accepted) return later;
  const onceAccepted = lapsesAhead({ ...source, progress: { ...source.progress, accepted: true, clock: null } });
  return onceAccepted.filter(({ at }) => at >= first.at);
}

export function lapseAhead(source: Source): Lapse | undefined {
  return lapsesAhead(source)[0];
}

/** A healthy source with a short freshness limit is always close to it, and its next load moves it on. */
function willBeAverted({ reason, at }: Lapse, { health, dueAt }: Source): boolean {
  return reason === 'stale' && health.failures === 0 && dueAt !== null && dueAt < at;
}

/** A day before the lapse, or on the Friday if that falls on a weekend. */
export function warningTime(lapse: Instant, calendar: Calendar): Instant {
  let time = lapse - DAY;
  while (calendar.weekday(time) % 6 === 0) time -= DAY;
  return time;
}

/** How the matter of a notice has ended, if it has. `later` are the source's newer notices. */
export function howEnded(news: UrgentNews, later: UrgentNews[], source: Source, now: Instant): Ending['how'] | null {
  const replaced = later.some((other) => isOutage(other) === isOutage(news));
  return byItself(news, source, now) ?? (replaced ? 'replaced' : null);
}

function byItself(news: UrgentNews, source: Source, now: Instant): Ending['how'] | null {
  if (source.removedAt !== null) return 'removed';
  if (isOutage(news)) {
    const { failures, latest } = source.health;
    return failures === 0 || (latest?.reason === 'part' && news.load.reason !== 'part') ? 'settled' : null;
  }
  const lapsed = source.lapsesAt <= now;
  if (news.kind === 'lapse') return lapsed ? null : 'settled';
  return lapsed ? 'lapsed' : isSettled(news, source) ? 'settled' : null;
}
