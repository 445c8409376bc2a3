import { normaliseLine } from '../text/normalise.js';

/** A run of text as pdf.js reports it. */
export interface Run {
  str: string;
  /** The last two numbers are its place on the page. */
  transform: number[];
  width: number;
  height: number;
}

/** The runs of one printed line. It begins with one that is not blank. */
export type PrintedLine = Run[];

/** In heights of the text: a step down that starts a line, a gap that is a space, and one that parts two cells. */
const [NEW_LINE, SPACE, CELL] = [0.6, 0.15, 1.5];
/** A figure this much smaller than the text before it, and raised, is an exponent or a footnote mark. */
const RAISED = 0.8;
/** A line with fewer characters did not end for lack of room. */
const FULL_LINE = 50;

const listMarker = /^(?:[^\p{L}\p{N}\p{Sc}]|\(?\w{1,3}[.)]|\d{1,2}(?:\.\d{1,2})+\.?) ?$/u;

export const leftOf = ({ transform }: Run): number => transform[4] ?? 0;
export const baselineOf = ({ transform }: Run): number => transform[5] ?? 0;
export const rightOf = (run: Run): number => leftOf(run) + run.width;
export const isLevel = ({ transform: [a = 1, b = 0] }: Run): boolean => a > 0 && b === 0;
export const isBlank = ({ str }: Run): boolean => str.trim() === '';

/** The lines of one page, in the order in which the file draws them. */
export function printedLines(runs: Run[]): PrintedLine[] {
  const lines: PrintedLine[] = [];
  let previous: Run | null = null;
  for (const run of runs) {
    if (!isBlank(run) && (!previous || jointOf(previous, run, false) === '\n')) lines.push([]);
    if (!isBlank(run)) previous = run;
    lines.at(-1)?.push(run);
  }
  return lines;
}

/** The runs of a line, parted where `textOf` writes a bar. */
export function cellsOf(line: PrintedLine): Run[][] {
  const cells: Run[][] = [];
  for (const run of line.filter((one) => !isBlank(one))) {
    const previous = cells.at(-1)?.at(-1);
    if (previous && jointOf(previous, run, false) !== ' | ') cells.at(-1)?.push(run);
    else cells.push([run]);
  }
  return cells;
}

export function textOf(runs: PrintedLine): string {
  let line = '';
  let previous: Run | null = null;
  let spaced = false;
  for (const run of runs) {
    if (isBlank(run)) {
      spaced ||= run.str !== '';
      continue;
    }
    const joint = previous ? jointOf(previous, run, spaced) : '';
    line += (joint === ' | ' && listMarker.test(line) ? ' ' : joint) + run.str;
    [previous, spaced] = [run, false];
  }
  // A ligature is the font's business, and another export of the same text may have none.
  return normaliseLine(line.replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC')));
}

/** Joins the lines of a sentence, so that one new word does not rewrap all that follow. In doubt they stay apart. */
export function paragraphs(lines: string[]): string[] {
  const joined: string[][] = [];
  for (const line of lines) {
    const paragraph = joined.at(-1);
    if (paragraph && runsOn(paragraph, line)) paragraph.push(line);
    else joined.push([line]);
  }
  return joined.map((paragraph) =>
    paragraph
      .join('\n')
      .replace(/(?<=\p{L}-)\n/gu, '')
      .replaceAll('\n', ' '),
  );
}

function runsOn(paragraph: string[], line: string): boolean {
  const [first = '', last = ''] = [paragraph[0], paragraph.at(-1)];
  const isFull = last.length >= Math.max(FULL_LINE, 0.8 * first.length);
  if (!isFull || last.includes(' | ') || line.includes(' | ') || /[.:;!?]$/.test(last)) return false;
  if (listMarker.test(line.split(' ', 1)[0] ?? '')) return false;
  return paragraph.length > 1 || last.endsWith(',') || /^\p{Ll}/u.test(line);
}

function jointOf(previous: Run, run: Run, spaced: boolean): string {
  const [a = 1, b = 0, , , fromX = 0, fromY = 0] = previous.transform;
  const [, , , , x = 0, y = 0] = run.transform;
  // Measured along the text's own direction, since a table is often printed sideways.
  const scale = Math.hypot(a, b) || 1;
  const along = ((x - fromX) * a + (y - fromY) * b) / scale;
  const up = ((y - fromY) * a - (x - fromX) * b) / scale;
  const height = Math.max(previous.height, run.height) || scale;
  if (Math.abs(up) > NEW_LINE * height) return '\n';
  const gap = along < 0 ? -along - run.width : along - previous.width;
  if (gap > CELL * height) return ' | ';
  if (up > SPACE * height && run.height < RAISED * previous.height && /^\d/.test(run.str)) return '^';
  return spaced || gap > SPACE * height ? ' ' : '';
}
