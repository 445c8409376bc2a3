import type { Edit } from '../core/comparison.js';
import { distinct } from '../core/lists.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { isRestless } from '../core/review/state.js';
import type { IgnoreProposal } from '../diff/ignore.js';
import type { LinePart } from '../diff/line-parts.js';
import type { Context } from './context.js';
import { editableSpec } from './source-draft.js';
import { editWithin } from './sources.js';
import { sourceState } from './state/source-state.js';
import type { CandidateView } from './views/candidates.js';
import { compareWithinLimits } from './within-limits.js';

interface Changes {
  edits: Edit[];
  texts: { before: string; after: string };
}

/** What the editor says is noise: a place in `ignorableEdits`, and places among that line's parts. */
export interface NoiseChoice {
  line: number;
  parts: number[];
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

export async function lineToIgnore(
  context: Context,
  found: CandidateView,
  line: number,
): Promise<{ edit: Edit; parts: LinePart[] }> {
  const edit = editAt(await ignorableEdits(context, found), line);
  return { edit, parts: await context.workers.run('partsOf', edit) };
}

export async function proposalFor(
  context: Context,
  found: CandidateView,
  { line, parts }: NoiseChoice,
): Promise<IgnoreProposal> {
  const { edits, texts } = await changesOf(context, found);
  const proposal = await context.workers.run('proposeIgnore', editAt(edits, line), parts, texts);
  if (proposal) return proposal;
  throw new Refusal(
    'not_possible',
    'That cannot be ignored without hiding more than you chose. Use “Edit rule” instead.',
  );
}

export async function ignoreNoise(
  context: Context,
  found: CandidateView,
  choice: NoiseChoice,
  actor: Actor,
): Promise<void> {
  const { key, pattern } = await proposalFor(context, found, choice);
  await context.store.write(async (tx) => {
    const { source } = await sourceState(tx, found.source.id);
    await editWithin(
      context,
      tx,
      source.id,
      { rule: { [key]: distinct([...editableSpec(source).rule[key], pattern]) } },
      actor,
    );
  });
}

function editAt(edits: Edit[], line: number): Edit {
  const edit = edits[line];
  if (!edit) throw new Refusal('invalid', 'Choose one of the changed lines.', 'line');
  return edit;
}
