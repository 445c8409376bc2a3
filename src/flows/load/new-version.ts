import { excerptOf } from '../../core/load.js';
import type { Raw, Readable } from '../../core/reading.js';
import { isAccepted } from '../../core/review/state.js';
import type { Source } from '../../core/stored.js';
import { pack } from '../../store/packing.js';
import { compareWithinLimits } from '../within-limits.js';
import type { Context } from '../context.js';
import { sourceState } from '../state/source-state.js';
import type { NewVersion } from './attempt.js';
import { onlyTheRuleChanged } from './rule-only.js';

/** The slow work on a new text, done before the transaction that stores it. */
export async function newVersionOf(context: Context, source: Source, raw: Raw, reading: Readable): Promise<NewVersion> {
  const [text, body, change] = await Promise.all([
    pack(reading.text),
    pack(raw.body),
    changeOf(context, source, raw, reading),
  ]);
  return {
    text,
    body,
    change,
    title: reading.title,
    characters: reading.text.length,
    excerpt: excerptOf(reading.text),
  };
}

async function changeOf(context: Context, source: Source, raw: Raw, reading: Readable): Promise<NewVersion['change']> {
  if (!source.progress.accepted || reading.items) return null;
  const { store, workers } = context;
  const { review } = (await sourceState(store, source.id, { evenRemoved: true })).own;
  const reference = isAccepted(review, reading.fingerprint)
    ? undefined
    : await store.archive.version(source.id, review.reference);
  const before = await store.archive.content(reference?.textHash ?? null);
  if (!reference || !before) return null;

  const realChangeIsOpen = review.open !== null && !review.open.ruleOnly;
  return {
    reference: reference.fingerprint,
    signature: (await compareWithinLimits(workers, before.toString(), reading.text)).signature,
    ruleOnly: !realChangeIsOpen && (await onlyTheRuleChanged(context, source, reference, raw, reading)),
  };
}
