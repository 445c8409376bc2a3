import { baselineOf, isBlank, isLevel, leftOf, type PrintedLine, rightOf, type Run, textOf } from './lines.js';

/** In heights of the text, the narrowest gap between two columns. */
const GUTTER = 0.8;
/** In points, by how much the lines of a column may differ in where they begin. */
const SLACK = 2;
const [LEAST_ROWS, MOST_GUTTERS] = [3, 4];
/** A line of running text has at least so many letters, and this share of a column's lines are such. */
const [PROSE_LETTERS, PROSE_SHARE] = [16, 0.7];
/** The columns of a page are about as wide as each other. Those of a table seldom are. */
const WIDTH_RATIO = 1.5;

/**
 * Most files draw one column after the other, and are left as they are. Where one draws across columns of running
 * text, row by row, each column is put together. A table stays as rows.
 */
export function inReadingOrder(lines: PrintedLine[]): PrintedLine[] {
  return guttersOf(lines).reduce(splitAt, lines);
}

/** From left to right, the places to which the drawing keeps leaping from something beside them. */
function guttersOf(lines: PrintedLine[]): number[] {
  const leaps = new Map<number, number>();
  const runs = lines.flat().filter((run) => !isBlank(run));
  for (const [at, run] of runs.entries()) {
    const previous = runs[at - 1];
    if (!previous || Math.abs(baselineOf(run) - baselineOf(previous)) > 1.5 * run.height) continue;
    const x = Math.round(leftOf(run));
    if (x - rightOf(previous) > GUTTER * run.height) leaps.set(x, (leaps.get(x) ?? 0) + 1);
  }
  return [...leaps]
    .filter(([, count]) => count >= LEAST_ROWS)
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_GUTTERS)
    .map(([x]) => x - SLACK)
    .sort((a, b) => a - b);
}

/** Each stretch of lines that keep clear of the gutter is judged by itself: a heading may run across it. */
function splitAt(lines: PrintedLine[], gutter: number): PrintedLine[] {
  const stretches: PrintedLine[][] = [[]];
  for (const line of lines) {
    const crosses = line.some(
      (run) => !isBlank(run) && (!isLevel(run) || (leftOf(run) < gutter && rightOf(run) > gutter)),
    );
    if (crosses) stretches.push([line], []);
    else stretches.at(-1)?.push(line);
  }
  return stretches.flatMap((stretch) => {
    const side = (isLeft: boolean, some = stretch): PrintedLine[] =>
      some.map((line) => line.filter((run) => leftOf(run) < gutter === isLeft)).filter((line) => !line.every(isBlank));
    const [left, right] = [side(true), side(false)];
    if (Math.min(left.length, right.length) < LEAST_ROWS) return stretch;
    // What stands above or below the columns, such as a title, says nothing of their width.
    const reaches = (line: PrintedLine): boolean => line.some((run) => !isBlank(run) && leftOf(run) >= gutter);
    const beside = side(true, stretch.slice(stretch.findIndex(reaches), stretch.findLastIndex(reaches) + 1));
    // Further left there may be columns that are already apart, and further right some that are not yet.
    const [before, after] = [
      proseWidth(beside.map((line) => piecesOf(line).at(-1))),
      proseWidth(right.map((line) => piecesOf(line)[0])),
    ];
    const isAlike = before > 0 && Math.max(before, after) < WIDTH_RATIO * Math.min(before, after);
    const isTable = [...left, ...right].some((line) => piecesOf(line).length > 1 && !piecesOf(line).every(isProse));
    return isAlike && !isTable && [...left, ...right].some(mayRunOn) ? [...left, ...right] : stretch;
  });
}

/** The width of a column, or 0 if it is not running text. */
function proseWidth(cells: (Run[] | undefined)[]): number {
  const prose = cells.flatMap((cell) => (cell && isProse(cell) ? [cell] : []));
  if (prose.length < PROSE_SHARE * cells.length) return 0;
  return prose.reduce(
    (widest, cell) =>
      Math.max(
        widest,
        cell.reduce((sum, { width }) => sum + width, 0),
      ),
    0,
  );
}

/** A cell opens with a capital or a figure and has no full stop. Some line of running text is otherwise. */
function mayRunOn(line: PrintedLine): boolean {
  return /^[^\p{Lu}\d]|[.,;-]$/u.test(textOf(line));
}

function isProse(cell: Run[]): boolean {
  return textOf(cell).replace(/\P{L}/gu, '').length >= PROSE_LETTERS;
}

/** The runs of a line, parted wherever there is room for a gutter. */
function piecesOf(line: PrintedLine): Run[][] {
  const cells: Run[][] = [];
  for (const run of line.filter((one) => !isBlank(one))) {
    const previous = cells.at(-1)?.at(-1);
    if (previous && leftOf(run) - rightOf(previous) <= GUTTER * run.height) cells.at(-1)?.push(run);
    else cells.push([run]);
  }
  return cells;
}
