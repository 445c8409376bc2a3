import { isFigure, type Token } from './tokens.js';

/** With spaces, a dash may as well stand between a name and its price. */
const LINK = /^(?:[-–]| to | bis )$/;
const [BETWEEN, AND] = [/^(?:between|zwischen|entre)$/i, /^ (?:and|und|et|y) $/];

/** `3-5 days` for its `5 days`; for a figure that is no end of a range, that figure. */
export function withOtherEnd(text: string, tokens: Token[], at: number): string {
  /** The first token of the range whose lower end is this one, if it is that. */
  const openingOf = (low: number): Token | undefined => {
    const [lead, first, last] = [tokens[low - 1], tokens[low], tokens[low + 2]];
    if (!first || !last || !isFigure(first) || !isFigure(last)) return undefined;
    const link = text.slice(first.end, last.start);
    if (LINK.test(link)) return first;
    return AND.test(link) && BETWEEN.test(lead?.text ?? '') ? lead : undefined;
  };
  const [ending, beginning] = [openingOf(at - 2), openingOf(at)];
  return text.slice((ending ?? beginning ?? tokens[at])?.start, tokens[beginning ? at + 2 : at]?.end);
}
