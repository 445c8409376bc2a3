// When a list gains or loses an item, the others stand in new positions, and have not changed for that.
import { groupBy } from '../core/lists.js';
import type { PlacedLine } from './counterparts.js';
import { isInRange } from './ranges.js';
import { isConjunction, isFigure, isYear, type Token, unstruck, upTo } from './tokens.js';

const MAX_REACH = 20;
/** So many equal figures are not told apart. */
const MAX_EQUALS = 20;
const CLAUSE_END = /^[.,;!?|/]$/;

/** A figure, with all that might tell it from its neighbours. Each is empty if there is none. */
interface Item {
  token: Token;
  marks: [wordsBefore: string, wordsAfter: string, column: string];
}

/** The figures that both forms of a line have, with nothing to say that they are for different things, and their clauses. */
export function shiftedFigures(before: PlacedLine, after: PlacedLine, pairs: [from: Token, to: Token][]): Set<Token> {
  const unchanged = new Set(pairs.filter(([from, to]) => from.text === to.text).flat());
  const byDigits = (line: PlacedLine): Map<string, Item[]> =>
    groupBy(
      itemsIn(line).filter(({ token }) => !unchanged.has(token)),
      ({ token }) => /\d(?:[\d.,]*\d)?/.exec(token.text)?.[0] ?? token.text,
    );
  const fresh = byDigits(after);
  const shifted = [...byDigits(before)].flatMap(([digits, gone]) => {
    const come = fresh.get(digits) ?? [];
    if (come.length > 0 && gone.length + come.length > MAX_EQUALS) return [...gone, ...come];
    return gone.flatMap((one) => come.flatMap((other) => (mayBeOne(one, other) ? [one, other] : [])));
  });
  const moved = new Set(shifted.map(({ token }) => token));
  // The price of an item has shifted with it.
  return new Set(
    [before, after]
      .flatMap(clausesOf)
      .filter((clause) => clause.some((token) => moved.has(token)))
      .flat(),
  );
}

function clausesOf({ tokens }: PlacedLine): Token[][] {
  let ends = 0;
  return [...groupBy(tokens, ({ text }) => (CLAUSE_END.test(text) || isConjunction(text) ? ++ends : ends)).values()];
}

/** The 12 of `12 or 24 months` has no unit of its own. */
function mayBeOne(one: Item, other: Item): boolean {
  const isAlike = one.token.text === other.token.text || [one, other].some(({ token }) => token.kind === 'number');
  return isAlike && one.marks.every((mark, at) => mark === '' || [mark, ''].includes(other.marks[at] ?? ''));
}

/** The ends of a range are told apart by being that. */
function itemsIn({ text, tokens: all, columns }: PlacedLine): Item[] {
  const tokens = unstruck(all);
  const mayBeHeads = !columns && !tokens.some(({ kind }) => kind === 'money' || kind === 'percent');
  let cell = 0;
  return tokens.flatMap((token, at): Item | [] => {
    if (token.text === '|') cell += 1;
    if (!isFigure(token) || isInRange({ text, tokens }, at)) return [];
    const [lead, rest] = [
      tokens.slice(Math.max(0, at - MAX_REACH), at).reverse(),
      tokens.slice(at + 1, at + MAX_REACH),
    ];
    const head = columns?.[cell] ?? '';
    // Heads move on to other columns.
    const column = isYear(token) || mayBeHeads ? '' : head || String(cell);
    return { token, marks: [ownWords(lead), ownWords(rest), column] };
  });
}

/** Up to the next figure or the end of the clause. */
function ownWords(tokens: Token[]): string {
  return upTo((token) => isFigure(token) || CLAUSE_END.test(token.text), tokens)
    .flatMap(({ kind, text }) => (kind === 'word' ? text.toLowerCase() : []))
    .filter((word) => !isConjunction(word))
    .join(' ');
}
