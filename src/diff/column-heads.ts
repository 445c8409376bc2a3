import type { Figure } from '../core/comparison.js';
import type { Match } from './align.js';
import { hasUnnamed, movedFigures } from './arrows.js';
import type { Layout } from './layout.js';
import { type Token, tokenize } from './tokens.js';
import type { Line } from './words.js';

const MOST_ROWS = 1000;

/** A row that stayed as it was, while the heads above it changed places. */
interface SwappedRow {
  figures: Figure[];
  /** Whether a figure of these kinds left its column without an arrow. */
  hasUnnamed(kinds: Token['kind'][]): boolean;
}

export function rowsUnderSwappedHeads(old: Layout, fresh: Layout, matches: Match[]): SwappedRow[] {
  return matches
    .filter(([was, is]) => areSwapped(old.columnsOf(was), fresh.columnsOf(is)))
    .slice(0, MOST_ROWS)
    .map(([was, index]) => {
      const text = fresh.lines[index] ?? '';
      const row = lineOf(text, index);
      const [before, after] = [old.placed({ ...row, index: was }, false), fresh.placed(row, false)];
      const figures = movedFigures(before, after);
      const cells = text.split('|').map((cell) => lineOf(cell.trim(), index));
      const cellsUnder = (head: string, heads: string[] = []): Line[] => cells.filter((_, at) => heads[at] === head);
      const hasLost = (head: string, kinds: Token['kind'][]): boolean => {
        const [gone, come] = [cellsUnder(head, old.columnsOf(was)), cellsUnder(head, fresh.columnsOf(index))];
        const own = figures.filter(({ before }) => gone.some((cell) => cell.text.includes(before)));
        return come.length > 0 && hasUnnamed(kinds, gone, come, own);
      };
      return { figures, hasUnnamed: (kinds) => old.columnsOf(was)?.some((head) => hasLost(head, kinds)) ?? false };
    });
}

const lineOf = (text: string, index: number): Line => ({ index, text, above: '', tokens: tokenize(text) });

function areSwapped(before: string[] | undefined, after: string[] | undefined): boolean {
  return before?.some((head, at) => head !== after?.[at] && after?.includes(head)) ?? false;
}
