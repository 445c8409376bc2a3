import { thinned } from '../../core/streaks.js';
import type { Instant } from '../../core/time.js';
import type { Line } from '../../store/queries/loads.js';
import { workingTables } from '../../store/queries/pruning.js';
import type { Context } from '../context.js';

const ROWS_A_TRANSACTION = 1000;

/** Leaves the first and the last of each streak of like loads before a time. True if any line went. */
export async function thinLoadLog({ store, clock }: Context, before: Instant, signal: AbortSignal): Promise<boolean> {
  const firstKept = await store.loads.firstOf(before, clock.now());
  let anyDropped = false;
  for (let from: Line | undefined; ;) {
    signal.throwIfAborted();
    const { lines, kept } = await store.write(async (tx) => {
      const lines = await tx.loads.before(firstKept, from, ROWS_A_TRANSACTION);
      const kept = thinned(lines);
      const keptIds = new Set(kept.map(({ id }) => id));
      const counts = new Map(lines.map(({ id, count }) => [id, count]));
      await tx.loads.thin(
        lines.filter(({ id }) => !keptIds.has(id)),
        kept.filter(({ id, count }) => count !== counts.get(id)),
      );
      return { lines, kept };
    });
    anyDropped ||= kept.length < lines.length;
    if (lines.length < ROWS_A_TRANSACTION) return anyDropped;
    // The last streak may go on, so the next page starts with both its ends.
    from = kept.at(-2);
  }
}

export async function pruneWorkingTables({ store }: Context, before: Instant, signal: AbortSignal): Promise<void> {
  for (const table of workingTables) {
    for (let deleted = ROWS_A_TRANSACTION; deleted === ROWS_A_TRANSACTION;) {
      signal.throwIfAborted();
      deleted = await store.write((tx) => tx.pruning.prune(table, before, ROWS_A_TRANSACTION));
    }
  }
}
