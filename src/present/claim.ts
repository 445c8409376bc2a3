import type { Calendar } from '../core/calendar.js';
import { faultsInWords } from '../core/claim-words.js';
import { clip, dayInWords, when } from '../core/words.js';
import type { ClaimStatus } from '../flows/views/claims.js';
import { standingInWords } from './standing.js';

export function claimStandingInWords(claim: ClaimStatus, calendar: Calendar): string {
  const { validUntil, until, lastChecked } = claim;
  const unchecked = `Not yet checked against ${claim.sources.length > 1 ? 'all its sources' : 'its source'}.`;
  return [
    standingInWords(claim),
    validUntil === null ? 'Not listed' : `Listed, for now until ${when(validUntil, calendar)}`,
    ...(until === null ? [] : [`Last day: ${dayInWords(until)}`]),
    lastChecked === null ? unchecked : `Last checked ${when(lastChecked, calendar)}.`,
  ].join('. ');
}

/** The first of the things that are wrong with it, a line each, and why there may be more. */
export function someFindings(claim: ClaimStatus, most: number, longest = Infinity): string[] {
  const findings = faultsInWords(claim);
  const rest = findings.length > most ? `And ${findings.length - most} more.` : null;
  return [...findings.slice(0, most), rest, claim.pageError].flatMap((line) =>
    line === null ? [] : clip(line, longest),
  );
}

/** For a terminal. */
export function claimLines(claim: ClaimStatus, calendar: Calendar): string[] {
  const findings = someFindings(claim, 20).map((line) => `  ${line.replace(/\s+/g, ' ')}`);
  return [`${claim.id}  ${claimStandingInWords(claim, calendar)}`, ...findings];
}
