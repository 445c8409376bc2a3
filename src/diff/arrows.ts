// An arrow says that one figure took another's place. `counterparts` proposes the pairs, and each test here may veto one.
import type { Figure } from '../core/comparison.js';
import { distinct, groupBy } from '../core/lists.js';
import { once } from '../core/once.js';
import { amountOf, currencyOf, mayBeSameAmount } from './amounts.js';
import { counterparts, isName, type PlacedLine } from './counterparts.js';
import { placeOfFigure, withFormerYear } from './places.js';
import { wholesOf } from './ranges.js';
import { isReworded } from './reworded.js';
import { shiftedFigures } from './shifted.js';
import type { Token } from './tokens.js';
import { topicOfFigure } from './topics.js';
import { leadIn, type Line } from './words.js';

const NO_NOUNS = /^ (?:after|before|between|during|from|only|that|until|when|with|within|without)$/i;

/** The figures that took the place of others of their kind. */
export function movedFigures(before: PlacedLine, after: PlacedLine): Figure[] {
  const pairs = counterparts(before, after);
  const shifted = shiftedFigures(before, after, pairs);
  const crossesCurrencies = currencyTest(before, after);
  // The parts of one whole share the place of the first.
  const places = new Map<number, string | null>();
  return pairs
    .filter(([from, to]) => !shifted.has(from) && !shifted.has(to))
    .filter(([from, to]) => !mayBeSameAmount(from, to))
    .filter(([from, to]) => signBefore(from, before) === signBefore(to, after))
    .filter(([from, to]) => !isDigitGroup(from, before) && !isDigitGroup(to, after))
    .filter(([from, to]) => !crossesCurrencies(from, to))
    .filter(([from, to]) => !namesOtherRow([before, from], [after, to]))
    .filter(([from, to]) => !isReworded([before, from], [after, to]))
    .map(([from, to]) => {
      const noun = nameBefore(to, after) === '' ? countedNoun(to, after) : '';
      const topic = topicOfFigure(to, after);
      const [was, is] = wholesOf([before, from], [after, to]);
      const range = { before: before.text.slice(was.start, was.end), after: after.text.slice(is.start, is.end) };
      if (!places.has(is.start)) places.set(is.start, placeOfBoth([before, from], [after, to]));
      const place = topic !== 'date_stamp' && places.get(is.start);
      return {
        before: nameBefore(from, before) + from.text + noun,
        after: nameBefore(to, after) + to.text + noun,
        topic,
        ...(place && { place }),
        ...((range.before !== from.text || range.after !== to.text) && { range }),
      };
    });
}

function placeOfBoth([before, from]: [PlacedLine, Token], [after, to]: [PlacedLine, Token]): string | null {
  const place = placeOfFigure(after.place, after.text, to);
  return place && withFormerYear(place, placeOfFigure(before.place, before.text, from));
}

/** Whether a figure of these kinds left the lines that is not among those that `moved`. */
export function hasUnnamed(kinds: Token['kind'][], removed: Line[], added: Line[], moved: Figure[]): boolean {
  const figuresIn = (lines: Line[]): Token[] =>
    lines.flatMap(({ tokens }) => tokens.filter(({ kind }) => kinds.includes(kind)));
  const [from, to] = [groupBy(moved, ({ before }) => before), groupBy(moved, ({ after }) => after)];
  const withoutArrow = (alike: Token[], arrows: Map<string, Figure[]>): number =>
    alike.length - distinct(alike.map(({ text }) => text)).flatMap((text) => arrows.get(text) ?? []).length;
  // “50 cents” names no currency, and may be “€0.50”.
  const bareAmountOf = (token: Token): string => amountOf(token).replace(/ .*/, '');
  const come = groupBy(figuresIn(added), bareAmountOf);
  const equalsOf = (gone: Token): Token[] =>
    (come.get(bareAmountOf(gone)) ?? []).filter((one) => mayBeSameAmount(gone, one));
  return [...groupBy(figuresIn(removed), amountOf).values()].some(
    (alike) => withoutArrow(alike, from) > Math.max(0, withoutArrow(alike.slice(0, 1).flatMap(equalsOf), to)),
  );
}

/** Where a line gives its price in two currencies, each has a successor of its own, or none. */
function currencyTest(before: Line, after: Line): (from: Token, to: Token) => boolean {
  const currenciesIn = ({ tokens }: Line): (() => Set<string>) => once(() => new Set(distinct(tokens.map(currencyOf))));
  const [old, fresh] = [currenciesIn(before), currenciesIn(after)];
  return (from, to) => {
    const [was = '', is = ''] = [currencyOf(from), currencyOf(to)];
    return was !== is && (old().has(is) || fresh().has(was));
  };
}

/** `3 hours | €6` and `6 hours | €7` are two rows, whichever stands where. */
function namesOtherRow([before, from]: [Line, Token], [after, to]: [Line, Token]): boolean {
  const [oldEnd, newEnd] = [before.text.indexOf('|'), after.text.indexOf('|')];
  const isName = from.kind !== 'money' && from.end <= oldEnd && to.end <= newEnd;
  return isName && before.text.slice(oldEnd) !== after.text.slice(newEnd);
}

/** One of several in a row, as in a telephone number or a fraction. */
function isDigitGroup(figure: Token, { tokens }: Line): boolean {
  const at = tokens.indexOf(figure);
  const neighbour = (step: number): Token | undefined =>
    tokens[at + (tokens[at + step]?.text === '/' ? 2 * step : step)];
  return figure.kind === 'number' && [neighbour(-1), neighbour(1)].some((other) => other?.kind === 'number');
}

/** The sign that is no part of a figure's token. An arrow would drop it, and make a rise of `+€5` → `-€8`. */
function signBefore(figure: Token, line: Line): string | undefined {
  return /(?<![^ (])[-+−–]$/.exec(leadIn(figure, line))?.[0].replace(/[−–]/, '-');
}

/** The 500 of `Fibre 500` is no quantity. */
function nameBefore(number: Token, line: Line): string {
  const [word = ''] = number.kind === 'number' ? (/(?<!\p{L})\p{L}{2,21} $/u.exec(leadIn(number, line)) ?? []) : [];
  return isName(word.trim()) ? word : '';
}

/** `5 → 3` says less than `5 devices → 3 devices`. */
function countedNoun(to: Token, line: Line): string {
  // After an age or a name comes a verb: `Children under 6 stay free`, `Room no. 1 costs`.
  if (to.kind !== 'number' || /\b(?:under|over|aged|unter|über|number|n[or]\.) $/i.test(leadIn(to, line))) return '';
  const [noun = ''] = /^ \p{L}{4,30}(?!\p{L})/u.exec(line.text.slice(to.end, to.end + 32)) ?? [];
  return NO_NOUNS.test(noun) ? '' : noun;
}
