import type { RichTextBlockElement } from '@slack/types';
import type { Calendar } from '../../core/calendar.js';
import { divergenceInWords } from '../../core/event-words.js';
import { inForce, isDecision } from '../../core/records.js';
import { voidApprovals } from '../../core/review/approval.js';
import { keepsChanging, natureOf } from '../../core/review/state.js';
import { isManual } from '../../core/source.js';
import { OUR_CAUSE_IN_WORDS, speakerOf } from '../../core/source-words.js';
import { earliest } from '../../core/time.js';
import { hasWarning } from '../../core/warning.js';
import { clip, counted, nameOf, someOf } from '../../core/words.js';
import type { CandidateDetails } from '../../flows/views/candidate-details.js';
import {
  approvalOn,
  type CandidateView,
  hasMovedOn,
  isActive,
  mayShowAnother,
  owedFromBefore,
} from '../../flows/views/candidates.js';
import type { CardView } from '../../flows/views/card.js';
import { mendingDue } from '../../flows/views/claims.js';
import { standingInWords } from '../../present/standing.js';
import { actions, fitted, message, type Rendered, small } from '../blocks/layout.js';
import { bold, italic, lines, link, quote, rich, sourceLink, time } from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import { cardButtons, undoesAnother } from './card-buttons.js';
import { caveatLines } from './caveats.js';
import { mismatchLines, outdatedLines, unreadPageLines } from './claim-lines.js';
import { editsOf, figuresOf, gistOf, sincePreviousLine } from './edits.js';
import { fixButtons } from './outage.js';
import {
  approvalLine,
  decisionLine,
  endingOf,
  hasVoidApproval,
  lateCheckInWords,
  otherVersionLine,
  recurrenceLine,
  undoneInWords,
  updateElsewhereLine,
} from './outcome-lines.js';
import {
  deadlineLine,
  type Lines,
  listingLines,
  notLoadedLine,
  obstacleLine,
  ownerMention,
  runbookLine,
  soonerClaimLine,
  soonerLapseLine,
} from './source-lines.js';
import { sourceWarnings } from './warnings.js';

const MOST_EDITS = 5;
const MOST_EDITS_ONCE_CLOSED = 1;
const MOST_DECISIONS = 3;
const MOST_DIVERGENCES = 3;
const MOST_FINDINGS = 4;

/** One candidate, to be understood in ten seconds on a phone. */
export async function renderCard(
  { context: { calendar }, workspace }: SlackContext,
  found: CardView,
): Promise<Rendered> {
  const { source, decidable, details, newerCard, missingFiles } = found;
  const { comparison } = details;
  const current = newerCard && (await workspace.permalink(newerCard));
  const what = headline(found);
  const owner = decidable ? ownerMention(source) : [];

  return fitted(decidable ? MOST_EDITS : MOST_EDITS_ONCE_CLOSED, (most) => {
    const edits = details.areFiles ? null : comparison && editsOf(comparison, most);
    const pointer =
      decidable &&
      edits?.partial &&
      `The rest is under ⋯ › Show all${found.candidate.ruleOnly ? '' : ', and in the thread'}.`;
    return message(`${clip(nameOf(source.spec), 150)}${what}${comparison ? `: ${gistOf(comparison)}` : ''}`, [
      rich(
        lines([sourceLink(source.spec), what, ...owner], comparison && figuresOf(comparison)),
        ...(edits?.quotes ?? [opening(found, details)]),
      ),
      rich(lines(...ourSide(found, most > 0 ? MOST_FINDINGS : 1))),
      small(edits?.size ?? sizeOf(found, details), pointer, missingFiles),
      // A card with no room even for one edit keeps its buttons and little else.
      most > 0 &&
        rich(
          lines(
            ...caveatLines(found, comparison, details),
            ...(decidable ? remarks(found, details) : []),
            ...consequences(found, details),
          ),
        ),
      rich(lines(...progress(found, details, current, calendar))),
      cardButtons(found),
      found.outlook && actions(...fixButtons(source)),
      ...(most > 0 && saysWarnings(found) ? sourceWarnings(source) : []),
    ]);
  });
}

/**
 * A first version's card does, one that a failed request may have brought, and one whose documents are taken to be
 * followed; for as long as that version is the one that is read.
 */
