import { randomBytes } from 'node:crypto';
import { hasFailed } from '../../core/documents.js';
import { groupBy, indexById } from '../../core/lists.js';
import type { News } from '../../core/notices.js';
import { Refusal } from '../../core/refusal.js';
import { approvalsOf } from '../../core/review/approval.js';
import type { Group } from '../../core/review/groups.js';
import { pinOf } from '../../core/review/pin.js';
import {
  type Announcement,
  type Candidate,
  natureOf,
  newReview,
  type Review,
  type Step,
  withApprovals,
} from '../../core/review/state.js';
import { isIndex } from '../../core/source.js';
import type { Overtaking, Progress } from '../../core/standing.js';
import type { Source, Subject } from '../../core/stored.js';
import { earliest, type Instant } from '../../core/time.js';
import type { Queries } from '../../store/store.js';

/** A source with its subjects, and all that a transaction has done to them. `saveStates` writes it. */
export class SourceState {
  readonly changedSubjects = new Map<string, Subject>();
  readonly touched = new Map<string, Candidate>();
  /** Those of them that have opened or closed, and were not merely gone over by a rebuild. */
  readonly moved = new Map<string, Candidate>();
  readonly announcements: (Announcement & { group: Group | null })[] = [];
  readonly news: News[] = [];
  /** Candidates whose cards are out of date. */
  readonly outdated = new Set<string>();
  /** For what the source and its reviews do not show, such as an edit of a claim that rests on it. */
  messagesOutdated = false;
  fieldsMoved = false;
  /** An acceptance was undone, so that a change which opens now has been on the page for some time. */
  wentBack = false;
  /** A rejection as the wrong page was undone. These are the last times at which something else could overtake a check. */
  overtakenAt: Record<Overtaking, Instant> | null = null;
  /** As it was when the transaction read it. */
  readonly before: Source;

  private readonly subjects: Map<string, Subject>;

  constructor(
    public source: Source,
    subjects: Subject[],
  ) {
    this.before = source;
    this.subjects = indexById(subjects);
  }

  /** The subject that is the source itself. */
  get own(): Subject {
    for (const subject of this.subjects.values()) if (subject.key === null) return subject;
    throw new Error(`The source ${this.source.id} has no subject.`);
  }

  subject(id: string): Subject | undefined {
    return this.subjects.get(id);
  }

  /** The keys that are known here: at least those on which a clock runs. */
  get keys(): Subject[] {
    return [...this.subjects.values()].filter(({ key }) => key !== null);
  }

  get progress(): Progress {
    const { reference, observed } = this.own.review;
    const { response, health } = this.source;
    // The response goes with a text that is rejected, and with it the age of each document.
    const partsReadAt = response
      ? (response.documents ?? []).filter(hasFailed).map(({ readAt }) => readAt)
      : [health.wholeAt ?? null];
    const reviews = [...this.subjects.values()].map(({ review }) => review);
    return {
      accepted: isIndex(this.source.spec) ? observed !== null : reference !== null,
      // It is as fresh as its oldest part.
      observedAt: observed && earliest([observed.at, ...partsReadAt]),
      clock: earliest(reviews.map(({ clock }) => clock)),
      followUp: earliest(reviews.map(({ followUp }) => followUp?.since ?? null)),
      open: reviews.filter(({ open }) => open !== null).length,
    };
  }

  /** The subject as it stands in this transaction by now. */
  include(subject: Subject): Subject {
    const known = this.subjects.get(subject.id) ?? subject;
    this.subjects.set(subject.id, known);
    return known;
  }

  addSubject(key: string | null, context: string | null, now: Instant): Subject {
    const id = BigInt(`0x${randomBytes(8).toString('hex')}`)
      .toString(36)
      .padStart(13, '0')
      .slice(-10);
    const subject = { id, source: this.source.id, key, context, createdAt: now, review: newReview(id) };
    this.changedSubjects.set(id, subject);
    return this.include(subject);
  }

  update(changes: Partial<Source>): void {
    this.source = { ...this.source, ...changes };
  }

  pin({ review }: Subject): string {
    return pinOf(review, this.source.revision);
  }

  take(before: Subject, taken: Step, group: Group | null = null): void {
    const step = withApprovals(taken, before.review, approvalsOf(this.source.spec));
    const after = { ...before, review: step.review };
    this.subjects.set(after.id, after);
    this.changedSubjects.set(after.id, after);
    this.wentBack ||= after.review.era < before.review.era;
    const unmoved = new Set(step.unmoved);
    for (const candidate of step.touched) {
      this.touched.set(candidate.id, candidate);
      if (!unmoved.has(candidate.id)) this.moved.set(candidate.id, candidate);
    }
    for (const announcement of step.announcements) this.announcements.push({ ...announcement, group });
    const isShownAgain =
      after.review.open !== null &&
      !after.review.alternates &&
      before.review.observed?.version !== after.review.observed?.version;
    if (step.touched.length > 0 || isShownAgain || before.review.lastRecord !== after.review.lastRecord) {
      this.outdateCardsOf(before.review);
      this.outdateCardsOf(after.review);
      this.messagesOutdated = true;
    }
    if (after.review.open && (cameBack(before.review, step) || becamePartners(before.review, step)))
      this.news.push(candidateNews(after.review.open, after.key));
  }

  /** For a new revision, which is part of every pin. */
  outdatePins(): void {
    for (const { review } of this.subjects.values()) this.outdateCardsOf(review);
  }

  /** Those with buttons, which carry the pin. */
  private outdateCardsOf({ open, undoable, followUp }: Review): void {
    for (const id of [open?.id, undoable?.candidate, followUp?.candidate]) if (id !== undefined) this.outdated.add(id);
  }
}

/** A candidate that only our rule had made, and that is the partner's doing under another. */
function becamePartners({ open: was }: Review, { review: { open } }: Step): boolean {
  return was?.ruleOnly === true && was.id === open?.id && !open.ruleOnly;
}

/** Such a candidate gets no new card and perhaps no alert, but it is news: a clock has started, or the page has moved. */
function cameBack(before: Review, { review: { open, observed, lastRecord }, announcements }: Step): boolean {
  const isUndone = lastRecord !== before.lastRecord && open?.id === before.undoable?.candidate;
  if (isUndone) return false;
  if (before.open === null) return open?.hasReturned === true || announcements.some(({ kind }) => kind === 'returned');
  const isOurDoing = lastRecord !== before.lastRecord || observed?.revision !== before.observed?.revision;
  return !isOurDoing && open?.hasReturned === true && open.id !== before.open.id;
}

export function candidateNews(candidate: Candidate, key: string | null): News {
  return { kind: 'candidate', candidate: candidate.id, key, what: natureOf(candidate, key) };
}

export async function statesOf(queries: Queries, sources: Source[]): Promise<SourceState[]> {
  if (sources.length === 0) return [];
  const subjects = groupBy(await queries.subjects.liveOf(sources.map(({ id }) => id)), ({ source }) => source);
  return sources.map((source) => new SourceState(source, subjects.get(source.id) ?? []));
}

/** A removed source can still be looked at, and only that. */
export async function sourceState(queries: Queries, id: string, { evenRemoved = false } = {}): Promise<SourceState> {
  const source = await queries.sources.byId(id);
  if (!source) throw new Refusal('unknown', `There is no source "${id}".`, 'source');
  if (source.removedAt !== null && !evenRemoved)
    throw new Refusal('unknown', `The source "${id}" was removed.`, 'source');
  return new SourceState(source, await queries.subjects.liveOf([id]));
}
