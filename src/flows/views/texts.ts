import type { Candidate } from '../../core/review/state.js';
import type { Subject } from '../../core/stored.js';
import type { Context } from '../context.js';
import { orElse } from '../within-limits.js';

export interface Texts {
  /** Empty for a first version, and for a key. */
  accepted: string;
  observed: string;
}

/** Both sides of a candidate, or null if a copy is no longer kept. A key's text is the key and its context. */
export async function textsOf(
  { store }: Context,
  subject: Subject,
  { reference, version }: Candidate,
): Promise<Texts | null> {
  if (subject.key !== null)
    return { accepted: '', observed: [subject.key, subject.context].filter(Boolean).join('\n') };
  const accepted = reference === null ? '' : await store.archive.text(subject.source, reference);
  const observed = await store.archive.text(subject.source, version);
  return accepted === null || observed === null ? null : { accepted, observed };
}

/** The diff that `patch` applies to the accepted text, as `asFile` writes it; null if it is too costly to make. */
export function diffOf({ workers }: Context, source: string, { accepted, observed }: Texts): Promise<string | null> {
  const names = { before: `${source}-accepted.txt`, after: `${source}-observed.txt` };
  return orElse(workers.run('unifiedDiff', accepted, observed, names), () => null);
}

export function asFile(text: string): string {
  return text === '' ? '' : `${text}\n`;
}
