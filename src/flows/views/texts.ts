import type { BothPlaces, Comparison } from '../../core/comparison.js';
import type { Candidate } from '../../core/review/state.js';
import type { Subject } from '../../core/stored.js';
import type { Context } from '../context.js';
import { compareWithinLimits, orElse } from '../within-limits.js';

export interface Texts {
  /** Empty for a first version, and for a key. */
  accepted: string;
  observed: string;
  places?: BothPlaces;
}

/** Both sides of a candidate, or null if a copy is no longer kept. A key's text is the key and its context. */
export async function textsOf(
  { store }: Pick<Context, 'store'>,
  subject: Subject,
  { reference, version }: Pick<Candidate, 'reference' | 'version'>,
): Promise<Texts | null> {
  if (subject.key !== null)
    return { accepted: '', observed: [subject.key, subject.context].filter(Boolean).join('\n') };
  const { archive } = store;
  const [before, after] = [
    await archive.version(subject.source, reference),
    await archive.version(subject.source, version),
  ];
  const accepted = reference === null ? '' : await archive.content(before?.textHash ?? null);
  const observed = await archive.content(after?.textHash ?? null);
  if (accepted === null || observed === null) return null;
  const places = { before: before?.places, after: after?.places };
  return { accepted: accepted.toString(), observed: observed.toString(), places };
}

export function compareTexts({ workers }: Context, { accepted, observed, places }: Texts): Promise<Comparison> {
  return compareWithinLimits(workers, accepted, observed, places);
}

/** How a candidate differs from its reference, if it has one and both texts are kept. */
export async function comparisonOf(
  context: Context,
  subject: Subject,
  candidate: Candidate,
): Promise<Comparison | null> {
  const texts = candidate.reference === null ? null : await textsOf(context, subject, candidate);
  return texts && compareTexts(context, texts);
}

/** The diff that `patch` applies to the accepted text, as `asFile` writes it; null if it is too costly to make. */
export function diffOf({ workers }: Context, source: string, { accepted, observed }: Texts): Promise<string | null> {
  const names = { before: `${source}-accepted.txt`, after: `${source}-observed.txt` };
  return orElse(workers.run('unifiedDiff', accepted, observed, names), () => null);
}

export function asFile(text: string): string {
  return text === '' ? '' : `${text}\n`;
}
