import type { Reading } from '../core/reading.js';
import { findFigures } from '../values/figures.js';

/** Of words that the other text has nowhere. A greeting or a button has fewer, a clause has more. */
const PASSAGE_LETTERS = 120;

/** Whether a reading has a price, a percentage or a passage that another of the same page lacks. */
export function showsMore(reading: Reading, other: Reading, language?: string): boolean {
  if (reading.outcome !== 'text') return false;
  if (other.outcome !== 'text') return true;
  // Not dates, times or periods: a script that adds one is most often a clock or a countdown.
  const prices = (text: string): string[] =>
    findFigures(text, language).flatMap(({ kind, values }) =>
      kind === 'amount' || kind === 'percentage' ? values : [],
    );
  const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
  const added = (find: (text: string) => string[]): string[] => {
    const known = new Set(find(other.text));
    return [...new Set(find(reading.text))].filter((found) => !known.has(found));
  };
  return added(prices).length > 0 || added(words).join('').length >= PASSAGE_LETTERS;
}
