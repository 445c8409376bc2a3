import { setTimeout as pause } from 'node:timers/promises';

/** Real time. A commit costs about the same for one item as for twenty, so in a rush it pays to let more gather. */
const GATHER = { leastMs: 25, msAnItem: 10 };

interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/**
 * Lets callers who come at the same time share one call of `many`, and so one commit. Outside a rush nobody waits.
 * If a batch fails its items are tried one by one, so that a bad one harms no other. The greater the rush, the longer
 * the next batch gathers, up to `longestMs`.
 */
export function batched<Item, Result>(
  many: (items: Item[]) => Promise<Result[]>,
  longestMs = GATHER.leastMs,
): (item: Item) => Promise<Result> {
  let waiting: Waiting<Item, Result>[] = [];
  let busy = false;

  async function settle(batch: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await many(batch.map(({ item }) => item));
      results.forEach((result, index) => batch[index]?.resolve(result));
    } catch (error) {
      if (batch.length === 1) batch[0]?.reject(error);
      else for (const one of batch) await settle([one]);
    }
  }

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      const batch = waiting;
      waiting = [];
      await settle(batch);
      if (batch.length > 1) await pause(Math.min(GATHER.leastMs + GATHER.msAnItem * batch.length, longestMs));
    }
    busy = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (!busy) setImmediate(() => void drain());
      busy = true;
    });
}
