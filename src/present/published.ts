import type { NumberedOurText } from '../core/assessment.js';
import type { Calendar } from '../core/calendar.js';
import type { Claim } from '../core/claim.js';
import { dayInWords, when } from '../core/words.js';

/** All that a claim said but its sources. */
export function publishedInWords({ values, name, page, until }: Omit<Claim, 'id'>): string {
  const pairs = Object.entries(values).map(([field, value]) => `${field} = “${value}”`);
  return [
    pairs.join(', ') || 'no values recorded',
    ...(name === null ? [] : [`named “${name}”`]),
    ...(until === null ? [] : [`valid until ${dayInWords(until)}`]),
    ...(page === null ? [] : [`stated on ${page}`]),
  ].join('; ');
}

export function sightingInWords({ firstSeenAt, lastSeenAt }: NumberedOurText, calendar: Calendar): string {
  const first = when(firstSeenAt, calendar);
  return firstSeenAt === lastSeenAt ? `read on ${first}` : `read from ${first} to ${when(lastSeenAt, calendar)}`;
}
