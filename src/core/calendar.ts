import { Cron } from 'croner';
import { DAY, type Instant } from './time.js';

/** Local days and times in one time zone. */
export class Calendar {
  private readonly numeric: Intl.DateTimeFormat;

  constructor(readonly timeZone: string) {
    this.numeric = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  }

  /** `2026-05-03` */
  day(instant: Instant): string {
    return this.numeric.format(instant).slice(0, 10);
  }

  /** `2026-05-03 14:05` */
  minute(instant: Instant): string {
    return this.numeric.format(instant);
  }

  /** 0 for Sunday. */
  weekday(instant: Instant): number {
    return new Date(this.day(instant)).getUTCDay();
  }

  /** The next time that the clock shows `time`. One that daylight saving skips or repeats comes once. */
  next(time: string, after: Instant): Instant {
    const [hour, minute] = time.split(':').map(Number);
    const daily = new Cron(`${minute ?? 0} ${hour ?? 0} * * *`, { timezone: this.timeZone, mode: '5-part' });
    const next = daily.nextRun(new Date(after))?.getTime() ?? after + DAY;
    // Asked from within a repeated hour, croner answers with that hour's first pass.
    return next > after ? next : this.next(time, after + DAY / 12);
  }

  /** The latest time, up to `now`, that the clock showed `time`. */
  latest(time: string, now: Instant): Instant {
    let latest = this.next(time, now - 2 * DAY);
    for (let next = latest; next <= now; next = this.next(time, next)) latest = next;
    return latest;
  }
}
