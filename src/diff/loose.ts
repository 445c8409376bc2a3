import { type Budget, type Gap, slice } from './align.js';
import { tokenize } from './tokens.js';
import type { Line } from './words.js';

/** Once the differing lines of a text are this long in all, further ones are shown whole, as removed or added. */
export const MAX_MARKED_CHARACTERS = 500_000;
/** The differing lines of a text beyond this many are shown together, as one block. */
export const MAX_SEPARATE_LINES = 20_000;

/** A line that only one of the texts has at that place. It has no tokens if it lies beyond the limits. */
export interface Loose extends Line {
  /** Which gap of the alignment it lies in, and how far into it. */
  gap: number;
  offset: number;
}

export function looseLines(lines: string[], side: keyof Gap, gaps: Gap[], budget: Budget): Loose[] {
  const loose: Loose[] = [];
  let allowance = MAX_MARKED_CHARACTERS;
  for (const [gap, { [side]: span }] of gaps.entries()) {
    for (const [offset, text] of slice(lines, span).entries()) {
      const index = span.start + offset;
      const place = { index, gap, offset, above: lines[index - 1] ?? '' };
      if (loose.length === MAX_SEPARATE_LINES) {
        budget.coarse = true;
        const rest = gaps.slice(gap).flatMap((later) => slice(lines, later[side]));
        return [...loose, { ...place, text: rest.slice(offset).join('\n'), tokens: [] }];
      }
      const fits = text.length <= allowance;
      if (fits) allowance -= text.length;
      else budget.coarse = true;
      loose.push({ ...place, text, tokens: fits ? tokenize(text) : [] });
    }
  }
  return loose;
}

export const isRead = ({ tokens }: Loose): boolean => tokens.length > 0;

/** A line that is little more than a figure. */
export const isValue = (line: string): boolean => line.length <= 24 && /^\P{L}*\d|\p{Sc}/u.test(line);
