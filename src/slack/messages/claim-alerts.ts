import { LAST_DAY } from '../../core/assessment.js';
import type { Calendar } from '../../core/calendar.js';
import { claimName } from '../../core/claim.js';
import { outlasts } from '../../core/claim-standing.js';
import { faultsInWords, moveInWords } from '../../core/claim-words.js';
import { lapseAhead } from '../../core/deadlines.js';
import { distinct } from '../../core/lists.js';
import { circumstancesOf, type StandingReason } from '../../core/standing.js';
import type { Source } from '../../core/stored.js';
import { earliest, type Instant, MINUTE } from '../../core/time.js';
import { clip, counted, dayInWords, nameOf, when } from '../../core/words.js';
import type { ClaimLapseView, TakenBackView } from '../../flows/views/claim-messages.js';
import type { ClaimStatus } from '../../flows/views/claims.js';
import { reasonInWords, remedyInWords } from '../../present/standing.js';
import { actions, button, commandButton, fitted, message, type Rendered, small } from '../blocks/layout.js';
import { bold, bullets, type Inline, joined, lines, rich, sourceLink, time } from '../blocks/text.js';
import { claimLink, mismatchLines, outdatedLines } from './claim-lines.js';
import { ownerMention, ownerMentions } from './source-lines.js';

const MOST_LISTED = 30;
const MOST_FINDINGS = 3;

/** The partner took a change back that we may have taken over. */
export function renderTakenBack(
  { source, pin, wrong, updateNeeded, back, seenAt, byEdit }: TakenBackView,
  calendar: Calendar,
): Rendered {
  const news = byEdit
    ? ': with an edit of the source, a change went that we may have taken over.'
    : ' took a change back, which we may have taken over.';
  // Not “it has come back”: an undo may have opened it.
  const since = back && (back === 'open' ? 'It is open again, and awaits a decision.' : 'It has been accepted since.');
  const owed = updateNeeded && 'Our data must be compared again.';
  const task = [since, owed].filter(Boolean).join(' ') || 'This notice asks for nothing more.';
  return fitted(MOST_FINDINGS, (most) =>
    message(`${nameOf(source.spec)}${news} ${task}`, [
      rich(
        lines(
          [sourceLink(source.spec), `${news} `, bold(task), ...(updateNeeded ? ownerMention(source) : [])],
          ['That change was seen on ', time(seenAt, calendar)],
          ...outdatedLines(wrong, most),
          ...mismatchLines(wrong, most),
        ),
      ),
      updateNeeded && actions(button('Data updated', 'data_updated', pin, { style: 'primary' })),
    ]),
  );
}

/** A claim's own lapse may be off the table while its source's keeps it unlisted, or will. */
function sinceInWords({ listed, reason, manual, validUntil }: ClaimStatus, at: Instant, isWarning: boolean): string {
  if (!listed && reason !== null) return `At present it is not listed: ${reasonInWords(reason, manual)}.`;
  // Times are shown to the minute.
  if (validUntil !== null && Math.abs(validUntil - at) < MINUTE) return 'That deadline is now its source’s.';

  return isWarning ? 'The claim’s own deadline was called off.' : 'That lapse is over.';
}

/** Another lapse of the claim's own may come before the one that a warning names. */
function soonerInWords({ ownLapses: [first] }: ClaimStatus, at: Instant, calendar: Calendar): string | false {
  if (!first || first.at >= at || first.reason === 'ended') return false;
  return ` Another deadline comes sooner, on ${when(first.at, calendar)}.`;
}

/** Leads up to the time of a lapse, which the claim's last day may forestall. */
function lapsesInWords({ ownLapses: [first], until, listed }: ClaimStatus, at: Instant): string {
  return listed && until !== null && first?.reason === 'ended' && first.at < at
    ? `: whatever is done, it is not listed after ${dayInWords(until)}, its last day. Without that day, it would lapse on `
    : ' lapses on ';
}

function soonerAtSource(claim: ClaimStatus, at: Instant, sources: Source[]): string | false {
  const own = sources.filter((source) => claim.sources.includes(source.id) && !outlasts(claim, source));
  const first = earliest(own.map((source) => lapseAhead(source)?.at ?? null)) ?? Infinity;
  // Times are shown to the minute.
  return first < at + MINUTE && ` Its source has a deadline ${first > at - MINUTE ? 'then too' : 'before that'}.`;
}

/** Not "it lapsed on": it may have been unlisted before, or an undo may have brought back a deadline that had passed. */
const HAD_LAPSED: Partial<Record<StandingReason, string>> = {
  check_failed: 'a check failed',
  review_overdue: 'a review was due',
  update_overdue: 'its update was due',
};