function saysWarnings({ source, subject, candidate }: CandidateView): boolean {
  const missesDocument = Boolean(source.spec.rule.follow?.length) && hasWarning(source.response, 'documents_unread');
  const matters =
    natureOf(candidate, subject.key) === 'first' || hasWarning(source.response, 'requests_failed') || missesDocument;
  return matters && source.response?.version === candidate.version;
}

/** What the change makes wrong in what we publish, and where we cannot tell. */
function ourSide({ wrong, outlook, candidate, decidable }: CardView, most: number): Lines {
  const compared = outlook !== null && candidate.reference !== null && !candidate.ruleOnly;
  return [
    ...outdatedLines(wrong, most),
    ...(decidable ? mismatchLines(wrong, 1) : []),
    ...(compared ? unreadPageLines(outlook.claims, 1) : []),
  ];
}

function headline({ subject, candidate, cause }: CardView): string {
  const rule = `: ${OUR_CAUSE_IN_WORDS[cause]}`;
  return { key: ' has a new item', first: ' has its first version', change: ' changed', rule }[
    natureOf(candidate, subject.key)
  ];
}

function opening(
  { subject: { key, context } }: CandidateView,
  { texts, areFiles, version }: CandidateDetails,
): RichTextBlockElement | null {
  if (key !== null) return quote(context && `${clip(context, 600)}\n`, bold(clip(key, 500)));
  if (!texts) return null;
  // Of a file there is only a description, which is short enough to show both sides of.
  if (areFiles && texts.accepted !== '') {
    return quote(italic('Before'), `\n${texts.accepted}\n`, italic('After'), `\n${texts.observed}`);
  }
  const title = version?.title ?? null;
  const first = texts.observed.split('\n', 4).filter((line) => line !== title);
  return quote(title !== null && bold(`${clip(title, 120)}\n`), clip(first.slice(0, 3).join('\n'), 300));
}

function sizeOf({ subject }: CandidateView, { texts, areFiles }: CandidateDetails): string | null {
  if (subject.key !== null) return null;
  if (areFiles) return 'The file is kept, and is in the evidence pack.';
  return texts
    ? `${counted(texts.observed.length, 'character')}. The whole text is in the thread.`
    : 'Smallprint no longer keeps all that it needs to show this.';
}

function remarks(found: CandidateView, { sincePrevious }: CandidateDetails): Lines {
  const { subject, candidate } = found;
  return [
    sincePrevious && sincePreviousLine(sincePrevious, natureOf(candidate, subject.key)),
    mayShowAnother(found) && [
      bold('This page has alternated'),
      ' between versions, and may show another just now.',
      subject.review.alternates && ' This stays open until somebody decides.',
    ],
    keepsChanging(subject.review) && [
      bold('This page has changed again and again.'),
      ' This card is redrawn each time, without a new alert, so an edit may be older than this version.',
    ],
  ];
}

/** Needed while there is something to decide or to update. */
function consequences(found: CardView, { divergences, noise }: CandidateDetails): Lines {
  const { source, outlook } = found;
  const narrow = noise.length > 0 && [
    `The last two acceptances said “No impact”, so consider narrowing the rule. They were at: ${someOf(
      noise.map((place) => `“${clip(place, 50)}”`),
      3,
    )}.`,
  ];
  if (!outlook) return [narrow];
  const { standing, reason } = outlook;
  const speaker = mayShowAnother(found) ? 'this version' : speakerOf(source);
  return [
    ...divergences
      .slice(0, MOST_DIVERGENCES)
      .map((one) => [bold('Field '), clip(divergenceInWords(one, speaker, outlook.claims), 250)]),
    divergences.length > MOST_DIVERGENCES && [
      `${counted(divergences.length - MOST_DIVERGENCES, 'more field')} diverge.`,
    ],
    isManual(source.spec) ? notLoadedLine(source.spec) : obstacleLine(source),
    // Before a first version is accepted, a lapse is no news.
    standing === 'lapsed' &&
      reason !== 'never_accepted' && [
        found.subject.key !== null && 'The whole index · ',
        bold(`${standingInWords(outlook, isManual(source.spec))}.`),
      ],
    ...listingLines([outlook], isActive(found) ? {} : { listedAs: 'Listed', alone: true }),
    runbookLine(source.spec.runbook),
    narrow,
  ];
}

