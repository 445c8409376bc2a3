import { Refusal } from '../core/refusal.js';
import { clip } from '../core/words.js';
import { valuesOf } from './values.js';

/** A claim's last day as people type it, as `2026-05-31`. Of a range, it is the end. */
export function readLastDay(
  typed: string,
  { language, field = 'until' }: { language?: string | undefined; field?: string } = {},
): string {
  const days = valuesOf('date', typed, language).map((value) => value.split('/').at(-1) ?? '');
  const [day] = days;
  if (day !== undefined && days.length === 1 && !day.startsWith('--')) return day;
  const why =
    day === undefined
      ? 'is not a date'
      : days.length > 1
        ? `can mean ${days.slice(0, 3).join(' or ')}`
        : 'lacks its year';
  throw new Refusal('invalid', `“${clip(typed, 50)}” ${why}. Write it like 2026-05-31 or 31 May 2026.`, field);
}
