import type { FigureKind, FigureValue, FoundFigure, Move } from '../core/figure.js';
import { figurePatterns, NUMBER } from './figure-patterns.js';
import { fold, localeOf, UNTIL } from './language.js';
import { readPeriod } from './periods.js';
import { sameValue, valuesOf } from './values.js';

const FIELD_TYPES = { amount: 'money', percentage: 'percent', date: 'date', time: 'time' } as const;

const FIRST_NUMBER = new RegExp(NUMBER);
const RANGE_START = new RegExp(
  String.raw`(?<![a-z\d.,:/-])(${NUMBER})(?:st|nd|rd|th|er|\.)?(?:${UNTIL}| (?:or|oder|ou) )$`,
);
const RANGE_END = new RegExp(String.raw`^(?:-| to )(${NUMBER})(?![a-z:/%])`);
const RANGE_REACH = 30;

/** Every figure in a text, in order and without overlap. `language` settles what `1.299` and `03/05` mean. */
export function findFigures(text: string, language?: string): FoundFigure[] {
  const folded = foldInPlace(text);
  const taken = new Uint8Array(text.length);
  const found: FoundFigure[] = [];
  const take = (figure: FoundFigure): void => {
    if (figure.values.length === 0 || taken.subarray(figure.start, figure.end).includes(1)) return;
    taken.fill(1, figure.start, figure.end);
    found.push(figure);
  };

  for (const [kind, pattern] of figurePatterns(localeOf(language)?.language ?? 'en')) {
    for (const { 0: match, index: start } of matchesOf(pattern, folded)) {
      const end = start + match.length;
      take({ ...read(kind, text.slice(start, end), language), start, end });
    }
  }
  for (const figure of [...found]) bareEndsOf(figure, folded, language).forEach(take);
  return found.sort((a, b) => a.start - b.start);
}

/** `matchAll` copies its pattern at each call, which for these long ones costs more than matching a line. */
function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** Whether two figures can mean the same. What one leaves unsaid, such as the year, is not compared. */
export function sameFigure(left: FigureValue, right: FigureValue): boolean {
  const { kind } = left;
  const same = (a: string, b: string): boolean => (kind === 'period' ? a === b : sameValue(FIELD_TYPES[kind], a, b));
  return kind === right.kind && left.values.some((a) => right.values.some((b) => same(a, b)));
}

/** Beside `€5`, which nobody spells anew with three decimals, `€5,000` means thousands. Gives a figure with that settled. */
export function toldFrom(others: FigureValue[]): (figure: FigureValue) => FigureValue {
  const plain = new Set(others.flatMap(({ kind, values }) => (kind === 'amount' && values.length === 1 ? values : [])));
  return (figure) => {
    if (figure.kind !== 'amount' || figure.values.length !== 2) return figure;
    const [small = '', large = ''] = figure.values.toSorted(
      (a, b) => Math.abs(parseFloat(a)) - Math.abs(parseFloat(b)),
    );
    return plain.has(small) ? { ...figure, values: [large] } : figure;
  };
}

/** Finds, among many things that each have a figure, those whose figure can mean the same as a given one. */
export class FigureIndex<Item> {
  private readonly buckets = new Map<string, Set<Item>>();

  constructor(
    items: Item[],
    private readonly figureOf: (item: Item) => FigureValue,
  ) {
    for (const item of items) {
      for (const key of keysOf(figureOf(item)))
        this.buckets.set(key, (this.buckets.get(key) ?? new Set<Item>()).add(item));
    }
  }

  find(figure: FigureValue): Item[] {
    return [...new Set(this.matches(figure))];
  }

  /** Takes one match out, and says whether there was one. */
  take(figure: FigureValue): boolean {
    const [match] = this.matches(figure);
    if (match === undefined) return false;
    for (const key of keysOf(this.figureOf(match))) this.buckets.get(key)?.delete(match);
    return true;
  }

  private *matches(figure: FigureValue): Generator<Item> {
    for (const key of keysOf(figure)) {
      for (const item of this.buckets.get(key) ?? []) if (sameFigure(figure, this.figureOf(item))) yield item;
    }
  }
}

/**
 * Whether `found`, which may have the value of a figure that moved, is that figure in another place. It is not if it is
 * the successor itself, as working days can be, or if only one of its readings matches, as for `€5,000` and `€5`.
 */
export function standsElsewhere({ was, now }: Move, found: FigureValue): boolean {
  const isSure = found.text === was.text || (found.values.length === 1 && was.values.length === 1);
  return isSure && found.text !== now?.text;
}

/** What two figures that mean the same must share: all but a currency or a year. */
function keysOf({ kind, values }: FigureValue): string[] {
  return values.map((value) => (kind === 'date' ? value.slice(-5) : value.replace(/ .*/, '')));
}

function read(kind: FigureKind, text: string, language: string | undefined): FigureValue {
  if (kind === 'period') return { kind, text, values: readPeriod(foldInPlace(text)) };
  // "Clause 3 may change", "a 10 ft cable".
  if (/\d (?:may|ft)$/.test(text)) return { kind, text, values: [] };
  return { kind, text, values: valuesOf(FIELD_TYPES[kind], text, language) };
}

/** The 3 of `3–5 days` or `3 or 5 days`, and the 20 of `€10–20`, which borrow the unit of the figure beside them. */
function bareEndsOf(figure: FoundFigure, folded: string, language: string | undefined): FoundFigure[] {
  const { kind, text, start, end } = figure;
  const at = (offset: number, number: string): FoundFigure => ({
    ...read(kind, text.replace(FIRST_NUMBER, number), language),
    start: offset,
    end: offset + number.length,
  });
  const from = Math.max(0, start - RANGE_REACH);
  if (!/^\d/.test(text)) {
    const [whole = '', number] = RANGE_END.exec(folded.slice(end, end + RANGE_REACH)) ?? [];
    return number ? [at(end + whole.length - number.length, number)] : [];
  }
  const before = RANGE_START.exec(folded.slice(from, start));
  if (!before?.[1]) return [];
  const first = at(from + before.index, before[1]);
  if (kind !== 'time') return [first];
  // `2–5pm` starts in the afternoon, `9–5pm` in the morning.
  const values = valuesOf('time', folded.slice(first.start, end), language).map((range) => range.slice(0, 5));
  return [{ ...first, text: values[0] ?? '', values }];
}

/** Folded, with every character where it was. Raised digits stay raised. */
function foldInPlace(text: string): string {
  return text.replace(/[A-Z]+|(?!\p{No})[\u00a0-\u052f\u2000-\u2015\u202f\u2212]/gu, (letters) => {
    const folded = fold(letters);
    return folded.length === letters.length ? folded : letters;
  });
}
