import { inChargeOf } from '../../core/absence.js';
import type { Calendar } from '../../core/calendar.js';
import { claimName } from '../../core/claim.js';
import { outlasts } from '../../core/claim-standing.js';
import { loadInWords } from '../../core/event-words.js';
import { looksGone } from '../../core/health.js';
import { distinct, groupBy, indexById } from '../../core/lists.js';
import { isManual, type SourceSpec } from '../../core/source.js';
import { circumstancesOf, type Lapse } from '../../core/standing.js';
import type { Source } from '../../core/stored.js';
import { type Instant, MINUTE } from '../../core/time.js';
import { clip, dayInWords, someOf } from '../../core/words.js';
import { type ClaimStatus, mendingDue, wrongWith } from '../../flows/views/claims.js';
import type { Outlook } from '../../flows/views/outlook.js';
import { isOfOneSource, lapseInWords, reasonInWords, remedyInWords, standingInWords } from '../../present/standing.js';
import { type Absent, bold, type Inline, mention, time } from '../blocks/text.js';

export type Lines = (Inline[] | Absent)[];

/** The claims that rest on some sources, by whether they are listed just now. `alone`: nothing else says how the source stands. */
export function listingLines(
  outlooks: Outlook[],
  { listedAs = 'Claims at stake', most = 5, alone = false } = {},
): Lines {
  const labels = {
    listed: listedAs,
    spared: 'Confirmed by a check of its own',
    relisted: 'Listed by a check of its own',
    unlisted: 'Not listed',
  };
  const entries = outlooks.flatMap(({ source, standing, claims }) =>
    claims.map((claim) => {
      const isUpdated = claim.assessments[source.id]?.updated === true && source.progress.clock === null;
      const lastsLonger = isUpdated || outlasts(claim, source);
      const isSpared = (standing !== 'confirmed' || lastsLonger) && claim.standing === 'confirmed';
      // Lest a claim pass for confirmed because its source is.
      const isInDoubt = (standing === 'confirmed' || alone) && claim.standing === 'under_review';
      const listing = standing === 'lapsed' || lastsLonger ? 'relisted' : 'listed';
      const label = labels[isSpared ? 'spared' : claim.listed ? listing : 'unlisted'];
      return {
        id: claim.id,
        label,
        name: clip(claimName(claim), 50) + (isInDoubt ? ' (not confirmed)' : remarkOn(claim, standing)),
      };
    }),
  );
  const byLabel = groupBy(indexById(entries).values(), ({ label }) => label);
  return Object.values(labels).map((label) => {
    const names = byLabel.get(label)?.map(({ name }) => name);
    return names && [bold(`${label}: `), someOf(names.sort(), most)];
  });
}

function remarkOn(claim: ClaimStatus, ofSource: Outlook['standing']): string {
  const { listed, reason, manual } = claim;
  if (listed || reason === null || reason === 'ended' || ofSource === 'lapsed') return lastDayOf(claim);
  if (reason === 'check_failed') return ' (a failed check stands: check the claim)';
  return ` (${isOfOneSource(claim) ? 'at one of its sources, ' : ''}${reasonInWords(reason, manual)})`;
}

/** A claim with a last day goes off the list whatever its source does. */
function lastDayOf({ until, reason }: ClaimStatus): string {
  if (until === null) return '';
  return reason === 'ended' ? ' (its last day is over)' : ` (last day: ${dayInWords(until)})`;
}

/** Whether the source is confirmed, until when, and which of its claims are listed. */
export function standingLines(outlook: Outlook, calendar: Calendar): Lines {
  const { standing, source, ahead } = outlook;
  const manual = isManual(source.spec);
  const prospect: Inline[] =
    standing === 'lapsed'
      ? [` ${lapseInWords(source, outlook.now)}`]
      : ahead
        ? [' It lapses ', ...onUnless(ahead, source, calendar)]
        : [' The source stays so while the page is read and unchanged.'];
  return [
    [bold(`${standingInWords(outlook, manual)}.`), ...prospect],
    ...listingLines([outlook], { listedAs: 'Listed', most: 10 }),
  ];
}

/** Completes “It lapses …”. */
export function onUnless({ at, reason }: Lapse, source: Source, calendar: Calendar): Inline[] {
  return ['on ', time(at, calendar), `, unless ${remedyInWords(reason, circumstancesOf(source))}.`];
}

export function notLoadedLine(spec: SourceSpec): Inline[] {
  return [bold(`This source is ${isManual(spec) ? 'checked by hand' : 'paused'},`), ' so the page is not read.'];
}

/** Why the page is not being read, if it is not. */
export function obstacleLine({ spec, health }: Source): Inline[] | false {
  if (spec.paused) return notLoadedLine(spec);
  if (health.failures === 0 || !health.latest || isManual(spec)) return false;
  if (health.latest.reason === 'part') return [bold('Not all of it is read. '), clip(loadInWords(health.latest), 500)];
  const gone = looksGone(health.latest) ? 'looks gone' : 'looked gone in an earlier load';
  return [
    bold(health.lookedGone ? `The page ${gone}. The last load: ` : 'The last load failed: '),
    clip(loadInWords(health.latest), 300),
  ];
}

export function ownerMention(source: Source): Inline[] {
  return ownerMentions([source], 1).flatMap((one) => [' · ', ...one]);
}

/** Each person in charge once. */
export function ownerMentions(sources: Source[], most: number): Inline[][] {
  return [...groupBy(sources, inChargeOf)]
    .flatMap(([owner, theirs]) =>
      owner === undefined ? [] : [[mention(owner), theirs.every(({ deputy }) => deputy !== null) && ' as deputy']],
    )
    .slice(0, most);
}

export function runbookLine(runbook: string | undefined, longest = 1000): Inline[] | false {
  return runbook !== undefined && [bold('Runbook: '), clip(runbook, longest)];
}

/** `task` is what has to happen by then: “Decide”, say. */
export function deadlineLine(task: string, due: Instant | null, now: Instant, calendar: Calendar): Inline[] | false {
  if (due === null) return false;
  return due > now
    ? [bold(`${task} by `), time(due, calendar)]
    : [bold(`${task} now: overdue, due `), time(due, calendar)];
}

/** A claim that was wrong before a change came is due before that change's deadline. */
export function soonerClaimLine(
  outlooks: Pick<Outlook, 'source' | 'claims' | 'now'>[],
  due: Instant | null,
  calendar: Calendar,
): Inline[] | false {
  // Whole, since it may be another of its sources that has set a claim's deadline.
  const wrong = outlooks.flatMap(({ claims, source }) =>
    claims.filter((claim) => wrongWith([claim], [source]).length > 0),
  );
  const first = mendingDue(wrong);
  // Times are shown to the minute.
  if (!outlooks[0] || due === null || first === null || first > due - MINUTE) return false;
  const names = wrong.filter((claim) => mendingDue([claim]) === first).map((claim) => clip(claimName(claim), 60));
  return deadlineLine(
    `Update what was already wrong in ${someOf(distinct(names), 3)}`,
    first,
    outlooks[0].now,
    calendar,
  );
}

/** A source that is not being read may lapse before its card's deadline. */
export function soonerLapseLine(
  { source, standing, ahead }: Outlook,
  due: Instant | null,
  calendar: Calendar,
  than = 'sooner',
): Inline[] | false {
  // Times are shown to the minute.
  if (due === null || standing === 'lapsed' || !ahead || ahead.at > due - MINUTE) return false;
  return [`It lapses ${than}, `, ...onUnless(ahead, source, calendar)];
}
