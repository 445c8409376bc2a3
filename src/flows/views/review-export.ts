import type { Divergence } from '../../core/notices.js';
import type { ChainRecord, Decision } from '../../core/records.js';
import type { Candidate } from '../../core/review/state.js';
import type { BasisChange } from '../../core/source-words.js';
import type { Source, Subject } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Context } from '../context.js';
import { divergencesOf } from '../state/divergences.js';
import { type CandidateView, candidateViews, earlierObjections } from './candidates.js';
import type { ClaimStatus } from './claims.js';
import { basisChangeOf, undecidedAtEdits } from './other-changes.js';
import { listStatus } from './status.js';
import { diffOf } from './texts.js';

/** All that the export says about one open candidate. */
export interface ExportedCandidate {
  source: Source;
  subject: Subject;
  candidate: Candidate;
  pin: string;
  reviewDue: Instant | null;
  decisions: ChainRecord<Decision>[];
  earlierObjections: ChainRecord<Decision>[];
  title: string | null;
  alsoChanged: BasisChange | null;
  /** Whether an edit of the source has replaced a change that nobody had decided on. */
  wasUndecided: boolean;
  /** Each is null where there is none, or none is kept. */
  accepted: string | null;
  observed: string | null;
  diff: string | null;
  claims: ClaimStatus[];
  divergences: Divergence[];
}

/** Those that await a decision, the most urgent first. */
export async function openCandidates(context: Context): Promise<CandidateView[]> {
  const subjects = (await listStatus(context)).flatMap(({ own, keys }) => [own, ...keys.map((key) => key.subject)]);
  const open = subjects.flatMap(({ review }) => review.open?.id ?? []);
  const views = await candidateViews(context, await context.store.candidates.byIds(open));
  const label = ({ source, subject }: CandidateView): string => `${source.id}\n${subject.key ?? ''}`;
  return views
    .filter(({ decidable }) => decidable)
    .sort((a, b) => (a.reviewDue ?? 0) - (b.reviewDue ?? 0) || (label(a) < label(b) ? -1 : 1));
}

export async function exportedCandidate(
  context: Context,
  found: CandidateView,
  claims: ClaimStatus[],
): Promise<ExportedCandidate> {
  const { archive } = context.store;
  const { source, subject, candidate } = found;
  if (subject.key !== null)
    return {
      ...found,
      claims,
      title: null,
      earlierObjections: [],
      alsoChanged: null,
      wasUndecided: false,
      accepted: null,
      observed: null,
      diff: null,
      divergences: [],
    };

  const version = await archive.version(source.id, candidate.version);
  const accepted = await archive.text(source.id, candidate.reference);
  const observed = await archive.text(source.id, candidate.version);
  const diff = accepted === null || observed === null ? null : await diffOf(context, source.id, { accepted, observed });
  const divergences = divergencesOf(source.spec, version?.fields ?? {}, claims);
  const alsoChanged = await basisChangeOf(context, source, candidate);
  return {
    ...found,
    claims,
    earlierObjections: await earlierObjections(context, found),
    title: version?.title ?? null,
    wasUndecided: (await undecidedAtEdits(context, found)).length > 0,
    alsoChanged,
    accepted,
    observed,
    diff,
    divergences,
  };
}
