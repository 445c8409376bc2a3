import { distinct, groupBy, indexById } from '../../core/lists.js';
import { type ChainRecord, type Decision, inForce, isDecision, isDispute, isEscalation } from '../../core/records.js';
import { Refusal } from '../../core/refusal.js';
import { pinOf, subjectOfPin } from '../../core/review/pin.js';
import { candidateId, isAccepted, lineFrom } from '../../core/review/state.js';
import { reviewDue } from '../../core/standing.js';
import { showedAnother, type Source, type Subject } from '../../core/stored.js';
import { type Instant, MINUTE } from '../../core/time.js';
import { nameOf } from '../../core/words.js';
import type { Carded } from '../../store/queries/candidates.js';
import type { Context } from '../context.js';
import { pinnedSubject } from '../pinned.js';
import { sourceState, type SourceState } from '../state/source-state.js';

/** A candidate as it stands now, with what it belongs to. */
export interface CandidateView {
  source: Source;
  subject: Subject;
  candidate: Carded;
  pin: string;
  /** Open, on a source that is still watched. */
  decidable: boolean;
  /** Whether the subject's latest decision was made on this card, which may show another version by now. */
  undoable: boolean;
  /** Of one that was reverted: whether other texts were accepted beside its reference. */
  hadVariants: boolean;
  reviewDue: Instant | null;
  /** Set while our data is still to be updated for it. */
  updateDue: Instant | null;
  /** Those on this candidate, in order, undone ones too. */
  decisions: ChainRecord<Decision>[];
}

export async function candidatesOnCard(context: Context, card: number): Promise<CandidateView[]> {
  const views = await candidateViews(context, await context.store.candidates.onCard(card));
  const label = ({ source, subject }: CandidateView): string => `${nameOf(source.spec)}\n${subject.key ?? ''}`;
  return views.sort((a, b) => label(a).localeCompare(label(b), 'en', { numeric: true }));
}

export async function candidateView(context: Context, candidate: string): Promise<CandidateView> {
  const [found] = await candidateViews(context, await context.store.candidates.byIds([candidate]));
  if (!found)
    throw new Refusal('unknown', 'Smallprint does not know this change. Was it posted by another installation?');
  return found;
}

/** What a pin stands for, if it still holds. */
export async function pinned({ store }: Context, pin: string): Promise<{ state: SourceState; subject: Subject }> {
  const [named] = await store.subjects.byIds([subjectOfPin(pin)]);
  if (!named)
    throw new Refusal('unknown', 'Smallprint does not know this source. Was the card posted by another installation?');
  const state = await sourceState(store, named.source);
  return { state, subject: await pinnedSubject(store, state, pin) };
}

export async function openCandidateAt(context: Context, pin: string): Promise<CandidateView> {
  const { open } = (await pinned(context, pin)).subject.review;
  if (!open) throw new Refusal('not_possible', 'Nothing awaits review.');
  return candidateView(context, open.id);
}

export async function candidateViews({ store }: Context, candidates: Carded[]): Promise<CandidateView[]> {
  if (candidates.length === 0) return [];
  const subjects = await store.subjects.byIds(distinct(candidates.map(({ subject }) => subject)));
  const sources = await store.sources.byIds(distinct(subjects.map(({ source }) => source)));
  const records = await store.records.onCandidates(candidates.map(({ id }) => id));
  const [subjectById, sourceById] = [indexById(subjects), indexById(sources)];
  const decided = await store.candidates.byIds(distinct(subjects.map(({ review }) => review.undoable?.candidate)));
  const decidedOn = new Map(decided.map(({ subject, card }) => [subject, card]));
  const decisionsOn = groupBy(records.filter(isDecision), ({ act }) => act.candidate);

  const eras = distinct(candidates.map(({ status, era }) => (status === 'reverted' && era > 0 ? era : null)));
  const acceptances = await store.records.bySeqs(eras);
  const withVariants = new Set(
    acceptances.flatMap(({ seq, act }) => (act.kind === 'accept' && act.variant ? seq : [])),
  );

  return candidates.flatMap((candidate) => {
    const subject = subjectById.get(candidate.subject);
    const source = subject && sourceById.get(subject.source);
    if (!source) return [];
    // Asked of the review, which the pin is made from: the candidate's row was read a moment earlier.
    const decidable = subject.review.open?.id === candidate.id && source.removedAt === null;
    const { followUp } = subject.review;
    return {
      source,
      subject,
      candidate,
      decidable,
      undoable: decidedOn.get(subject.id) === candidate.card && source.removedAt === null,
      hadVariants: withVariants.has(candidate.era),
      pin: pinOf(subject.review, source.revision),
      reviewDue: decidable ? reviewDue(source.spec, subject.review.clock) : null,
      updateDue: followUp?.candidate === candidate.id ? reviewDue(source.spec, followUp.since) : null,
      decisions: decisionsOn.get(candidate.id) ?? [],
    };
  });
}

