import { distinct } from '../core/lists.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { type Source, warningsOf } from '../core/stored.js';
import { changesFor, warningKey } from '../core/warning.js';
import type { Context } from './context.js';
import { editableSpec } from './source-draft.js';
import { editWithin } from './sources.js';
import { saveStates } from './state/save.js';
import { sourceState } from './state/source-state.js';

/** Edits the rule as the warning proposes. */
export function fixWarning(context: Context, id: string, key: string, actor: Actor): Promise<Source> {
  return context.store.write(async (tx) => {
    const { source } = await sourceState(tx, id);
    const fix = warningsOf(source).find((warning) => warningKey(warning) === key)?.fix;
    if (!fix) throw new Refusal('not_possible', 'This warning no longer stands, so nothing was changed.');
    return editWithin(context, tx, id, { rule: changesFor(fix, editableSpec(source).rule) }, actor);
  });
}

/** They stay dismissed for as long as the source keeps its address. */
export async function dismissWarnings({ store, clock }: Context, id: string, keys: string[]): Promise<void> {
  if (keys.length === 0) return;
  await store.write(async (tx) => {
    const state = await sourceState(tx, id);
    state.update({ dismissedWarnings: distinct([...(state.source.dismissedWarnings ?? []), ...keys]) });
    await saveStates(tx, [state], clock.now());
  });
}
