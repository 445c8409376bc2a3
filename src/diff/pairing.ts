import { distinct } from '../core/lists.js';
import type { Gap } from './align.js';
import type { Loose } from './loose.js';
import { hasUnit, isFigure, type Token, wordsWithout } from './tokens.js';
import type { Line } from './words.js';

/** How alike two lines must be to count as one that was edited: where it stood, and elsewhere. */
const MIN_LIKENESS = { inPlace: 0.4, elsewhere: 0.65 };
/** A word in more added lines than this says nothing about which of them to look at. */
const MAX_LINES_PER_WORD = 20;
const MAX_CANDIDATES = 4;
const SHORT_LINE_TOKENS = 6;
/** A table row's first cell, or the label before a colon. */
const NAME_OF_ROW = /^(?=[^|:]{0,60}\p{L})[^|:]{1,60}[|:](?= )/u;

/**
 * For each added line that continues a removed one, that line: the same text first, then the most alike.
 * `placeOf` names where the markup puts a line, if it does.
 */
export function pairLines(
  removed: Loose[],
  added: Loose[],
  placeOf: (side: keyof Gap, line: Loose) => string | null,
): Map<Loose, Loose> {
  const pairs = new Map<Loose, Loose>();
  const taken = new Set<Loose>();
  const pair = (before: Loose, after: Loose): void => {
    if (taken.has(before) || taken.has(after)) return;
    pairs.set(after, before);
    taken.add(before).add(after);
  };
  const free = (lines: Loose[]): Loose[] => lines.filter((line) => !taken.has(line));

  const pairEqual = (some: Loose[], keyOf: (side: keyof Gap, line: Loose) => string): void => {
    const byKey = groupBy(free(some).reverse(), (line) => [keyOf('before', line)]);
    for (const after of free(added)) {
      const before = byKey.get(keyOf('after', after))?.pop();
      if (before) pair(before, after);
    }
  };
  pairEqual(
    removed.filter((line) => placeOf('before', line) !== null),
    (side, line) => `${placeOf(side, line) ?? ''}\n${line.text}`,
  );
  // Two plans that swap prices have new prices, though each line is found again under the other.
  const byWords = (side: keyof Gap, lines: Loose[]): Map<string, Loose[]> =>
    groupBy(free(lines), (line) =>
      line.tokens.some(hasUnit)
        ? distinct([placeOf(side, line)]).map((place) => `${place}\n${wordsWithout(line.tokens, hasUnit)}`)
        : [],
    );
  for (const both of onlyOnes(byWords('before', removed), byWords('after', added)))
    if (!areRowsApart(...both)) pair(...both);
  pairEqual(removed.filter(canMove), (_, { text }) => text);
  // A row continues the one of its name, however much another row's figures resemble its own.
  const byName = (side: keyof Gap, lines: Loose[]): Map<string, Loose[]> =>
    groupBy(free(lines), (line) =>
      distinct([NAME_OF_ROW.exec(line.text)?.[0]]).map((name) => `${placeOf(side, line) ?? ''}\n${name}`),
    );
  for (const [before, after] of onlyOnes(byName('before', removed), byName('after', added)))
    if (before.gap === after.gap || likeness(featuresOf(before), featuresOf(after)) >= MIN_LIKENESS.inPlace)
      pair(before, after);
  // Its place may have changed with its unit.
  const byNameInGap = (lines: Loose[]): Map<string, Loose[]> =>
    groupBy(free(lines), ({ gap, text }) => distinct([NAME_OF_ROW.exec(text)?.[0]]).map((name) => `${gap} ${name}`));
  for (const both of onlyOnes(byNameInGap(removed), byNameInGap(added))) pair(...both);
  // A price is its plan's price wherever the line went: under `order: ignore`, or when the plans were rearranged.
  const figuresByPlace = (side: keyof Gap, lines: Loose[]): Map<string, Loose[]> =>
    groupBy(free(lines), (line) => (canMove(line) ? [] : distinct([placeOf(side, line)])));
  for (const [before, after] of onlyOnes(figuresByPlace('before', removed), figuresByPlace('after', added)))
    if (!areRowsApart(before, after) && likeness(featuresOf(before), featuresOf(after)) >= MIN_LIKENESS.inPlace)
      pair(before, after);
  for (const { before, after } of likelyPairs(free(removed), free(added))) pair(before, after);

  // One short line in the place of another is a new value, even if they share no word.
  const byGap = (lines: Loose[]): Map<number, Loose[]> => groupBy(free(lines), ({ gap }) => [gap]);
  for (const both of onlyOnes(byGap(removed), byGap(added))) if (both.every(isShort)) pair(...both);
  return pairs;
}

