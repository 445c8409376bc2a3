export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function indexById<Item extends { id: unknown }>(items: readonly Item[]): Map<Item['id'], Item> {
  return new Map(items.map((item) => [item.id, item]));
}

export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, n) => items.slice(n * size, (n + 1) * size));
}

/** The distinct values, without those that are absent. */
export function distinct<Item>(items: Iterable<Item | null | undefined>): Item[] {
  return [...new Set(items)].filter((item) => item !== null && item !== undefined);
}

/** Pairs each of `after` with one of `before` at most: by the first test for as many as it can, then by the next. */
export function pairUp<Before, After>(
  before: Before[],
  after: After[],
  tests: ((old: Before, fresh: After) => boolean)[],
): Map<After, Before> {
  const free = new Set(before);
  const pairs = new Map<After, Before>();
  for (const test of tests) {
    for (const fresh of after.filter((one) => !pairs.has(one))) {
      const old = [...free].find((one) => test(one, fresh));
      if (old === undefined) continue;
      pairs.set(fresh, old);
      free.delete(old);
    }
  }
  return pairs;
}

/** Gives how many of the items have the same key as a given one. */
export function counterBy<Item>(items: Item[], keyOf: (item: Item) => string): (item: Item) => number {
  const groups = groupBy(items, keyOf);
  return (item) => groups.get(keyOf(item))?.length ?? 0;
}
