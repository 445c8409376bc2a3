import type { Claim } from '../core/claim.js';
import { briefInWords, candidateInWords, type ExportedCandidate } from '../present/review-export.js';
import { type CandidateView, candidateViews } from './candidates.js';
import type { Context } from './context.js';
import { divergencesOf } from './state/divergences.js';
import { listStatus } from './status.js';
import { diffOf } from './texts.js';

/** No candidate is added to an export that has reached this size. None is ever cut short. */
const MAX_EXPORT_CHARACTERS = 20_000_000;

export interface ReviewExport {
  markdown: string;
  candidates: number;
  leftOut: number;
}

/** What awaits review, as one brief for an AI assistant. Smallprint calls no model and reads no verdict back. */
export async function exportReview(context: Context, maxCharacters = MAX_EXPORT_CHARACTERS): Promise<ReviewExport> {
  const views = await openCandidates(context);
  const claimsOn = new Map<string, Claim[]>();
  const parts: string[] = [];
  let size = 0;
  for (const found of views) {
    if (size >= maxCharacters) break;
    const { id } = found.source;
    const claims = claimsOn.get(id) ?? (await context.store.claims.restingOn([id]));
    claimsOn.set(id, claims);
    const part = candidateInWords(await exportedCandidate(context, found, claims), parts.length + 1);
    parts.push(part);
    size += part.length;
  }
  const [candidates, leftOut] = [parts.length, views.length - parts.length];
  const brief = briefInWords(context.clock.now(), candidates, leftOut);
  return { markdown: `${[brief, ...parts].join('\n\n')}\n`, candidates, leftOut };
}

async function openCandidates(context: Context): Promise<CandidateView[]> {
  const subjects = (await listStatus(context)).flatMap(({ own, keys }) => [own, ...keys.map((key) => key.subject)]);
  const open = subjects.flatMap(({ review }) => review.open?.id ?? []);
  const views = await candidateViews(context, await context.store.candidates.byIds(open));
  const label = ({ source, subject }: CandidateView): string => `${source.id}\n${subject.key ?? ''}`;
  return views
    .filter(({ decidable }) => decidable)
    .sort((a, b) => (a.reviewDue ?? 0) - (b.reviewDue ?? 0) || (label(a) < label(b) ? -1 : 1));
}

async function exportedCandidate(context: Context, found: CandidateView, claims: Claim[]): Promise<ExportedCandidate> {
  const { archive } = context.store;
  const { source, subject, candidate } = found;
  if (subject.key !== null)
    return { ...found, claims, title: null, accepted: null, observed: null, diff: null, divergences: [] };

  const version = await archive.version(source.id, candidate.version);
  const accepted = await archive.text(source.id, candidate.reference);
  const observed = await archive.text(source.id, candidate.version);
  const diff = accepted === null || observed === null ? null : await diffOf(context, source.id, { accepted, observed });
  const divergences = divergencesOf(source.spec, version?.fields ?? {}, claims);
  return { ...found, claims, title: version?.title ?? null, accepted, observed, diff, divergences };
}
