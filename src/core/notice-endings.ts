import { isSettled } from './deadlines.js';
import { type Ending, isOutage, type UrgentNews } from './notices.js';
import type { Source } from './stored.js';
import type { Instant } from './time.js';

/** How the matter of a notice has ended, if it has. `later` are the source's newer notices. */
export function howEnded(news: UrgentNews, later: UrgentNews[], source: Source, now: Instant): Ending['how'] | null {
  const replaced = later.some((other) => isOutage(other) === isOutage(news));
  return byItself(news, source, now) ?? (replaced ? 'replaced' : null);
}

function byItself(news: UrgentNews, source: Source, now: Instant): Ending['how'] | null {
  if (source.removedAt !== null) return 'removed';
  if (isOutage(news)) return source.health.failures === 0 ? 'settled' : null;
  const lapsed = source.lapsesAt <= now;
  if (news.kind === 'lapse') return lapsed ? null : 'settled';
  return lapsed ? 'lapsed' : isSettled(news, source) ? 'settled' : null;
}