/** The two lines of each key that has just one on either side. */
function onlyOnes<Key>(removed: Map<Key, Loose[]>, added: Map<Key, Loose[]>): [before: Loose, after: Loose][] {
  return [...removed].flatMap(([key, [before, ...others]]): [Loose, Loose][] => {
    const [after, ...rivals] = added.get(key) ?? [];
    return before && after && others.length + rivals.length === 0 ? [[before, after]] : [];
  });
}

const isShort = ({ tokens }: Line): boolean => tokens.length <= SHORT_LINE_TOKENS;

/** A bare `€10` that turns up under another heading is a new price there, not a move. */
function canMove({ tokens }: Line): boolean {
  return tokens.length > SHORT_LINE_TOKENS || !tokens.some(isFigure) || tokens.filter(isWord).length > 2;
}

const isWord = ({ kind }: Token): boolean => kind === 'word';

function likelyPairs(removed: Loose[], added: Loose[]): { before: Loose; after: Loose }[] {
  const features = new Map([...removed, ...added].map((line) => [line, featuresOf(line)]));
  const of = (line: Loose): Set<string> => features.get(line) ?? new Set();
  const byFeature = groupBy(added, of);
  const byPlace = new Map(added.map((line) => [`${line.gap}:${line.offset}`, line]));

  const scored = removed.flatMap((before) => {
    const votes = new Map<Loose, number>();
    for (const feature of of(before)) {
      const lines = byFeature.get(feature) ?? [];
      if (lines.length > MAX_LINES_PER_WORD) continue;
      for (const line of lines) votes.set(line, (votes.get(line) ?? 0) + 1 / lines.length);
    }
    const candidates = [...votes].sort(([, a], [, b]) => b - a).map(([line]) => line);
    const opposite = byPlace.get(`${before.gap}:${before.offset}`);
    return [...candidates.slice(0, MAX_CANDIDATES), ...(opposite ? [opposite] : [])].flatMap((after) => {
      if (after !== opposite && areOtherRows(before, after)) return [];
      const inPlace = before.gap === after.gap;
      const score = likeness(of(before), of(after));
      const fits = inPlace ? score >= MIN_LIKENESS.inPlace : score >= MIN_LIKENESS.elsewhere && canMove(before);
      return fits ? [{ before, after, score: score + (inPlace ? 0.1 : 0) + (after === opposite ? 0.01 : 0) }] : [];
    });
  });
  return scored.sort((a, b) => b.score - a.score);
}

/** Rows with other names and other cells, of which one is not the other renamed. */
function areOtherRows({ text: left }: Line, { text: right }: Line): boolean {
  const [a, b] = [left.indexOf(' | '), right.indexOf(' | ')];
  return a > 0 && b > 0 && left.slice(0, a) !== right.slice(0, b) && left.slice(a) !== right.slice(b);
}

/** As the first row that a table loses, and the last that it gains. */
const areRowsApart = (before: Loose, after: Loose): boolean => before.gap !== after.gap && areOtherRows(before, after);

/** Its words, and the kinds of its figures and links, so that `€9.99` is like `€12.99`. */
function featuresOf({ tokens }: Line): Set<string> {
  const features = new Set<string>();
  for (const { kind, text } of tokens) {
    if (kind !== 'sign' && kind !== 'reference') features.add(text.toLowerCase());
    if (kind !== 'sign' && kind !== 'word') features.add(`<${kind}>`);
  }
  return features;
}

function likeness(left: Set<string>, right: Set<string>): number {
  const [smaller, larger] = left.size <= right.size ? [left, right] : [right, left];
  let shared = 0;
  for (const feature of smaller) if (larger.has(feature)) shared++;
  // The geometric mean lets a sentence find the paragraph that grew out of it.
  return shared === 0 ? 0 : shared / Math.sqrt(left.size * right.size);
}

function groupBy<Key>(lines: Loose[], keysOf: (line: Loose) => Iterable<Key>): Map<Key, Loose[]> {
  const groups = new Map<Key, Loose[]>();
  for (const line of lines) {
    for (const key of keysOf(line)) {
      const group = groups.get(key);
      if (group) group.push(line);
      else groups.set(key, [line]);
    }
  }
  return groups;
}
