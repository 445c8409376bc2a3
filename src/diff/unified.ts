import { align, Budget, type Gap, gapsBetween, linesOf, type Span } from './align.js';

const CONTEXT_LINES = 3;

/**
 * A plain unified diff, empty if the texts are equal. `patch` applies it to the files that hold
 * each text with one final newline; an empty text is an empty file.
 */
export function unifiedDiff(before: string, after: string, names: { before: string; after: string }): string {
  if (before === after) return '';
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const gaps = gapsBetween(align(oldLines, newLines, new Budget()), oldLines.length, newLines.length);
  const header = `--- ${oneLine(names.before)}\n+++ ${oneLine(names.after)}\n`;
  return header + hunksOf(gaps).reduce((diff, hunk) => diff + render(hunk, oldLines, newLines), '');
}

type Hunk = [Gap, ...Gap[]];

function hunksOf(gaps: Gap[]): Hunk[] {
  const hunks: Hunk[] = [];
  let previousEnd = -Infinity;
  for (const gap of gaps) {
    if (gap.before.start - previousEnd > 2 * CONTEXT_LINES) hunks.push([gap]);
    else hunks.at(-1)?.push(gap);
    previousEnd = gap.before.end;
  }
  return hunks;
}

function render(hunk: Hunk, oldLines: string[], newLines: string[]): string {
  const [first] = hunk;
  const last = hunk.at(-1) ?? first;
  const lead = Math.min(CONTEXT_LINES, first.before.start);
  const trail = Math.min(CONTEXT_LINES, oldLines.length - last.before.end);
  const range = (side: keyof Gap): string => {
    const start = first[side].start - lead;
    const count = last[side].end + trail - start;
    return `${count === 0 ? start : start + 1},${count}`;
  };

  let text = `@@ -${range('before')} +${range('after')} @@\n`;
  let at = first.before.start - lead;
  for (const { before, after } of hunk) {
    text += signed(' ', oldLines, { start: at, end: before.start });
    text += signed('-', oldLines, before) + signed('+', newLines, after);
    at = before.end;
  }
  return text + signed(' ', oldLines, { start: at, end: at + trail });
}

function signed(sign: string, lines: string[], { start, end }: Span): string {
  return lines.slice(start, end).reduce((text, line) => `${text}${sign}${line}\n`, '');
}

function oneLine(name: string): string {
  return name.replace(/\p{Cc}+/gu, ' ');
}
