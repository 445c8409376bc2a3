import type { BothPlaces, Comparison, Edit, Segment } from '../core/comparison.js';
import { fingerprint } from '../core/fingerprint.js';
import { distinct } from '../core/lists.js';
import { statesPrice } from '../read/text/tables.js';
import { align, Budget, gapsBetween, linesOf, type Match, preferUnmoved, refine, slice } from './align.js';
import { hasUnnamed } from './arrows.js';
import { rowsUnderSwappedHeads } from './column-heads.js';
import { Layout } from './layout.js';
import { LineEdits } from './line-edits.js';
import { isRead, isValue, type Loose, looseLines } from './loose.js';
import { pairLines } from './pairing.js';
import { compareParts } from './parts.js';
import { placeInWords } from './places.js';
import { rankEdits, rankFigures } from './ranking.js';
import { isFigure, type Token, wordsWithout } from './tokens.js';

/** A line, and what it is matched by. */
interface Key {
  line: string;
  key: string;
}

/** Two texts that differ always give at least one edit. */
export function compare(before: string, after: string, places: BothPlaces = {}): Comparison {
  return compareParts(before, after, (old, fresh, offsets) =>
    compareTexts({
      before: new Layout(linesOf(old), offsets && places.before, offsets?.before),
      after: new Layout(linesOf(fresh), offsets && places.after, offsets?.after),
    }),
  );
}

function compareTexts(layouts: Record<keyof BothPlaces, Layout>): Comparison {
  const { before: old, after: fresh } = layouts;
  const [oldLines, newLines] = [old.lines, fresh.lines];
  const budget = new Budget();
  const matches = alignLines(...keysOf(old, fresh), budget);
  const gaps = gapsBetween(matches, oldLines.length, newLines.length);
  const gone = gaps.flatMap((gap) => slice(oldLines, gap.before));
  const come = gaps.flatMap((gap) => slice(newLines, gap.after));
  const [removed, added] = [looseLines(oldLines, 'before', gaps, budget), looseLines(newLines, 'after', gaps, budget)];
  const pairs = pairLines(removed.filter(isRead), added.filter(isRead), (side, { index }) =>
    placeInWords(layouts[side].placeOf(index)),
  );
  const paired = new Set(pairs.values());

  const lineEdits = new LineEdits(old, fresh, { gaps, removed, added, budget });
  const changes = added.map((line) => {
    const origin = pairs.get(line);
    return { line, origin, ...lineEdits.editOf(line, origin) };
  });
  const edits = [
    ...removed.filter((line) => !paired.has(line)).map((line) => lineEdits.removalOf(line)),
    ...changes.map(({ edit }) => edit),
  ];

  const swapped = rowsUnderSwappedHeads(old, fresh, matches);
  const unedited = swapped.flatMap((row) => row.figures);
  const figures = [...changes.flatMap((change) => change.figures), ...unedited];
  // What leaves a row or a plan has gone, though another may bring an equal figure.
  const went = (...kinds: Token['kind'][]): boolean =>
    hasUnnamed(kinds, removed, added, figures) ||
    swapped.some((row) => row.hasUnnamed(kinds)) ||
    changes.some(
      ({ line, origin, figures }) => origin && areAlike(origin, line) && hasUnnamed(kinds, [origin], [line], figures),
    );
  const withFigures = new Set(changes.flatMap(({ edit, figures }) => (figures.length > 0 ? edit : [])));

  return {
    edits: rankEdits(edits, withFigures),
    figures: rankFigures(figures),
    otherPrices: went('money'),
    otherTerms: went('percent', 'duration'),
    linesAdded: come.length,
    linesRemoved: gone.length,
    wordsAdded: countWords(edits, 'added'),
    wordsRemoved: countWords(edits, 'removed'),
    signature: fingerprint(JSON.stringify([...edits.map(identityOf).sort(), ...unedited])),
    coarse: budget.coarse,
  };
}

/** Rows with as many cells, or lines with the same words. */
function areAlike(origin: Loose, { text, tokens }: Loose): boolean {
  const areRows = text.includes('|') && text.split('|').length === origin.text.split('|').length;
  return areRows || wordsWithout(origin.tokens, isFigure) === wordsWithout(tokens, isFigure);
}

/**
 * A line that several plans have matches only its own plan's, as long as both texts have that plan. So does one that
 * has come to stand under another plan or heading, and a price that has come under a new one or lost its own.
 */
function keysOf(old: Layout, fresh: Layout): [Key[], Key[]] {
  const repeated = new Set([old, fresh].flatMap(({ lines }) => repeatedIn(lines)));
  const shared = (name: string | null): name is string => name !== null && old.has(name) && fresh.has(name);
  const lineAt = new Map(old.lines.map((line, at) => [line, at]));
  const freshLines = new Set(fresh.lines);
  const hasLostHeading = (at: number): boolean =>
    old.placeOf(at).path.some((name) => lineAt.has(name) && !freshLines.has(name));
  const reassigned = new Set(
    fresh.lines.filter((line, at) => {
      const then = lineAt.get(line);
      if (then === undefined || placeInWords(old.placeOf(then)) === placeInWords(fresh.placeOf(at))) return false;
      const [was, is] = [old.markedCaptionOf(then), fresh.markedCaptionOf(at)];
      if (was === is || is === null) return false;
      return shared(was) ? statesPrice(line) || shared(is) : shared(is) && statesPrice(line) && hasLostHeading(then);
    }),
  );
  const keysIn = (layout: Layout): Key[] =>
    layout.lines.map((line, at) => {
      const name = repeated.has(line) || reassigned.has(line) ? layout.markedCaptionOf(at) : null;
      return { line, key: shared(name) ? `${name}\n${line}` : line };
    });
  return [keysIn(old), keysIn(fresh)];
}

function repeatedIn(lines: string[]): string[] {
  const seen = new Set<string>();
  return lines.filter((line) => seen.has(line) || !seen.add(line));
}

/** Labels are aligned before the values between them, so that two plans that swap prices show as new prices. */
function alignLines(old: Key[], fresh: Key[], budget: Budget): Match[] {
  const [before, after] = [old.map(({ key }) => key), fresh.map(({ key }) => key)];
  const labelsOf = (keys: Key[]): number[] => keys.flatMap(({ line }, at) => (isValue(line) ? [] : [at]));
  const [left, right] = [labelsOf(old), labelsOf(fresh)];
  const texts = (lines: string[], places: number[]): string[] => places.map((at) => lines[at] ?? '');
  const labels = align(texts(before, left), texts(after, right), budget);
  const matches = labels.map(([i, j]): Match => [left[i] ?? 0, right[j] ?? 0]);
  const all = refine(matches, before, after, (these, those) => align(these, those, budget));
  return preferUnmoved(all, before, after);
}

/** Pages may differ around an edit and still share it, unless all that it means comes from where it stands. */
function identityOf({ kind, segments, under, wasUnder }: Edit): string {
  const needsPlace = kind === 'moved' || isValue(segments.map(({ text }) => text).join(''));
  return JSON.stringify([kind, segments, needsPlace ? under : null, ...distinct([wasUnder])]);
}

/** In Chinese and Japanese each character counts as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}][^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]*/gu;

function countWords(edits: Edit[], kind: Segment['kind']): number {
  const segments = edits.flatMap((edit) => edit.segments).filter((segment) => segment.kind === kind);
  return segments.reduce((count, { text }) => count + (text.match(WORD)?.length ?? 0), 0);
}