/** Whether somebody still has to decide on it, or to update our data for it. */
export function isActive({ source, decidable, updateDue }: CandidateView): boolean {
  return decidable || (updateDue !== null && source.removedAt === null);
}

/** Whether it is open, and yet the page may show another version. A dispute ends the alternation only with the next load. */
export function mayShowAnother({ candidate, subject }: CandidateView): boolean {
  const { key, review } = subject;
  return key === null && review.open?.id === candidate.id && (review.alternates || showedAnother(subject));
}

/** The first of two acceptances, while it holds. */
export function approvalOn({ subject, decisions }: CandidateView): ChainRecord<Decision> | undefined {
  return decisions.find(({ seq }) => seq === subject.review.approval?.seq);
}

/** The latest dispute and escalation of the versions that an open candidate has superseded. */
export async function earlierObjections(
  { store }: Context,
  { source, subject, candidate, decidable }: CandidateView,
): Promise<ChainRecord<Decision>[]> {
  if (!decidable || candidate.previous === null) return [];
  // The one before it may have gone and come back, and then has objections from before the clock began.
  const before = candidateId(subject.review, candidate.previous);
  const since = inForce(await store.records.ofSubject(source.id, subject.id)).filter(
    (record) =>
      record.at >= (subject.review.clock ?? Infinity) || (isDecision(record) && record.act.candidate === before),
  );
  const latest = [since.findLast(isDispute), since.findLast(isEscalation)];
  return distinct(latest)
    .filter(isDecision)
    .filter(({ act }) => act.candidate !== candidate.id);
}

/** Whether it was accepted, and a newer text has been read since. */
export function hasMovedOn({ candidate, subject: { review } }: CandidateView): boolean {
  return candidate.status === 'accepted' && (review.open !== null || !isAccepted(review, candidate.version));
}

/** The candidate that has taken this one's place, through however many versions, or else itself. */
export async function latestInLine(context: Context, id: string): Promise<CandidateView> {
  return candidateView(context, (await lineOf(context, id)).at(-1) ?? id);
}

/** As `lineFrom`, where it has been superseded. */
export async function lineOf({ store }: Context, id: string): Promise<string[]> {
  const [first] = await store.candidates.byIds([id]);
  return first?.status === 'superseded' ? lineFrom(id, await store.candidates.ofSubject(first.subject)) : [id];
}

/** What a text has been before it came as this candidate. */
export interface Recurrence {
  firstReadAt: Instant;
  wasAccepted: boolean;
}

export async function recurrenceOf(
  { store }: Context,
  { source, subject, candidate }: CandidateView,
): Promise<Recurrence | null> {
  const version = subject.key === null ? await store.archive.version(source.id, candidate.version) : undefined;
  if (!version) return null;
  const earlier = inForce(await store.records.ofSubject(source.id, subject.id)).filter(
    ({ seq }) => seq <= candidate.era,
  );
  const wasAccepted = earlier.some(({ act }) => act.kind === 'accept' && act.version === candidate.version);
  // Times are shown to the minute.
  const isOlder = version.firstSeenAt <= candidate.seenAt - MINUTE;
  return isOlder || wasAccepted ? { firstReadAt: version.firstSeenAt, wasAccepted } : null;
}

/** When an update is due that an earlier card asked for. It may unlist the claims before this one's deadline does. */
export function owedFromBefore({ source, subject, decidable, updateDue }: CandidateView): Instant | null {
  return decidable && updateDue === null ? reviewDue(source.spec, subject.review.followUp?.since ?? null) : null;
}
