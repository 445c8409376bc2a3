import type { Load } from '../load.js';
import { isFailure } from '../outcome.js';
import { type Streak, streaksOf } from '../streaks.js';
import type { Period } from './period.js';

/** Readable loads in a row that gave one version. */
export interface VersionStreak extends Streak {
  version: string;
  /** The latest load up to its end that read every followed document too. */
  whole: Load | null;
}

/** What the loads say about a period. Of the time between two loads they say nothing. */
export interface Shown {
  /** The last readable load up to the period's end, and the first after it. */
  before: Load | null;
  after: Load | null;
  /** From the one read last before the period to the one read first after it. Several mean a change in between. */
  spells: VersionStreak[];
  /** Whether loads on both sides of the period, and all within it, gave one version. */
  steady: boolean;
  /** No load read it within the period, and the latest one failed. */
  unread: boolean;
  /** The failures within the period, or between it and the readings on its sides. Those of one document count too. */
  failures: Streak[];
}

/** `log` is in the order in which it was written, and judged as it counts today. */
export function shownDuring(log: Load[], { from, to }: Period): Shown {
  const loads = log.toSorted((a, b) => a.at - b.at);
  const readable = loads.filter(isReadable);
  const all = spellsOf(readable);
  const start = all.findLastIndex(({ first }) => first.at <= from);
  // A load that missed a document does not show that the text lasted.
  const end = all.findIndex(({ last, whole }, index) => index >= start && (whole ?? last).at >= to);
  const spells = all.slice(
    Math.max(start, 0),
    end === -1
      ? undefined
      : Math.max(
          end,
          all.findLastIndex(({ first }) => first.at <= to),
        ) + 1,
  );

  const readAt = readable.findLast(({ at, reason }) => at <= from && reason === null)?.at ?? -Infinity;
  const after = readable.find(({ at }) => at > to) ?? null;
  // The answer has no records between its loads, so none ends a streak.
  const streaks = streaksOf(loads.map((load) => ({ ...load, afterRecord: 0 })));
  const latest = loads.findLast(({ at }) => at <= to);
  const wasRead = streaks.some(({ first, last }) => isReadable(first) && first.at <= to && last.at >= from);
  const unread = latest !== undefined && !isReadable(latest) && !wasRead;
  const until = unread ? (after?.at ?? Infinity) : to;
  const isBeforeNext = (load: Load): boolean => after !== null && load.at < after.at;
  const failures = streaks.filter(
    ({ first, last }) => first.reason !== null && last.at > readAt && (first.at <= until || isBeforeNext(first)),
  );
  return {
    before: readable.findLast(({ at }) => at <= to) ?? null,
    after,
    spells,
    unread,
    steady: start !== -1 && end !== -1 && spells.length === 1 && !failures.some(({ first }) => isReadable(first)),
    failures,
  };
}

/** Also where only a document failed: the page itself was read. */
export function isReadable(load: Load): load is Load & { version: string } {
  return load.version !== null && (load.reason === 'part' || !isFailure(load.outcome));
}

function spellsOf(readable: (Load & { version: string })[]): VersionStreak[] {
  const spells: VersionStreak[] = [];
  for (const load of readable) {
    const spell = spells.at(-1);
    const whole = load.reason === 'part' ? (spell?.whole ?? null) : load;
    if (spell?.version === load.version) Object.assign(spell, { whole, last: load, count: spell.count + load.count });
    else spells.push({ version: load.version, whole, first: load, last: load, count: load.count });
  }
  return spells;
}