function otherTextLine(found: CandidateView): Lines[number] {
  const hasVariants = found.candidate.status === 'accepted' && found.subject.review.variants.length > 0;
  const why = hasMovedOn(found)
    ? 'Another text has been read since,'
    : hasVariants && 'The page may show another variant,';
  return why && [bold(why), ' so take the figures from the source itself.'];
}

/** Else a deadline that passed before the version was seen would look like a fault. */
function olderReviewLine(
  { subject: { review }, candidate, reviewDue }: CandidateView,
  calendar: Calendar,
): Lines[number] {
  const isOlder = reviewDue !== null && reviewDue < candidate.seenAt;
  return (
    isOlder &&
    review.clock !== null && ['The review began on ', time(review.clock, calendar), ', with an earlier version.']
  );
}

/** The decision that Undo would take back, where the card would not show it otherwise. */
function toUndoLine(found: CardView, calendar: Calendar): Lines[number] {
  const { toUndo, earlierObjections } = found;
  if (!toUndo || !undoesAnother(found) || earlierObjections.some(({ seq }) => seq === toUndo.seq)) return false;
  return ['On another version, ', ...decisionLine(toUndo, found, calendar, 200)];
}

function progress(
  found: CardView,
  { closedBy, recurrence }: CandidateDetails,
  current: string | null,
  calendar: Calendar,
): Lines {
  const { candidate, records, outlook } = found;
  const ending = endingOf(found, closedBy);
  // What was undone is in the history. It must not push what still holds off the card.
  const holding = new Set(inForce(records));
  const hadNoImpact = [...holding].some(({ act }) => act.kind === 'accept' && act.impact === 'none');
  const standing =
    records.length > MOST_DECISIONS
      ? records.filter((record) => holding.has(record) || record === records.at(-1))
      : records;
  // Nor may checks push off a dispute, the first of two acceptances, or the decision that Undo would take back.
  const kept = [
    [...holding].findLast(isDecision),
    [...holding].findLast(({ act }) => act.kind === 'reject'),
    approvalOn(found),
  ].map((record) => record?.seq);
  const shown = standing.filter((record, at) => kept.includes(record.seq) || at >= standing.length - MOST_DECISIONS);
  // Where the card asks for two people anew, it says why.
  const voided = hasVoidApproval(found) ? [] : voidApprovals(records, [found.subject]);
  // A change that nobody has accepted asks for no update.
  const toMend = found.wrong.filter(({ outdated, mismatches }) =>
    [...outdated, ...mismatches].some((one) => !found.decidable || one.candidate !== candidate.id),
  );

  const owed = owedFromBefore(found);
  const updateDue = earliest([found.updateDue, owed]) ?? mendingDue(toMend);
  const isForAnother = found.decidable && found.updateDue === null;

  return [
    ...found.earlierObjections.map((record) => otherVersionLine(record, found, calendar)),
    toUndoLine(found, calendar),
    ['Seen ', time(candidate.seenAt, calendar)],
    recurrenceLine(recurrence, calendar),
    ...shown.map((record) => [
      ...decisionLine(record, found, calendar, 200),
      undoneInWords(record, records),
      lateCheckInWords(record, candidate),
      voided.includes(record.seq) && '\nThat approval is void.',
    ]),
    records.length > shown.length && [
      `${counted(records.length - shown.length, 'more step is', 'more steps are')} in the history.`,
    ],
    approvalLine(found),
    outlook && deadlineLine('Decide', found.reviewDue, outlook.now, calendar),
    outlook && olderReviewLine(found, calendar),
    outlook &&
      deadlineLine(
        `Update our data${isForAnother ? ` for another ${owed === null ? 'text' : 'card'}` : ''}`,
        updateDue,
        outlook.now,
        calendar,
      ),
    outlook && soonerClaimLine([outlook], updateDue ?? found.reviewDue, calendar),
    outlook && soonerLapseLine(outlook, earliest([found.reviewDue, updateDue]), calendar),
    found.inheritsUpdate && !hadNoImpact && ['That includes the update that another card asked for.'],
    found.updateDue !== null &&
      hadNoImpact && ['That is owed from before this decision. Compare our data, and click “Data updated”.'],
    toMend.length === 0 && updateElsewhereLine(found, records),
    outlook && otherTextLine(found),
    ending !== null && [bold(ending)],
    current !== null && [
      link(current, candidate.status === 'superseded' ? 'Go to the card that took its place' : 'Go to the open card'),
    ],
  ];
}
