// Figures that mean little apart: the ends of a range, the parts of `2 x €5`, a price and what it buys.
import type { Span } from './align.js';
import { isFigure, type Token } from './tokens.js';
import type { Line } from './words.js';

/** With spaces, a dash may as well stand between a name and its price. */
const RANGE = /^(?:[-–]| to | bis )$/;
const [BETWEEN, AND] = [/^(?:between|zwischen|entre)$/i, /^ (?:and|und|et|y) $/];
const PRODUCT = /^(?: ?[x×] ?|:)$/;
const RATE = /^(?: (?:per|pro|je|for|für|pour) | ?\/ ?)$/;
const MAX_PARTS = 3;

type Link = (between: string, first: Token, second: Token, lead: Token | undefined) => boolean;

const isRange: Link = (between, _first, _second, lead) =>
  RANGE.test(between) || (AND.test(between) && BETWEEN.test(lead?.text ?? ''));

/** Also `1 year 6 months` and `5 euros 50`. */
const isCompound: Link = (between, first, second, lead) =>
  isRange(between, first, second, lead) ||
  PRODUCT.test(between) ||
  (between === ' ' && first.kind === 'duration' && second.kind === 'duration') ||
  (between === ' ' && first.kind === 'money' && /\p{L}$/u.test(first.text) && /^\d\d$/.test(second.text));

const isRate: Link = (between, first, second) =>
  first.kind === 'money' && !['money', 'date', 'time'].includes(second.kind) && RATE.test(between);

export function isInRange(line: Pick<Line, 'text' | 'tokens'>, at: number): boolean {
  return partsWith(isRange, line, at).length > 1;
}

/** What to show of both lines for a figure and its successor. What a price buys is left out while that stays the same. */
export function wholesOf([before, from]: [Line, Token], [after, to]: [Line, Token]): [Span, Span] {
  const both = (link: Link): [Token[], Token[]] => [
    partsWith(link, before, before.tokens.indexOf(from)),
    partsWith(link, after, after.tokens.indexOf(to)),
  ];
  const [oldRate, newRate] = both(isRate);
  const buysOther = oldRate.length > 1 && newRate.length > 1 && oldRate.at(-1)?.text !== newRate.at(-1)?.text;
  const [was, is] = both((...link) => isCompound(...link) || (buysOther && isRate(...link)));
  return [spanOf(was, before), spanOf(is, after)];
}

/** The figure at `at`, and those that are linked to it. */
function partsWith(link: Link, { text, tokens }: Pick<Line, 'text' | 'tokens'>, at: number): Token[] {
  const neighbour = (from: number, step: 1 | -1): number | undefined =>
    [from + step, from + 2 * step].find((other) => {
      const low = Math.min(from, other);
      const [first, second] = [tokens[low], tokens[Math.max(from, other)]];
      if (!first || !second || !isFigure(first) || !isFigure(second)) return false;
      return link(text.slice(first.end, second.start), first, second, tokens[low - 1]);
    });
  const chain = (from: number, step: 1 | -1, room: number): number[] => {
    const next = room > 0 ? neighbour(from, step) : undefined;
    return next === undefined ? [] : [next, ...chain(next, step, room - 1)];
  };
  return [...chain(at, -1, MAX_PARTS).reverse(), at, ...chain(at, 1, MAX_PARTS)].flatMap((one) => tokens[one] ?? []);
}

function spanOf([first, ...others]: Token[], { tokens }: Line): Span {
  const lead = first && others.length > 0 ? tokens[tokens.indexOf(first) - 1] : undefined;
  return {
    start: (BETWEEN.test(lead?.text ?? '') ? lead : first)?.start ?? 0,
    end: (others.at(-1) ?? first)?.end ?? 0,
  };
}