/** Mending the claim's `own` cause does not list it while it has a graver one. */
function causesInWords({ reason, manual, listed }: ClaimStatus, own: string): string {
  return distinct([own, listed || reason === null ? null : reasonInWords(reason, manual)]).join('; and ');
}

/** The partner may have extended the offer. */
function movedDateInWords({ outdated }: ClaimStatus): string | false {
  const entry = outdated.find(({ value }) => value === LAST_DAY);
  return entry !== undefined && ` Its source has changed that date: ${moveInWords(entry)}.`;
}

/** Claims that end or lapse on their own account. The warning of a last day turns into the notice. */
export function renderClaimLapses({ lapses, sources, now }: ClaimLapseView, calendar: Calendar): Rendered {
  const [first] = lapses;
  const holding = lapses.filter(({ holds }) => holds);
  const ahead = holding.filter(({ at, status }) => at > now && status?.listed).length;
  const unlisted = lapses.filter(({ status }) => status?.listed === false).length;
  const subject =
    first?.status && lapses.length === 1
      ? clip(claimName(first.status), 100)
      : counted(ahead || (holding.length > 0 ? unlisted : lapses.length), 'claim');
  const title = `${subject}: ${holding.length === 0 ? 'a past notice' : ahead > 0 ? 'about to be unlisted' : 'not listed'}`;
  const lineOf = ({
    claim,
    name = claim,
    status,
    reason,
    at,
    holds,
    came,
    isWarning,
  }: ClaimLapseView['lapses'][number]): Inline[] => {
    if (!status) return [`The claim then called “${clip(name, 60)}” has been removed.`];
    const lastDay = dayInWords(calendar.day(at - 1));
    if (!holds && reason === 'ended')
      return [
        claimLink(status),
        `: its last day is no longer ${lastDay}.`,
        status.reason === 'ended'
          ? ' It has ended, and is not listed.'
          : !status.listed && ` ${sinceInWords(status, at, isWarning)}`,
      ];
    if (!holds)
      return [
        claimLink(status),
        isWarning ? ' was to lapse on ' : ` had lapsed, as ${HAD_LAPSED[reason] ?? 'a check or a load was due'} on `,
        time(at, calendar),
        isWarning && came && ', and that deadline passed',
        `. ${sinceInWords(status, at, isWarning && !came)}`,
      ];
    const already = at > now && !status.listed && ` ${sinceInWords(status, at, isWarning)}`;
    if (reason === 'ended')
      return [
        claimLink(status),
        at > now
          ? ` has its last day on ${lastDay}, and is not listed after that day.`
          : ` had its last day on ${lastDay}, and is not listed.`,
        movedDateInWords(status),
        already,
      ];
    // The lapse itself has a message of its own.
    if (isWarning && at <= now)
      return [
        claimLink(status),
        ' was to lapse on ',
        time(at, calendar),
        `. That deadline has passed, and it is not listed: ${reasonInWords(status.reason ?? reason, status.manual)}.`,
      ];
    const isUpdate = reason === 'update_overdue';
    const cause = status.ownLapses.find((lapse) => lapse.at === at)?.source;
    const source = sources.find(({ id }) => id === cause);
    const circumstances = source ? circumstancesOf(source) : { manual: true };
    // A claim's own fault ends when it is mended, whether or not anybody says so.
    const isOwnFault = isUpdate && faultsInWords(status).length > 0;
    const remedy = isOwnFault ? 'our data is updated' : remedyInWords(reason, circumstances);
    const unseen = isUpdate && status.pageError !== null && ' Our page cannot be read, so an update of it is not seen.';
    return at > now
      ? [
          claimLink(status),
          lapsesInWords(status, at),
          time(at, calendar),
          `, unless ${remedy}.`,
          unseen,
          already || soonerInWords(status, at, calendar) || soonerAtSource(status, at, sources),
        ]
      : [
          claimLink(status),
          ` has lapsed, and is not listed: ${causesInWords(status, reasonInWords(reason, circumstances.manual))}.`,
          unseen,
        ];
  };
  const mentions = holding.length > 0 ? ownerMentions(sources, 10) : [];
  const shown = [...holding, ...lapses.filter(({ holds }) => !holds)];
  return fitted(Math.min(lapses.length, MOST_LISTED), (most) =>
    message(title, [
      first && lapses.length === 1
        ? rich(lines(joined([lineOf(first), ...mentions], ' · ')))
        : rich(lines(joined([[bold(title)], ...mentions], ' · ')), bullets(shown.slice(0, most).map(lineOf))),
      small(lapses.length > Math.max(most, 1) && `And ${lapses.length - most} more.`),
      holding.length > 0 &&
        actions(
          first && lapses.length === 1 ? button('Open', 'edit_claim', first.claim) : commandButton('Claims', 'claims'),
        ),
    ]),
  );
}
