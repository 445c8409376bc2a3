import type { FigureValue, FoundFigure, Statement } from '../core/figure.js';
import { findFigures } from './figures.js';
import { valuesOf } from './values.js';

/** A quote holds at most so many characters on each side of its figure. */
const QUOTE_REACH = 160;
const BARE_NUMBER = /^\d[\d.,'’ ]*$/;

const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

/** The figures of a line, without those that the reader marked as struck out. */
export function standingFigures(line: string, language?: string): FoundFigure[] {
  return findFigures(
    line.replace(/~~.*?~~/g, (struck) => '|'.repeat(struck.length)),
    language,
  );
}

/** Every figure that a page states, once for each sentence. */
export function statementsIn(text: string): Statement[] {
  const statements = text
    .split('\n')
    .flatMap((line) => standingFigures(line).map((found) => ({ figure: valueOf(found), quote: quoteOf(line, found) })));
  return [...new Map(statements.map((one) => [`${one.figure.text}\n${one.quote}`, one])).values()];
}

/** The figures of a published value. A bare `29.90` or `30` leaves its unit to its name, so it may have any. */
export function figuresInValue(value: string, language?: string): FigureValue[] {
  if (!BARE_NUMBER.test(value)) return standingFigures(value, language).map(valueOf);
  const numbers = valuesOf('number', value, language);
  return [
    { kind: 'amount', text: value, values: numbers },
    { kind: 'percentage', text: value, values: numbers.map((number) => `${number}%`) },
    { kind: 'period', text: value, values: numbers.flatMap((number) => [`P${number}D`, `P${number}M`]) },
  ];
}

export function valueOf({ kind, text, values }: FigureValue): FigureValue {
  return { kind, text, values };
}

function quoteOf(line: string, { start, end }: FoundFigure): string {
  const offset = Math.max(0, start - QUOTE_REACH);
  const near = line.slice(offset, end + QUOTE_REACH);
  const segments = sentences.segment(near);
  // The full stop of `3. Mai` may be taken for the end of a sentence.
  const [first, last] = [segments.containing(start - offset), segments.containing(end - offset - 1)];
  const [from, to] = [first?.index ?? 0, last ? last.index + last.segment.length : near.length];
  const isCut = { before: from === 0 && offset > 0, after: to === near.length && offset + to < line.length };
  return `${isCut.before ? '…' : ''}${near.slice(from, to).trim()}${isCut.after ? '…' : ''}`.toWellFormed();
}
