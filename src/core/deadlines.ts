import type { Calendar } from './calendar.js';
import type { UrgentNews } from './notices.js';
import { warningTime } from './schedule.js';
import { isManual } from './source.js';
import { firstLapse, standingOf } from './standing.js';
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
  if (standing === 'lapsed') return source.lapseNoticed || reason === null ? null : { kind: 'lapse', reason, manual };

  const lapse = firstLapse(source);
  if (source.warnedOf === lapse.at || now < warningTime(lapse.at, calendar)) return null;
  // A healthy source with a short freshness limit is always close to it, and its next load moves it on.
  const willBeRefreshed =
    lapse.reason === 'stale' && source.health.failures === 0 && source.dueAt !== null && source.dueAt < lapse.at;
  return willBeRefreshed ? null : { kind: 'warning', reason: lapse.reason, manual, lapsesAt: lapse.at };
}
