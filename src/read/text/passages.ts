import type { PlacedLine, Unreadable } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { unreadable } from '../unreadable.js';
import { phraseKey, typedKey } from './phrases.js';
import { joinLines } from './placed-lines.js';

/**
 * The lines from one that holds `from` to the next that holds `to`, both included. Every such passage is kept, since
 * the first is often only the table of contents. For the same reason a last one that is never closed runs to the end.
 */
export function cutPassages(lines: PlacedLine[], { from, to }: Rule): PlacedLine[] | Unreadable {
  if (from === undefined && to === undefined) return lines;
  const missing = (phrase: string, place: string): Unreadable =>
    unreadable(
      'no_match',
      `The phrase “${phrase}”, where the watched text ${place}, was not found. See whether the page was reworded, and correct the rule.`,
      joinLines(lines),
    );
  const keys = lines.map(({ text }) => phraseKey(text));
  const [first, last] = [typedKey(from ?? ''), typedKey(to ?? '')];
  const start = keys.findIndex((key) => key.includes(first));
  if (from !== undefined && start < 0) return missing(from, 'begins');
  if (to === undefined) return lines.slice(start);

  const passages: PlacedLine[][] = [];
  let open: number | null = null;
  for (const [index, key] of keys.entries()) {
    const opensAt: number = open === null ? key.indexOf(first) : -1;
    if (opensAt >= 0) open = index;
    if (open !== null && key.includes(last, opensAt < 0 ? 0 : opensAt + first.length)) {
      passages.push(lines.slice(open, index + 1));
      if (from === undefined) break;
      open = null;
    }
  }
  if (passages.length === 0) return missing(to, 'ends');
  if (from !== undefined && open !== null) passages.push(lines.slice(open));
  return passages.flat();
}
