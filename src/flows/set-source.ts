import { type Declared, declaredBy, type SourceChanges } from '../core/declared.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import type { Context } from './context.js';
import { addWithin, editWithin } from './sources.js';
import { sourceState } from './state/source-state.js';
import { type SourceStatus, statusOf } from './views/status.js';

/**
 * Makes a source what the input says, whether or not it exists. One that does keeps its kind unless another is named.
 * `mayReplace` is asked about the source as it stands, in the same transaction.
 */
export function setSource(
  context: Context,
  input: SourceChanges & { id: string },
  actor: Actor,
  mayReplace: (current: SourceStatus | null) => boolean,
): Promise<{ created: boolean; status: SourceStatus }> {
  return context.store.write(async (tx) => {
    const status = async (): Promise<SourceStatus> => statusOf(await sourceState(tx, input.id), context.clock.now());
    const before = (await tx.sources.byId(input.id))?.removedAt === null ? await status() : null;
    if (!mayReplace(before)) throw new Refusal('stale_pin', 'The source is not as you expected. Read it again.');

    if (before) await editWithin(context, tx, input.id, replacing(declaredBy(before.source), input), actor);
    else await addWithin(context, tx, input, actor);
    return { created: before === null, status: await status() };
  });
}

function replacing({ rule: { watch, ...rule }, ...settings }: Declared, input: SourceChanges): SourceChanges {
  const cleared = (keys: object): object => Object.fromEntries(Object.keys(keys).map((key) => [key, null]));
  return { ...cleared(settings), ...input, rule: { ...cleared(rule), ...input.rule } };
}
