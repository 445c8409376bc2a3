import { distance } from 'fastest-levenshtein';
import type { Source } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { nameOf, storable } from '../../core/words.js';
import type { Context } from '../context.js';

const MOST_CHOICES = 8;
const MOST_WORDS = 12;

export type Found =
  | { kind: 'one'; source: Source }
  | {
      kind: 'several' | 'perhaps';
      choices: { id: string; name: string; url: string; removedAt: Instant | null }[];
      total: number;
    };

export function wordsOf(typed: string): string[] {
  return storable(typed).slice(0, 2000).split(/\s+/).filter(Boolean).slice(0, MOST_WORDS);
}

/** The source that somebody means by any part of its name or address. A typing mistake gets the nearest ones. */
export async function findSource({ store }: Context, typed: string, { evenRemoved = false } = {}): Promise<Found> {
  const words = wordsOf(typed);
  const phrase = words.join(' ').toLowerCase();
  const { rows, total } = await store.queue.search(words, MOST_CHOICES, { evenRemoved });
  const exact = rows.filter(({ spec }) => [nameOf(spec), spec.url].some((known) => known.toLowerCase() === phrase));
  // An id is often the name, which a source that was added again shares with the removed one.
  const byId = rows.find(
    ({ id, removedAt }) => id === phrase && (removedAt === null || exact.every((one) => one.id === id)),
  );
  const source = byId ?? (total === 1 ? rows[0] : exact.length === 1 ? exact[0] : undefined);
  if (source) return { kind: 'one', source };
  if (total > 0)
    return {
      kind: 'several',
      total,
      choices: rows.map(({ id, spec, removedAt }) => ({
        id,
        name: nameOf(spec),
        url: spec.url,
        removedAt,
      })),
    };

  const wanted = partsOf(phrase);
  const near = (await store.sources.directory())
    .filter(({ removedAt }) => evenRemoved || removedAt === null)
    .map((entry) => ({
      entry,
      mistakes: mistakesIn(wanted, partsOf(`${entry.name} ${entry.id} ${entry.url}`.toLowerCase())),
    }))
    .filter(({ mistakes }) => mistakes < Infinity && wanted.length > 0)
    .sort((a, b) => a.mistakes - b.mistakes);
  return { kind: 'perhaps', total: near.length, choices: near.slice(0, 3).map(({ entry }) => entry) };
}

function partsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]{1,40}/gu) ?? [];
}

function mistakesIn(wanted: string[], known: string[]): number {
  return wanted.reduce((sum, word) => {
    const fewest = Math.min(...known.map((other) => distance(word, other)));
    return sum + (isSlip(word, fewest) ? fewest : Infinity);
  }, 0);
}

/** Swapping two letters counts as two mistakes. */
export function isSlip(word: string, mistakes: number): boolean {
  return mistakes <= (word.length < 4 ? 1 : 2) && mistakes < word.length;
}
