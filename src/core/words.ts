import type { Calendar } from './calendar.js';
import { MB } from './size.js';
import type { Instant } from './time.js';

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export function nameOf(spec: { id: string; name?: string | undefined }): string {
  return spec.name ?? spec.id;
}

/** The start of a text, never with half a character. */
export function clip(text: string, max: number): string {
  return text.length <= max
    ? text
    : `${text
        .slice(0, Math.max(max - 1, 0))
        .replace(/[\ud800-\udbff]$/, '')
        .trimEnd()}…`;
}

/** `a, b, c and 4 more` */
export function someOf(items: string[], most: number, total = items.length): string {
  const shown = items.slice(0, most);
  return total > shown.length ? `${shown.join(', ')} and ${total - shown.length} more` : shown.join(', ');
}

export function megabytes(bytes: number): string {
  return `${(bytes / MB).toLocaleString('en', { maximumFractionDigits: 1 })} MB`;
}

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** `Sun 3 May 2026` for `2026-05-03`. */
export function dayInWords(day: string): string {
  const date = new Date(day);
  return `${WEEKDAYS[date.getUTCDay()] ?? ''} ${date.getUTCDate()} ${MONTHS[date.getUTCMonth()] ?? ''} ${date.getUTCFullYear()}`;
}

/** `Sun 3 May 2026, 14:05`, in the team's time zone. */
export function when(instant: Instant, calendar: Calendar): string {
  const [day = '', time = ''] = calendar.minute(instant).split(' ');
  return `${dayInWords(day)}, ${time}`;
}

/** Outside text without what PostgreSQL refuses: NUL, and half a character. */
export function storable(text: string): string {
  return text.replaceAll('\0', '').toWellFormed();
}
