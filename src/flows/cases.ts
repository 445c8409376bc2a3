import { distinct, groupBy } from '../core/lists.js';
import { type ChainRecord, type Decision, isDecision } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { pinOf, subjectOfPin } from '../core/review/pin.js';
import { reviewDue } from '../core/standing.js';
import type { Source, Subject } from '../core/stored.js';
import type { Instant } from '../core/time.js';
import { nameOf } from '../core/words.js';
import type { Carded } from '../store/queries/candidates.js';
import type { Context } from './context.js';
import { type Dossier, openDossier } from './dossier/dossier.js';
import { pinnedSubject } from './pinned.js';

/** A candidate as it stands now, with what it belongs to. */
export interface Case {
  source: Source;
  subject: Subject;
  candidate: Carded;
  pin: string;
  /** Open, on a source that is still watched. */
  decidable: boolean;
  /** Whether the subject's latest decision was made on this card, which may show another version by now. */
  undoable: boolean;
  reviewDue: Instant | null;
  /** Those on this candidate, in order, undone ones too. */
  decisions: ChainRecord<Decision>[];
}

export async function casesOnCard(context: Context, card: number): Promise<Case[]> {
  const cases = await casesOf(context, await context.store.candidates.onCard(card));
  const label = ({ source, subject }: Case): string => `${nameOf(source.spec)}\n${subject.key ?? ''}`;
  return cases.sort((a, b) => label(a).localeCompare(label(b), 'en', { numeric: true }));
}

export async function caseOf(context: Context, candidate: string): Promise<Case> {
  const [found] = await casesOf(context, await context.store.candidates.byIds([candidate]));
  if (!found)
    throw new Refusal('unknown', 'Smallprint does not know this change. Was it posted by another installation?');
  return found;
}

/** What a pin stands for, if it still holds. */
export async function pinned({ store }: Context, pin: string): Promise<{ dossier: Dossier; subject: Subject }> {
  const [named] = await store.subjects.byIds([subjectOfPin(pin)]);
  if (!named)
    throw new Refusal('unknown', 'Smallprint does not know this source. Was the card posted by another installation?');
  const dossier = await openDossier(store, named.source);
  return { dossier, subject: await pinnedSubject(store, dossier, pin) };
}

export async function openCaseOf(context: Context, pin: string): Promise<Case> {
  const { open } = (await pinned(context, pin)).subject.review;
  if (!open) throw new Refusal('not_possible', 'Nothing awaits review.');
  return caseOf(context, open.id);
}

export async function casesOf({ store }: Context, candidates: Carded[]): Promise<Case[]> {
  if (candidates.length === 0) return [];
  const subjects = await store.subjects.byIds(distinct(candidates.map(({ subject }) => subject)));
  const sources = await store.sources.byIds(distinct(subjects.map(({ source }) => source)));
  const records = await store.records.onCandidates(candidates.map(({ id }) => id));
  const [subjectById, sourceById] = [
    new Map(subjects.map((one) => [one.id, one])),
    new Map(sources.map((one) => [one.id, one])),
  ];
  const decided = await store.candidates.byIds(distinct(subjects.map(({ review }) => review.undoable?.candidate)));
  const decidedOn = new Map(decided.map(({ subject, card }) => [subject, card]));
  const decisionsOn = groupBy(records.filter(isDecision), ({ act }) => act.candidate);

  return candidates.flatMap((candidate) => {
    const subject = subjectById.get(candidate.subject);
    const source = subject && sourceById.get(subject.source);
    if (!source) return [];
    // Asked of the review, which the pin is made from: the candidate's row was read a moment earlier.
    const decidable = subject.review.open?.id === candidate.id && source.removedAt === null;
    return {
      source,
      subject,
      candidate,
      decidable,
      undoable: decidedOn.get(subject.id) === candidate.card && source.removedAt === null,
      pin: pinOf(subject.review, source.revision),
      reviewDue: decidable ? reviewDue(source.spec, subject.review.clock) : null,
      decisions: decisionsOn.get(candidate.id) ?? [],
    };
  });
}
