import { DAY, HOUR, type Instant, MINUTE } from '../../../core/time.js';

/** Slack words a date for each reader. Without `now`, nothing is called "today". */
export interface DateSettings {
  timeZone?: string;
  now?: Instant;
}

const FORMATS: Record<string, Intl.DateTimeFormatOptions> = {
  date: { dateStyle: 'long' },
  date_short: { dateStyle: 'medium' },
  date_long: { dateStyle: 'full' },
  date_slash: { day: '2-digit', month: '2-digit', year: 'numeric' },
  time: { timeStyle: 'short' },
  time_secs: { timeStyle: 'medium' },
};
const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });

const formatters = new Map<string, Intl.DateTimeFormat>();

/** Making one takes far longer than using it. */
function formatterFor(name: string, timeZone: string | undefined): Intl.DateTimeFormat {
  const key = `${name} ${timeZone ?? ''}`;
  const formatter = formatters.get(key) ?? new Intl.DateTimeFormat('en-US', { ...FORMATS[name], timeZone });
  formatters.set(key, formatter);
  return formatter;
}

function ago(ms: number): string {
  const [unit, length] =
    Math.abs(ms) >= DAY
      ? (['day', DAY] as const)
      : Math.abs(ms) >= HOUR
        ? (['hour', HOUR] as const)
        : (['minute', MINUTE] as const);
  return relative.format(Math.round(ms / length), unit);
}

/** Fills in tokens such as `{date_short_pretty}` and `{time}`. */
export function formatDate(instant: Instant, format: string, { timeZone, now }: DateSettings): string {
  const dayOf = (time: Instant): string => new Date(time).toLocaleDateString('en-CA', { timeZone });
  return format.replace(/\{(\w+?)(_pretty)?\}/g, (token, name: string, pretty: string | undefined) => {
    if (name === 'date_num') return dayOf(instant);
    if (name === 'ago') return now === undefined ? dayOf(instant) : ago(instant - now);
    if (pretty && now !== undefined) {
      const days = (Date.parse(dayOf(instant)) - Date.parse(dayOf(now))) / DAY;
      if (Math.abs(days) <= 1) return relative.format(days, 'day');
    }
    return Object.hasOwn(FORMATS, name) ? formatterFor(name, timeZone).format(instant).replace(/\s/g, ' ') : token;
  });
}
