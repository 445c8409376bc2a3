import type { Calendar } from '../calendar.js';
import { Refusal } from '../refusal.js';
import { DAY, HOUR, type Instant, MINUTE } from '../time.js';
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
    hour === undefined ? [startOf(day, calendar)] : offset ? [exact] : instantsShowing(wall, calendar);
  if (from === undefined) throw refuse(`never came in ${calendar.timeZone}: the clocks went forward.`);
  if (again !== undefined) {
    const choices = [from, again].map((instant) => new Date(instant).toISOString().replace('.000', ''));
    throw refuse(`came twice in ${calendar.timeZone}, since the clocks went back. Ask for ${choices.join(' or ')}.`);
  }
  if (from > now) throw refuse('lies in the future.');
  return { from, to: hour === undefined ? Math.min(startOf(daysAfter(day, 1), calendar) - 1, now) : from };
}

function daysAfter(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);
}

/** Some zones skip midnight itself. */
function startOf(day: string, calendar: Calendar): Instant {
  for (let wall = Date.parse(day); ; wall += HOUR / 2) {
    const [first] = instantsShowing(wall, calendar);
    if (first !== undefined) return first;
  }
}

/** When local clocks showed what a clock in UTC shows at `wall`: once, twice or never. */
function instantsShowing(wall: Instant, calendar: Calendar): Instant[] {
  const offsetAt = (instant: Instant): number =>
    Date.parse(`${calendar.minute(instant).replace(' ', 'T')}Z`) - Math.floor(instant / MINUTE) * MINUTE;
  const offsets = new Set([offsetAt(wall - DAY), offsetAt(wall + DAY)]);
  return [...offsets].filter((offset) => offsetAt(wall - offset) === offset).map((offset) => wall - offset);
}
