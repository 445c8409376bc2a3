import { isFigure, type Token } from './tokens.js';

/** With spaces, a dash may as well stand between a name and its price. */
const LINK = /^(?:[-–]| to | bis )$/;

/** `3-5 days` for its `5 days`; for a figure that is no end of a range, that figure. */
export function withOtherEnd(text: string, tokens: Token[], at: number): string {
  const isRange = (first?: Token, last?: Token): boolean =>
    first !== undefined &&
    last !== undefined &&
    isFigure(first) &&
    isFigure(last) &&
    LINK.test(text.slice(first.end, last.start));
  const [before, figure, after] = [tokens[at - 2], tokens[at], tokens[at + 2]];
  return text.slice((isRange(before, figure) ? before : figure)?.start, (isRange(figure, after) ? after : figure)?.end);
}
