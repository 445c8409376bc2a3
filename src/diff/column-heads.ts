import type { Figure } from '../core/comparison.js';
import type { Match } from './align.js';
import { movedFigures } from './arrows.js';
import type { Layout } from './layout.js';
import { tokenize } from './tokens.js';

const MOST_ROWS = 1000;

/** A row that stayed as it was has new figures if the heads above it have changed places. */
export function figuresUnderSwappedHeads(old: Layout, fresh: Layout, matches: Match[]): Figure[] {
  return matches
    .filter(([was, is]) => areSwapped(old.columnsOf(was), fresh.columnsOf(is)))
    .slice(0, MOST_ROWS)
    .flatMap(([was, index]) => {
      const text = fresh.lines[index] ?? '';
      const row = { index, text, above: '', tokens: tokenize(text) };
      return movedFigures(old.placed({ ...row, index: was }, false), fresh.placed(row, false), fresh.rowPlaceOf(index));
    });
}

function areSwapped(before: string[] | undefined, after: string[] | undefined): boolean {
  return before?.some((head, at) => head !== after?.[at] && after?.includes(head)) ?? false;
}
