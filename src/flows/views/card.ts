import type { Posted } from '../../core/outbox.js';
import type { ChainRecord } from '../../core/records.js';
import { causeOfGroup, type OurCause } from '../../core/review/groups.js';
import { isSetAside } from '../../core/review/state.js';
import type { Source } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Context } from '../context.js';
import { type CandidateDetails, detailsOf } from './candidate-details.js';
import { candidateView, type CandidateView, earlierObjections, isActive } from './candidates.js';
import { type ClaimStatus, wrongThrough, wrongWith } from './claims.js';
import { type Outlook, outlooksOf } from './outlook.js';
import { diffOf, type Texts, textsOf } from './texts.js';

/** One candidate, with all that its card says. */
export interface CardView extends CandidateView {
  details: CandidateDetails;
  /** For a closed candidate: where the card of the one that took its place is. */
  newerCard: Posted | null;
  /** Why files are missing from its thread, if any are. */
  missingFiles: string | null;
  /** Decisions on it and checks beside it, in order. */
  records: ChainRecord[];
  earlierObjections: ChainRecord[];
  /** The decision that its Undo would take back, which may be on another version that it has shown. */
  toUndo: ChainRecord | undefined;
  /** While it awaits a decision or an update, or leaves a claim wrong. */
  outlook: Outlook | null;
  wrong: ClaimStatus[];
  /** Whether the update that it awaits was already owed before it came. */
  inheritsUpdate: boolean;
  /** What of ours brought it, if the partner did not. */
  cause: OurCause;
}

export async function cardView(context: Context, view: CandidateView): Promise<CardView> {
  const { store } = context;
  const { source, candidate, subject, decisions } = view;
  const open = source.removedAt === null ? subject.review.open?.id : undefined;
  const newer = isSetAside(candidate) ? open : candidate.successor;
  const checks = (await store.records.checksOf([source.id])).filter(({ act }) =>
    act.candidates?.includes(candidate.id),
  );
  const [card] = await store.outbox.byIds([candidate.card]);
  const outlook = (await outlooksOf(context, [source]))(source);
  // Whoever decides must also see what earlier changes have left wrong.
  const wrong =
    view.decidable && subject.key === null
      ? wrongWith(outlook.claims, [source])
      : wrongThrough(outlook.claims, [candidate.id]);
  const details = await detailsOf(context, view);
  return {
    ...view,
    wrong,
    details,
    newerCard: await postedCardOf(context, newer),
    missingFiles: await store.outbox.remarkOnFiles(candidate.card),
    records: [...decisions, ...checks].sort((a, b) => a.seq - b.seq),
    earlierObjections: await earlierObjections(context, view),
    toUndo: view.undoable ? await store.records.bySeq(subject.review.undoable?.seq ?? 0) : undefined,
    outlook: isActive(view) || wrong.length > 0 ? outlook : null,
    inheritsUpdate: await inheritsUpdate(context, view),
    cause: causeOf(card?.group, details),
  };
}

/** Where both texts were read alike, only a document that failed before can make the difference. */
function causeOf(group: string | null | undefined, { comparison, alsoChanged }: CandidateDetails): OurCause {
  if (causeOfGroup(group) === 'reader') return 'reader';
  return comparison !== null && alsoChanged === null ? 'documents' : 'rule';
}

async function inheritsUpdate({ store }: Context, { subject, candidate, updateDue }: CandidateView): Promise<boolean> {
  const acceptanceBefore = updateDue === null ? undefined : await store.records.bySeq(candidate.era);
  return acceptanceBefore !== undefined && (subject.review.followUp?.since ?? Infinity) < acceptanceBefore.at;
}

/** Where a candidate's card is, once it is posted. */
export async function postedCardOf({ store }: Context, candidate: string | null | undefined): Promise<Posted | null> {
  const [found] = candidate ? await store.candidates.byIds([candidate]) : [];
  const [card] = found ? await store.outbox.byIds([found.card]) : [];
  return card?.posted ?? null;
}

/** The texts for a card's thread. */
export interface CardTexts extends Texts {
  source: Source;
  diff: string | null;
  /** Where one version has followed another, so that a thread may hold the files of both. */
  seenAt: Instant | null;
  screenshots: Record<'accepted' | 'observed', Buffer | null>;
}

/** Null for a version that its card has already left behind, or whose copy is gone. */
export async function cardTexts(context: Context, id: string): Promise<CardTexts | null> {
  const { source, subject, candidate } = await candidateView(context, id);
  const shown =
    candidate.status !== 'superseded' ||
    (await context.store.candidates.onCard(candidate.card)).some((one) => one.id === id);
  const texts = shown ? await textsOf(context, subject, candidate) : null;
  if (!texts) return null;
  const { archive } = context.store;
  const screenshotOf = async (fingerprint: string | null): Promise<Buffer | null> =>
    archive.content((await archive.version(source.id, fingerprint))?.screenshotHash ?? null);
  return {
    ...texts,
    source,
    seenAt: candidate.previous === null ? null : candidate.seenAt,
    diff: candidate.reference === null ? null : await diffOf(context, source.id, texts),
    screenshots: { accepted: await screenshotOf(candidate.reference), observed: await screenshotOf(candidate.version) },
  };
}
