import { normaliseLine } from '../text/normalise.js';

/** A run of text as pdf.js reports it. */
export interface Run {
  str: string;
  /** The last two numbers are its place on the page. */
  transform: number[];
  width: number;
  height: number;
}

/** In heights of the text: a step down that starts a line, a gap that is a space, and one that parts two cells. */
const [NEW_LINE, SPACE, CELL] = [0.6, 0.15, 1.5];
/** A figure this much smaller than the text before it, and raised, is an exponent or a footnote mark. */
const RAISED = 0.8;

/** The lines of one page, as they are printed and in the order in which the file draws them. */
export function pageLines(runs: Run[]): string[] {
  const lines: string[] = [];
  let line = '';
  let previous: Run | null = null;
  let spaced = false;
  for (const run of runs) {
    if (run.str.trim() === '') {
      spaced ||= run.str !== '';
      continue;
    }
    const joint = previous && jointOf(previous, run, spaced);
    if (joint === '\n') lines.push(line);
    line = joint === '\n' || joint === null ? run.str : line + joint + run.str;
    [previous, spaced] = [run, false];
  }
  return [...lines, line].map(tidy).filter((text) => text !== '');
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
  const followsMarker = /^(?:\W|\(?\w{1,3}[.)]|[\d.]+\.\d*\.)$/.test(previous.str.trim());
  if (gap > CELL * height && !followsMarker) return ' | ';
  if (up > SPACE * height && run.height < RAISED * previous.height && /^\d/.test(run.str)) return '^';
  return spaced || gap > SPACE * height ? ' ' : '';
}

/** A ligature is the font's business, and another export of the same text may have none. */
function tidy(line: string): string {
  return normaliseLine(line.replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC')));
}
