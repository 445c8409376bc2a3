import type { Mismatch, Outdated, PageState } from './assessment.js';
import type { Claim } from './claim.js';
import { distinct } from './lists.js';
import type { Standing } from './standing.js';
import { clip } from './words.js';

/** What became of the figure at the source. */
export function moveInWords(entry: Outdated): string {
  return `${moveInText(entry)}${entry.alternates ? ', on a page that has alternated between texts' : ''}`;
}

function moveInText({ was, now, elsewhere, rejected, superseded }: Outdated): string {
  if (rejected) return `${was.text} also stood in a text that was rejected${now === null ? '' : `; compare ${now}`}`;
  const move =
    now === null
      ? `${elsewhere === 'stayed' ? 'a passage with ' : ''}${was.text} was changed, moved or dropped in a version of the watched text`
      : `${was.text} → ${now}${superseded ? `; ${was.text} was in an undecided version` : ''}`;
  // A day without its year counts as the same date.
  const kept = was.kind === 'date' ? 'named that day' : `had ${was.text}`;
  if (elsewhere === 'stayed') return `${move}, but the text still ${kept} after that change`;
  return elsewhere === 'came' ? `${move}, but ${was.text} also came into the text` : move;
}

/** Of a figure that is also a new one, we cannot tell whether it is left over. */
export const stillInWords = ({ elsewhere }: Outdated): string => (elsewhere === 'came' ? '' : ' still');

function outdatedInWords(entry: Outdated, isPageKnown: boolean): string {
  const still = stillInWords(entry);
  const where =
    entry.value === null ? `Our page${isPageKnown ? `${still} says` : ' last said'}` : `Our ${entry.value} is${still}`;
  return `${where} “${entry.quote}” (${moveInWords(entry)})`;
}

/** It names the source where the claim has several. */
export function mismatchInWords(
  { field, published, written, lost, source }: Mismatch & { source: string },
  { sources }: Pick<Claim, 'sources'>,
): string {
  const whose = sources.length > 1 ? ` of ${source}` : '';
  const [ours, theirs] = [`Our ${field} is “${clip(published, 80)}”`, `“${clip(written, 80)}”`];
  return lost
    ? `${ours}, but another text said ${theirs}, and the accepted one${whose} has no ${field} that can be read`
    : `${ours}, but the accepted text${whose} says ${theirs}`;
}

/** No partner, check by hand or other rule can help with a page of our own. */
export function withoutAdviceForSources(message: string): string {
  const [fact = '', ...advice] = message.split(/(?<=[.?]) (?=\p{Lu})/u);
  return [fact, ...advice.filter((sentence) => !/partner|offer|by hand|“bytes”|anchor/.test(sentence))].join(' ');
}

/** Why we cannot say what our page states, or null if we can. */
export function pageProblemInWords(page: PageState | null): string | null {
  if (page?.failure != null) return `Our page could not be read: ${page.failure}`;
  return page?.readAt === null ? 'Our page has not been read yet.' : null;
}

/** Whether what our page stated is known to stand. That of a claim which has ended is no longer read. */
export function isPageCurrent({ pageError, reason }: Pick<Findings, 'pageError' | 'reason'>): boolean {
  return pageError === null && reason !== 'ended';
}

interface Findings extends Pick<Standing, 'reason'>, Pick<Claim, 'sources'> {
  outdated: Outdated[];
  mismatches: (Mismatch & { source: string })[];
  pageError: string | null;
}

/** A line for each thing that is wrong with a claim. A value is named once. */
export function faultsInWords(claim: Findings): string[] {
  const { outdated, mismatches } = claim;
  return distinct([
    ...mismatches.map((mismatch) => mismatchInWords(mismatch, claim)),
    ...outdated
      .filter(({ value }) => !mismatches.some(({ field }) => field === value))
      .map((entry) => outdatedInWords(entry, isPageCurrent(claim))),
  ]);
}

/** The same, and a line for what cannot be known. */
export function findingsInWords(claim: Findings): string[] {
  return [...faultsInWords(claim), ...(claim.pageError === null ? [] : [claim.pageError])];
}

/** Empty for a claim that is listed. */
export function unlistedInWords({ standing, reason }: Standing): string {
  if (standing !== 'lapsed') return '';
  return reason === 'check_failed' ? 'Not listed at least until a check passes' : 'Lapsed, and not listed';
}
