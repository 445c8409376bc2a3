import { mayHeadColumns } from '../text/tables.js';
import { cellsOf, isLevel, leftOf, type PrintedLine, rightOf, textOf } from './lines.js';

const BAR = ' | ';
/** So many lines without cells end a table. Fewer may be the rest of a cell that wraps. */
const LINES_TO_END = 3;
const MOST_COLUMNS = 50;
/** In points, by how much the cells of a column may be out of line. */
const SLACK = 2;

interface Extent {
  left: number;
  right: number;
}

/**
 * Writes the lines of page after page. A table's row gets its empty cells, so that a tick which moves to another
 * column is a change, and the heads that a table repeats on each page are written once.
 */
export class TableWriter {
  /** Every row that was written and may head a table. */
  readonly heads = new Set<string>();
  private columns: Extent[] = [];
  private head: string | null = null;
  private linesSinceRow = Infinity;

  page(lines: PrintedLine[]): string[] {
    const written = lines.map((line) => ({ line, text: textOf(line) })).filter(({ text }) => text !== '');
    const repeatsHead = this.linesSinceRow < LINES_TO_END && written[0]?.text === this.head;
    return written.slice(Number(repeatsHead)).map(({ line, text }, at) => {
      if (!text.includes(BAR)) {
        if (++this.linesSinceRow === LINES_TO_END) this.columns = [];
        return text;
      }
      const cells = text.split(BAR);
      const opens = this.linesSinceRow > 0 || (at === 0 && !repeatsHead);
      if (opens && mayHeadColumns(cells)) {
        this.head = text;
        this.heads.add(text);
      }
      this.linesSinceRow = 0;
      return this.inColumns(cells, line).join(BAR).replace(/ {2,}/g, ' ').trim();
    });
  }

  /** A row that has fewer cells than the last full one is laid under that, if it lines up. Any other sets the columns. */
  private inColumns(cells: string[], line: PrintedLine): string[] {
    const extents = cellsOf(line).map((runs) => ({
      left: runs.reduce((least, run) => Math.min(least, leftOf(run)), Infinity),
      right: runs.reduce((most, run) => Math.max(most, rightOf(run)), -Infinity),
    }));
    if (extents.length !== cells.length || !line.every(isLevel)) return cells;
    const isShort = extents.length < this.columns.length && this.columns.length <= MOST_COLUMNS;
    const places = isShort ? extents.map((extent) => columnOf(extent, this.columns)) : [];
    if (!isShort || places.some((place, at) => place <= (places[at - 1] ?? -1))) {
      this.columns = extents;
      return cells;
    }
    return Array.from({ length: Math.max(...places) + 1 }, (_, column) => cells[places.indexOf(column)] ?? '');
  }
}

/** The one column that a cell lines up with, flush left, flush right or centred. Otherwise -1. */
function columnOf({ left, right }: Extent, columns: Extent[]): number {
  const [column, other] = columns.filter((each) => each.left < right && left < each.right);
  if (!column || other) return -1;
  const [fromLeft, fromRight] = [left - column.left, right - column.right];
  const linesUp = [fromLeft, fromRight, (fromLeft + fromRight) / 2].some((distance) => Math.abs(distance) <= SLACK);
  return linesUp ? columns.indexOf(column) : -1;
}
