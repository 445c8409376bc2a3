import type { Context } from '../context.js';
import { sourceState } from '../state/source-state.js';
import { diffOf, textsOf } from './texts.js';

export interface OpenDiff {
  key: string | null;
  pin: string;
  reference: string | null;
  candidate: string | null;
  /** Null if nothing is open, a text is gone, or the diff is too costly to make. */
  diff: string | null;
}

/** One for each subject of the source that awaits review, or else one for the source itself. */
export async function openDiffs(context: Context, id: string): Promise<OpenDiff[]> {
  const state = await sourceState(context.store, id);
  const open = [state.own, ...state.keys].filter(({ review }) => review.open);
  const diffs: OpenDiff[] = [];
  for (const subject of open.length > 0 ? open : [state.own]) {
    const { reference, open: candidate } = subject.review;
    const texts = candidate && (await textsOf(context, subject, candidate));
    const diff = texts && (await diffOf(context, id, texts));
    diffs.push({ key: subject.key, pin: state.pin(subject), reference, candidate: candidate?.version ?? null, diff });
  }
  return diffs;
}
