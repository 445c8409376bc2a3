import { isDeepStrictEqual } from 'node:util';
import { isStockPage, type Load, routeOf } from './load.js';
import type { Instant } from './time.js';

/** Loads in a row that say the same thing. */
export interface Streak<Line extends Load = Load> {
  first: Line;
  last: Line;
  count: number;
}

function areAlike(a: Load, b: Load): boolean {
  const facets = ['source', 'outcome', 'reason', 'version', 'revision', 'reader', 'afterRecord'] as const;
  const told = isStockPage(a) ? (['status'] as const) : (['message', 'excerpt'] as const);
  return [...facets, ...told].every((facet) => a[facet] === b[facet]) && isDeepStrictEqual(routeOf(a), routeOf(b));
}

/** None spans one of the `breaks`, unless it was thinned: nobody knows then how many of its loads came before. */
export function streaksOf<Line extends Load>(loads: Line[], breaks: Instant[] = []): Streak<Line>[] {
  const streaks: Streak<Line>[] = [];
  for (const load of loads) {
    const streak = streaks.at(-1);
    const isBroken = streak && load.count === 1 && breaks.some((at) => streak.last.at <= at && at < load.at);
    // Where the clock was set back, the first and the last would no longer bound those between them.
    if (streak && areAlike(streak.last, load) && streak.last.at <= load.at && !isBroken)
      Object.assign(streak, { last: load, count: streak.count + load.count });
    else streaks.push({ first: load, last: load, count: load.count });
  }
  return streaks;
}

/** The first and the last line of each streak. The last stands for those between them too. */
export function thinned<Line extends Load>(loads: Line[]): Line[] {
  return streaksOf(loads).flatMap(({ first, last, count }) =>
    first === last ? [first] : [first, { ...last, count: count - first.count }],
  );
}
