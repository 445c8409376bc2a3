import type { Edit } from '../core/comparison.js';
import { snapshotOf } from '../core/declared.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { isRestless } from '../core/review/state.js';
import type { IgnoreProposal } from '../diff/ignore.js';
import type { Context } from './context.js';
import { editableSpec } from './source-draft.js';
import { editSource } from './sources.js';
import type { CandidateView } from './views/candidates.js';
import { compareWithinLimits } from './within-limits.js';

interface Changes {
  edits: Edit[];
  texts: { before: string; after: string };
}

/** On a page that keeps changing, the noise is what moved since the last load, not since the reference. */
async function changesOf({ store, workers }: Context, { source, subject, candidate }: CandidateView): Promise<Changes> {
  const { previous, reference, version } = candidate;
  const base = isRestless(subject.review) ? (previous ?? reference) : (reference ?? previous);
  const texts = {
    before: (await store.archive.text(source.id, base)) ?? '',
    after: (await store.archive.text(source.id, version)) ?? '',
  };
  const { edits } = await compareWithinLimits(workers, texts.before, texts.after);
  return { texts, edits: edits.filter(({ segments }) => segments.every(({ text }) => !text.includes('\n'))) };
}

export async function ignorableEdits(context: Context, found: CandidateView): Promise<Edit[]> {
  return (await changesOf(context, found)).edits;
}

/** `index` is a place in `ignorableEdits`. */
export async function proposalFor(
  context: Context,
  found: CandidateView,
  index: number,
): Promise<{ edit: Edit; proposal: IgnoreProposal }> {
  const { edits, texts } = await changesOf(context, found);
  const edit = edits[index];
  if (!edit) throw new Refusal('invalid', 'Choose one of the changed lines.', 'line');
  return { edit, proposal: await context.workers.run('proposeIgnore', edit, texts) };
}

export async function ignoreEdit(context: Context, found: CandidateView, index: number, actor: Actor): Promise<void> {
  const { key, pattern } = (await proposalFor(context, found, index)).proposal;
  const own = editableSpec(found.source);
  await editSource(context, own.id, { rule: { [key]: [...own.rule[key], pattern] } }, actor, snapshotOf(own));
}
