import { Cron } from 'croner';
import { DAY, HOUR, type Instant, MINUTE } from './time.js';

/** The day so many days after another, both as `2026-05-03`. */
export function daysAfter(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);
}

/** Local days and times in one time zone. */
export class Calendar {
  private readonly numeric: Intl.DateTimeFormat;
  /** A list of claims asks for the same few days thousands of times. */
  private readonly starts = new Map<string, Instant>();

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

  startOf(day: string): Instant {
    let start = this.starts.get(day);
    // Some zones skip midnight itself.
    for (let wall = Date.parse(day); start === undefined; wall += HOUR / 2) [start] = this.instantsShowing(wall);
    this.starts.set(day, start);
    return start;
  }

  /** The first instant that is no longer of that day. */
  endOf(day: string): Instant {
    return this.startOf(daysAfter(day, 1));
  }

  /** When local clocks showed what a clock in UTC shows at `wall`: once, twice or never. */
  instantsShowing(wall: Instant): Instant[] {
    const offsetAt = (instant: Instant): number =>
      Date.parse(`${this.minute(instant).replace(' ', 'T')}Z`) - Math.floor(instant / MINUTE) * MINUTE;
    const offsets = new Set([offsetAt(wall - DAY), offsetAt(wall + DAY)]);
    return [...offsets].filter((offset) => offsetAt(wall - offset) === offset).map((offset) => wall - offset);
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
