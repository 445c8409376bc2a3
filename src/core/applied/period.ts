import { type Calendar, daysAfter } from '../calendar.js';
import { Refusal } from '../refusal.js';
import { DAY, type Instant } from '../time.js';
import { clip } from '../words.js';

/** Both ends belong to it. They are equal for a moment. */
export interface Period {
  from: Instant;
  to: Instant;
}

const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ]+(\d\d?):(\d\d)(:\d\d(?:\.\d{1,3})?)? ?(Z|[+-]\d\d:\d\d)?)?$/i;
const YEAR_LAST = /^\d\d?[./-]\d\d?[./-]\d{2,4}\b/;
const HOW = 'Write it as year-month-day, such as 2026-05-03, or with a time: 2026-05-03 14:05.';

/** The local day, as far as it has passed, or the moment that somebody means. */
export function periodOf(typed: string, calendar: Calendar, now: Instant): Period {
  const text = typed.trim();
  const refuse = (why: string): Refusal => new Refusal('invalid', `“${clip(text, 50)}” ${why}`, 'date');
  const today = calendar.day(now);
  const named = new Map([
    ['today', today],
    ['yesterday', daysAfter(today, -1)],
  ]).get(text.toLowerCase());

  const [, day, hour, minute = '00', seconds = ':00', offset] = DATE.exec(named ?? text) ?? [];
  if (day === undefined)
    throw refuse(`${YEAR_LAST.test(text) ? 'can be read as day-month or as month-day' : 'is not a date'}. ${HOW}`);
  const shown = `${day}T${(hour ?? '').padStart(2, '0')}:${minute}${seconds}`;
  const wall = Date.parse(`${shown}Z`);
  const exact = Date.parse(`${shown}${offset?.toUpperCase() ?? 'Z'}`);
  if (Number.isNaN(exact) || !new Date(wall).toISOString().startsWith(day)) throw refuse('is not in the calendar.');
  if (wall < 0) throw refuse('lies before 1970.');
  if (wall > now + DAY) throw refuse('lies in the future.');

  const [from, again] =
    hour === undefined ? [calendar.startOf(day)] : offset ? [exact] : calendar.instantsShowing(wall);
  if (from === undefined) throw refuse(`never came in ${calendar.timeZone}: the clocks went forward.`);
  if (again !== undefined) {
    const choices = [from, again].map((instant) => new Date(instant).toISOString().replace('.000', ''));
    throw refuse(`came twice in ${calendar.timeZone}, since the clocks went back. Ask for ${choices.join(' or ')}.`);
  }
  if (from > now) throw refuse('lies in the future.');
  return { from, to: hour === undefined ? Math.min(calendar.endOf(day) - 1, now) : from };
}
