// A price whose label became another is the price of another thing.
import { statesPrice } from '../read/text/tables.js';
import type { Layout } from './layout.js';
import { isValue, type Loose } from './loose.js';
import { withoutYears } from './places.js';
import { hasUnit } from './tokens.js';

const MAX_LABEL = 60;
/** A line with more words than this before its figure says itself what that is for. */
const MAX_WORDS_BEFORE = 1;

/** Gives the test for two forms of a line. `removed` and `added` are the lines that found no match. */
export function relabelledTest(
  [old, removed]: [Layout, Loose[]],
  [fresh, added]: [Layout, Loose[]],
): (origin: Loose, line: Loose) => boolean {
  const [gone, come] = [labelsAmong(removed), labelsAmong(added)];
  return (origin, line) => {
    if (line.text.includes('|')) return hasOtherWords(origin.text.split('|'), line.text.split('|'));
    const sides = isValue(line.text) ? [-1, 1] : beginsWithFigure(line) ? [-1] : [];
    return sides.some((step) => {
      const [was, is] = [gone.get(beside(old, origin, step)), come.get(beside(fresh, line, step))];
      return was !== undefined && is !== undefined && was !== is;
    });
  };
}

/** By index: the lines that may be a label, being short and neither a sentence nor a price. */
function labelsAmong(lines: Loose[]): Map<number, string> {
  const labels = lines.filter(({ text }) => text.length <= MAX_LABEL && !/[.!?]$/.test(text) && !statesPrice(text));
  return new Map(labels.map(({ index, text }) => [index, withoutYears(text).toLowerCase()]));
}

/** The neighbouring line, past one more price, such as a former one. */
function beside({ lines }: Layout, { index }: Loose, step: number): number {
  return index + (statesPrice(lines[index + step] ?? '') ? 2 * step : step);
}

function beginsWithFigure({ tokens }: Loose): boolean {
  const at = tokens.findIndex(hasUnit);
  return at >= 0 && at <= MAX_WORDS_BEFORE;
}

/** Whether a cell without a price has other words. Its numbers may change, as `10 GB` does with its plan. */
function hasOtherWords(before: string[], after: string[]): boolean {
  const wordsOf = (cell: string): string => (statesPrice(cell) ? '' : cell.replace(/\P{L}/gu, '').toLowerCase());
  const [was, is] = [before.map(wordsOf), after.map(wordsOf)];
  return was.length === is.length && was.some((words, at) => words !== '' && is[at] !== '' && words !== is[at]);
}
