// A price whose label became another is the price of another thing.
import { once } from '../core/once.js';
import { statesPrice } from '../read/text/tables.js';
import type { Layout } from './layout.js';
import { isValue, type Loose } from './loose.js';
import { labelKey } from './places.js';

const MAX_LABEL = 60;
/** How many lines above its price a label is looked for. */
const MAX_REACH = 3;

/** Gives the test for two forms of a line. `removed` and `added` are the lines that found no match. */
export function relabelledTest(
  [old, removed]: [Layout, Loose[]],
  [fresh, added]: [Layout, Loose[]],
): (origin: Loose, line: Loose) => boolean {
  const [gone, come] = [labelsAmong(removed), labelsAmong(added)];
  const [goneNames, comeNames] = [new Set(gone.values()), new Set(come.values())];
  const [oldLines, newLines] = [once(() => new Set(old.lines)), once(() => new Set(fresh.lines))];
  // Labels that change places may each be matched with its twin, and so be neither gone nor come.
  const areSwapped = (origin: Loose, line: Loose): boolean => {
    const [was, is] = [labelsAbove(old, origin), labelsAbove(fresh, line)];
    if (was.some((label) => is.includes(label))) return false;
    return was.some((label) => newLines().has(label)) && is.some((label) => oldLines().has(label));
  };
  return (origin, line) => {
    const [wasUnder, isUnder] = [
      labelKey(old.headings[origin.index] ?? ''),
      labelKey(fresh.headings[line.index] ?? ''),
    ];
    if (wasUnder !== isUnder && goneNames.has(wasUnder) && comeNames.has(isUnder)) return true;
    if (line.text.includes('|')) {
      const [before, after] = [origin.text.split('|'), line.text.split('|')];
      // Only heads can say which cells are new.
      if (before.length !== after.length) return !fresh.columnsOf(line.index);
      return hasOtherWords(before, after) || (isOtherTier(before, after) && fresh.sharesName(line.index));
    }
    const isReplaced = (before: number[], after: number[]): boolean => {
      const [was, is] = [before.flatMap((at) => gone.get(at) ?? []), after.flatMap((at) => come.get(at) ?? [])];
      return was.length > 0 && is.length > 0 && was.join('\n') !== is.join('\n');
    };
    // The label of a bare price may stand below it.
    return (
      isReplaced(above(old, origin), above(fresh, line)) ||
      (isValue(line.text) && areSwapped(origin, line)) ||
      (isValue(line.text) && !isSentence(line.text) && isReplaced([origin.index + 1], [line.index + 1]))
    );
  };
}

const isSentence = (text: string): boolean => /[.!?]$/.test(text);

const mayBeLabel = (text: string): boolean => text.length <= MAX_LABEL && !isSentence(text) && !statesPrice(text);

function labelsAbove(layout: Layout, line: Loose): string[] {
  return above(layout, line)
    .flatMap((at) => layout.lines[at] ?? [])
    .filter(mayBeLabel);
}

/** By index. */
function labelsAmong(lines: Loose[]): Map<number, string> {
  const labels = lines.filter(({ text }) => mayBeLabel(text));
  return new Map(labels.map(({ index, text }) => [index, labelKey(text)]));
}

/** The lines up to the previous thing's price. One right above may be this thing's former price. */
function above({ lines }: Layout, { index }: Loose): number[] {
  const near = Array.from({ length: MAX_REACH }, (_, distance) => index - 1 - distance);
  const end = near.findIndex((at) => at < index - 1 && statesPrice(lines[at] ?? ''));
  return end < 0 ? near : near.slice(0, end);
}

/** Rows with the same first cell are told apart by the next, numbers and all: `EU | 2 kg | €8`. */
function isOtherTier([, was = '', ...rest]: string[], [, is = '']: string[]): boolean {
  return was.trim() !== is.trim() && !statesPrice(was) && rest.some(statesPrice);
}

/** Whether a cell without a price has other words. Its numbers may change, as `10 GB` does with its plan. */
function hasOtherWords(before: string[], after: string[]): boolean {
  const wordsOf = (cell: string): string => (statesPrice(cell) ? '' : cell.replace(/\P{L}/gu, '').toLowerCase());
  const [was, is] = [before.map(wordsOf), after.map(wordsOf)];
  return was.some((words, at) => words !== '' && is[at] !== '' && words !== is[at]);
}
