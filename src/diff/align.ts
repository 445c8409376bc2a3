import { diffArrays } from 'diff';

/** The most differences that one exact alignment looks for. Its cost grows with their square. */
const MAX_EDIT_LENGTH = 2000;
const MAX_STEPS = 30_000_000;

/** Work is counted rather than timed, so that the same two texts always give the same answer. */
export class Budget {
  steps = MAX_STEPS;
  /** Whether something was marked whole because a closer look was too costly. */
  coarse = false;
}

/** The places of one equal element in both lists. */
export type Match = [before: number, after: number];

/** Half-open. */
export interface Span {
  start: number;
  end: number;
}

/** A stretch of the old list that a stretch of the new one replaces. One of them may be empty. */
export interface Gap {
  before: Span;
  after: Span;
}

/** A long common subsequence: the longest, where the budget allows. */
export function align(before: string[], after: string[], budget: Budget): Match[] {
  return (
    exactMatches(before, after, budget) ??
    refine(uniqueMatches(before, after), before, after, (left, right) => {
      const matches = exactMatches(left, right, budget);
      if (!matches) budget.coarse = true;
      return matches ?? commonEnds(left, right).flat();
    })
  );
}

/** Adds the matches that `alignGap` finds between those already known. */
export function refine(
  matches: Match[],
  before: string[],
  after: string[],
  alignGap: (before: string[], after: string[]) => Match[],
): Match[] {
  const found = gapsBetween(matches, before.length, after.length).flatMap((gap) =>
    alignGap(slice(before, gap.before), slice(after, gap.after)).map(([left, right]): Match => [
      gap.before.start + left,
      gap.after.start + right,
    ]),
  );
  return [...matches, ...found].sort(([a], [b]) => a - b);
}

/** Where two elements changed places around a third, any of the three could be matched. It is the third that stayed. */
export function preferUnmoved(matches: Match[], before: string[], after: string[]): Match[] {
  let [left, right] = [0, 0];
  return matches.map((match, at) => {
    const [leftEnd, rightEnd] = matches[at + 1] ?? [before.length, after.length];
    const hasShifted = match[0] - left !== match[1] - right && leftEnd - left === rightEnd - right;
    const step = hasShifted ? before.slice(left, leftEnd).findIndex((one, step) => one === after[right + step]) : -1;
    const chosen: Match = step < 0 ? match : [left + step, right + step];
    [left, right] = [chosen[0] + 1, chosen[1] + 1];
    return chosen;
  });
}

export function gapsBetween(matches: Match[], beforeLength: number, afterLength: number): Gap[] {
  const gaps: Gap[] = [];
  let [left, right] = [0, 0];
  for (const [before, after] of [...matches, [beforeLength, afterLength] as const]) {
    if (before > left || after > right) {
      gaps.push({ before: { start: left, end: before }, after: { start: right, end: after } });
    }
    [left, right] = [before + 1, after + 1];
  }
  return gaps;
}

export function slice<T>(list: T[], { start, end }: Span): T[] {
  return list.slice(start, end);
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.split('\n');
}

function commonEnds(before: string[], after: string[]): [head: Match[], tail: Match[]] {
  const head: Match[] = [];
  const tail: Match[] = [];
  const shorter = Math.min(before.length, after.length);
  for (let at = 0; at < shorter && before[at] === after[at]; at++) head.push([at, at]);
  for (let back = 1; back <= shorter - head.length && before.at(-back) === after.at(-back); back++) {
    tail.push([before.length - back, after.length - back]);
  }
  return [head, tail.reverse()];
}

function exactMatches(before: string[], after: string[], budget: Budget): Match[] | null {
  const [matches, tail] = commonEnds(before, after);
  // What only one side has cannot match, so a text that was replaced whole costs nothing.
  const shared = (list: string[], other: string[]): number[] => {
    const known = new Set(other.slice(matches.length, other.length - tail.length));
    const end = list.length - tail.length;
    return list.flatMap((element, at) => (at >= matches.length && at < end && known.has(element) ? [at] : []));
  };
  const [left, right] = [shared(before, after), shared(after, before)];
  const size = left.length + right.length;
  if (size === 0) return [...matches, ...tail];

  // Half is kept back for the fallback.
  const maxEditLength = Math.min(MAX_EDIT_LENGTH, Math.floor(budget.steps / 2 / size));
  const runs = diffArrays(
    left.map((at) => before[at]),
    right.map((at) => after[at]),
    { maxEditLength },
  );
  const edits = runs?.reduce((sum, run) => sum + (run.added || run.removed ? run.count : 0), 0) ?? maxEditLength;
  budget.steps -= edits * size;
  if (!runs) return null;

  let [i, j] = [0, 0];
  for (const { added, removed, count } of runs) {
    if (!added && !removed) for (let n = 0; n < count; n++) matches.push([left[i + n] ?? 0, right[j + n] ?? 0]);
    if (!added) i += count;
    if (!removed) j += count;
  }
  return [...matches, ...tail];
}

/** Patience diff: the longest chain of elements that occur once on each side and keep their order. */
function uniqueMatches(before: string[], after: string[]): Match[] {
  interface Link {
    match: Match;
    previous: Link | undefined;
  }
  const inAfter = uniquePlaces(after);
  const piles: Link[] = [];
  for (const [element, left] of uniquePlaces(before)) {
    const right = inAfter.get(element);
    if (right === undefined) continue;
    let [low, high] = [0, piles.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((piles[middle]?.match[1] ?? 0) < right) low = middle + 1;
      else high = middle;
    }
    piles[low] = { match: [left, right], previous: piles[low - 1] };
  }
  const chain: Match[] = [];
  for (let link = piles.at(-1); link; link = link.previous) chain.push(link.match);
  return chain.reverse();
}

function uniquePlaces(list: string[]): Map<string, number> {
  const places = new Map<string, number>();
  list.forEach((element, at) => places.set(element, places.has(element) ? -1 : at));
  return new Map([...places].filter(([, at]) => at >= 0));
}
