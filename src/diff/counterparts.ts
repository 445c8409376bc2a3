// Which figure took the place of which. Naming a wrong successor is worse than naming none, since the redline shows all.
import { groupBy } from '../core/lists.js';
import { isBarePrice, nameOfRow, type RowPlace } from './places.js';
import { isFigure, isFiller, isYear, SENTENCE_ENDS, type Token, unstruck, upTo } from './tokens.js';
import type { Line } from './words.js';

const WORDS_BEFORE = 3;
const WORDS_AFTER = 3;
const MAX_REACH = 20;
const MAX_LABEL = 40;

/** These have a capital only for beginning a sentence. */
const NO_NAMES = new Set(
  'about after all any at by first for from get in last of on over to under with within'.split(' '),
);
const CLAUSE_ENDS = new Set([...SENTENCE_ENDS, ',', ':', '(', ')', '，']);
const ANY_FIGURE = '#';

/** A line, with what stands above it: the heads of its table's columns, and its title. */
export interface PlacedLine extends Line {
  place: RowPlace;
  columns?: string[] | undefined;
  title?: string | undefined;
  /** Its tokens, and those of the lines that carry on its sentences. */
  unwrapped: Token[];
}

/** A figure, and what it is for. */
interface Stated {
  token: Token;
  /** Its kind, its place and the words that lead up to it. */
  role: string;
  /** The words that follow it. */
  rest: string[];
}

/** The figures of two forms of a line that stand in the same place, among the same words. */
export function counterparts(before: PlacedLine, after: PlacedLine): [from: Token, to: Token][] {
  const [old, fresh] = [statedIn(before), statedIn(after)];
  const exact = pairedBy(old, fresh, ({ role, rest }) => `${role}\n${rest.join(' ')}`);
  const taken = new Set(exact.flat());
  const free = (all: Stated[]): Stated[] => all.filter((one) => !taken.has(one));
  // `a month` may have become `a month for a year`.
  const extended = pairedBy(free(old), free(fresh), ({ role, rest }) => `${role}\n${rest[0] ?? ''}`).filter(
    ([from, to]) => from.rest.every((word, at) => word === (to.rest[at] ?? word)),
  );
  return [...exact, ...extended]
    .map(([from, to]): [Token, Token] => [from.token, to.token])
    .sort(([, a], [, b]) => a.start - b.start);
}

/** In their order, where both sides have as many of a key. */
function pairedBy(old: Stated[], fresh: Stated[], keyOf: (stated: Stated) => string): [Stated, Stated][] {
  const byKey = groupBy(fresh, keyOf);
  return [...groupBy(old, keyOf)].flatMap(([key, gone]) => {
    const come = byKey.get(key) ?? [];
    return gone.flatMap((from, at): [Stated, Stated][] =>
      come.length === gone.length && come[at] ? [[from, come[at]]] : [],
    );
  });
}

function statedIn({ text, tokens: all, columns, title }: PlacedLine): Stated[] {
  const tokens = unstruck(all);
  const cells = text.split('|');
  // A head's own price may change with those below it.
  const heads = columns?.length === cells.length ? columns.map((head) => (isBarePrice(head) ? undefined : head)) : [];
  const row = cells.length > 1 ? nameOfRow(cells) : undefined;
  // “12 months: €280” is another tier than “24 months: €500”.
  const labelEnd = text.slice(0, MAX_LABEL).indexOf(': ');
  const label = tokens
    .filter((token) => token.end <= labelEnd && ['duration', 'date', 'number'].includes(token.kind) && !isYear(token))
    .map((token) => token.text)
    .join();
  let cell = 0;
  return tokens.flatMap((token, at) => {
    if (token.text === '|') cell += 1;
    if (!isFigure(token)) return [];
    const lead = wordsUpTo(SENTENCE_ENDS, text, tokens.slice(Math.max(0, at - MAX_REACH), at).reverse());
    const rest = wordsUpTo(CLAUSE_ENDS, text, tokens.slice(at + 1, at + 1 + MAX_REACH));
    if (token.kind === 'number' && sharesNextUnit(text, token)) return [];
    const isInName = cells.length === 1 || cells[cell]?.trim() === row;
    const place = isInName ? [title, token.start > labelEnd ? label : ''] : [title, row, heads[cell] ?? cell];
    return {
      token,
      role: JSON.stringify([token.kind, place, lead.slice(0, WORDS_BEFORE)]),
      rest: rest.slice(0, WORDS_AFTER),
    };
  });
}

/** The 3 of `3–5 days` or `3 or 5 days`, which means nothing without that unit. */
function sharesNextUnit(line: string, { end }: Token): boolean {
  return /^(?: ?[-–] ?| (?:to|and|or|bis) )\p{Sc}?\d/u.test(line.slice(end, end + 8));
}

function wordsUpTo(ends: Set<string>, line: string, tokens: Token[]): string[] {
  const words = upTo(({ text }) => ends.has(text), tokens).filter(
    ({ kind }) => kind !== 'sign' && kind !== 'reference' && kind !== 'link',
  );
  return words
    .map((token, at) => {
      // The number in `Fibre 500` is part of a name.
      const isInName =
        token.kind === 'number' &&
        !sharesNextUnit(line, token) &&
        [words[at - 1], words[at + 1]].some(isNameBefore(token));
      return isFigure(token) && !isInName ? ANY_FIGURE : token.text.toLowerCase();
    })
    .filter((word) => !isFiller(word));
}

const isNameBefore =
  ({ start }: Token) =>
  (other: Token | undefined): boolean =>
    other?.end === start - 1 && isName(other.text);

/** `Only 12 left` begins with a capital too. */
export function isName(word: string): boolean {
  return /^\p{Lu}/u.test(word) && !isFiller(word) && !NO_NAMES.has(word.toLowerCase());
}
