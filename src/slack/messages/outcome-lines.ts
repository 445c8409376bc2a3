import type { Calendar } from '../../core/calendar.js';
import { deedInWords, noteOf } from '../../core/event-words.js';
import type { Ending, UrgentNews } from '../../core/notices.js';
import { type ChainRecord, inForce, isEscalation, isWrongPage } from '../../core/records.js';
import { approvalsOf } from '../../core/review/approval.js';
import { type Candidate, isFromEarlierReview } from '../../core/review/state.js';
import { clip } from '../../core/words.js';
import type { CandidateView, Recurrence } from '../../flows/views/candidates.js';
import { bold, type Inline, mention, time } from '../blocks/text.js';

/** Who did what, and when. The name is the one recorded, so that it neither pings nor changes later. */
export function recordLine({ actor, act, at }: ChainRecord, calendar: Calendar, noteLength = 300): Inline[] {
  const note = noteOf(act);
  return [
    bold(clip(actor.name, 80)),
    ` ${deedInWords(act)}`,
    ...(act.kind === 'escalate' ? [' to ', mention(act.to)] : []),
    ...(act.kind === 'escalate' && act.deputy !== undefined
      ? [', who was away, and to the deputy ', mention(act.deputy)]
      : []),
    ' · ',
    time(at, calendar),
    note !== null && `\n“${clip(note, noteLength)}”`,
  ];
}

export const REQUEST_ENDED = 'That request ended when the change went.';

/** As `recordLine`, for a decision on a change that may have gone and come back since. */
export function decisionLine(
  record: ChainRecord,
  { subject, decidable }: Pick<CandidateView, 'subject' | 'decidable'>,
  calendar: Calendar,
  noteLength?: number,
): Inline[] {
  const hasEnded = decidable && isEscalation(record) && isFromEarlierReview(record, subject.review);
  return [...recordLine(record, calendar, noteLength), hasEnded && `\n${REQUEST_ENDED}`];
}

/** Not “an earlier one”: a card that is reopened supersedes a later version. */
export function otherVersionLine(
  record: ChainRecord,
  found: Pick<CandidateView, 'subject' | 'decidable'>,
  calendar: Calendar,
): Inline[] {
  return ['On another version, ', ...decisionLine(record, found, calendar, 200)];
}

export function recurrenceLine(recurrence: Recurrence | null, calendar: Calendar): Inline[] | null {
  return (
    recurrence && [
      'This text was first read on ',
      time(recurrence.firstReadAt, calendar),
      recurrence.wasAccepted ? ', and has been accepted before.' : '.',
    ]
  );
}

/** Follows the line of an undo. */
export function undoneInWords({ act }: ChainRecord, among: ChainRecord[]): string | false {
  const undone = act.kind === 'undo' && among.find(({ seq }) => seq === act.of);
  return undone ? `\nUndone: ${recordInWords(undone)}` : false;
}

/** Follows the line of a check, which would otherwise read as if our data had been compared with the card's version. */
export function lateCheckInWords({ act, at }: ChainRecord, candidate: Candidate): string | false {
  const hadGone = ['superseded', 'reverted'].includes(candidate.status) && at > (candidate.closedAt ?? Infinity);
  return act.kind === 'check' && hadGone && '\nThat was after this version had gone.';
}

/** For a place that takes no mention. */
export function recordInWords({ actor, act }: ChainRecord): string {
  const to = act.kind === 'escalate' && act.toName !== undefined ? ` to ${clip(act.toName, 50)}` : '';
  return `${clip(actor.name, 50)} ${deedInWords(act)}${to}`;
}

/** Why a candidate that nobody accepted or rejected is no longer open. */
export function endingOf(
  { source, subject, candidate, decisions, hadVariants }: CandidateView,
  closedBy: string | null = null,
): string | null {
  if (candidate.status === 'open')
    return source.removedAt === null ? null : 'This source was removed, so this awaits no decision.';
  const edit = `${closedBy === null ? 'an' : `${clip(closedBy, 80)}’s`} edit of the source`;
  // Not "the page changed": an upgrade of the reader may have brought that text.
  if (candidate.status === 'superseded')
    return candidate.closedByRevision === null
      ? 'Superseded: another text has been read since.'
      : `Superseded: the page was read anew after ${edit}.`;
  if (candidate.status === 'ended')
    return 'This change awaits no decision: it compares with a text whose acceptance was undone.';
  if (candidate.status === 'rejected' && !inForce(decisions).some(isWrongPage))
    return 'This text was rejected as the wrong page, on another card.';
  if (candidate.status !== 'reverted') return null;
  if (subject.key !== null) return 'Closed: our reviewed data now cites it.';
  if (candidate.closedByRevision === null)
    return `Reverted: the page went back to ${hadVariants ? 'one of the accepted variants' : 'the accepted text'}.`;
  // Not "by the edit": the partner may have gone back before the page was read again.
  return `Closed after ${edit}: the page was read anew, and the text equalled the accepted one.`;
}

/** How the matter of a notice ended. It must stay true whatever happens later. */
export function noticeEndingLine(
  kind: UrgentNews['kind'] | 'part' | 'moved',
  { how, at }: Ending,
  calendar: Calendar,
  { sooner = false } = {},
): Inline[] {
  const settled = {
    gone: 'The address gave a text',
    unreadable: 'The address gave a text',
    moved: 'Another address was read in its place',
    part: 'No followed document failed any more',
    warning: 'The source’s own warning was called off',
    lapse: 'The source’s own lapse ended',
  };
  const what = {
    settled: settled[kind],
    lapsed: sooner ? 'It lapsed sooner, as noted' : 'It did lapse, as noted',
    replaced: 'A newer notice took this one’s place',
    removed: 'The source was removed',
    undone: 'The rejection was undone',
  }[how];
  return [bold(`${what} on `), time(at, calendar)];
}

/** Where an acceptance asked for an update, and nothing among the card's own records says what became of that. */
export function updateElsewhereLine(
  { source, candidate, updateDue }: CandidateView,
  records: ChainRecord[],
): Inline[] | false {
  const last = inForce(records).findLast(
    ({ act }) => act.kind === 'accept' || (act.kind === 'check' && act.result !== 'differs'),
  );
  const asked = candidate.status === 'accepted' && last?.act.kind === 'accept' && last.act.impact === 'update';
  if (!asked) return false;
  if (updateDue !== null)
    return source.removedAt !== null && ['The source was removed, so that update is no longer awaited.'];
  // The card comes to rest, so this must stay true.
  return ['That update is no longer awaited here: a check ended it, or a later change took it over.'];
}

/** What an open candidate still lacks, where two people must accept it. */
export function approvalLine(view: CandidateView): Inline[] | false {
  const { decidable, candidate, subject } = view;
  if (!decidable || approvalsOf(candidate) === 1) return false;
  if (subject.review.approval) return [bold('A second person must accept it too.')];

  return [bold('Two people must accept it.'), hasVoidApproval(view) && ` ${VOID_APPROVAL}`];
}

export const VOID_APPROVAL = 'The earlier approval is void, since another text was read in between.';

export function hasVoidApproval({ decidable, subject, decisions }: CandidateView): boolean {
  return decidable && !subject.review.approval && inForce(decisions).some(({ act }) => act.kind === 'approve');
}
