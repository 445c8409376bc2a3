import type { BothPlaces, Comparison, Edit, Figure, Segment } from '../core/comparison.js';
import { fingerprint } from '../core/fingerprint.js';
import { distinct, groupBy } from '../core/lists.js';

import { align, Budget, type Gap, gapsBetween, linesOf, type Match, refine, slice } from './align.js';
import { figuresUnderSwappedHeads } from './column-heads.js';
import { Layout } from './layout.js';
import { type Loose, looseLines } from './loose.js';
import { pairLines } from './pairing.js';
import { compareParts } from './parts.js';
import { placeInWords } from './places.js';
import { rankEdits, rankFigures } from './ranking.js';
import { isFigure, wordsWithout } from './tokens.js';
import type { Token } from './tokens.js';
import { hasUnnamed, movedFigures, topicOfChange, topicOfLine } from './topics.js';
import { changedRuns, segmentsOf } from './words.js';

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

  const isOtherRow = otherRowTest(added);
  const rewrapped = rewrappedGaps(gaps, oldLines, newLines);
  const figuresByEdit = new Map<Edit, Figure[]>();
  const arrowsByLine = new Map<Loose, Figure[]>();
  const editOf = (line: Loose, origin: Loose | undefined): Edit => {
    const place = { line: line.index + 1, under: fresh.captionOf(line.index) };
    if (!origin) return { ...whole('added', line), ...place };
    const stoodUnder = old.captionOf(origin.index);
    const movedFrom = stoodUnder !== place.under && stoodUnder;
    if (origin.text === line.text) {
      // Under another heading the same words may mean something else: "included", "not included".
      const topic = movedFrom || old.headings[origin.index] !== fresh.headings[line.index] ? 'wording' : 'layout';
      return {
        kind: 'moved',
        segments: [{ kind: 'same', text: line.text }],
        topic,
        ...place,
        ...(movedFrom && { wasUnder: movedFrom }),
      };
    }
    const runs = changedRuns(origin, line, budget);
    const isBare = isValue(origin.text) || isValue(line.text);
    const isShifted = origin.gap === line.gap ? isOtherRow(origin, line) : fresh.hasTwin(line.index);
    const figures = isShifted
      ? []
      : movedFigures(old.placed(origin, isBare), fresh.placed(line, isBare), fresh.placeOf(line.index));
    arrowsByLine.set(line, figures);
    const segments = segmentsOf(origin, line, runs);
    const topic = topicOfChange(origin, line, runs, figures);
    const isUnexplained = figures.length === 0 && (topic === 'money' || topic === 'figure');
    const wasUnder =
      origin.gap === line.gap ? isUnexplained && old.placeUnlike(origin.index, fresh.placeOf(line.index)) : movedFrom;
    const edit: Edit = { kind: 'changed', segments, topic, ...place, ...(wasUnder && { wasUnder }) };
    if (figures.length > 0 && !rewrapped.has(line.gap)) figuresByEdit.set(edit, figures);
    return edit;
  };
  const removalOf = (line: Loose): Edit => {
    const { start = 0, end = 0 } = gaps[line.gap]?.after ?? {};

    const place = {
      line: Math.min(start + line.offset, end) + 1,
      wasLine: line.index + 1,
      under: old.captionOf(line.index),
    };
    return { ...whole('removed', line), ...place };
  };
  const settled = (line: Loose, edit: Edit): Edit => (rewrapped.has(line.gap) ? { ...edit, topic: 'layout' } : edit);
  const edits = [
    ...removed.filter((line) => !paired.has(line)).map((line) => settled(line, removalOf(line))),
    ...added.map((line) => settled(line, editOf(line, pairs.get(line)))),
  ];

  const unedited = figuresUnderSwappedHeads(old, fresh, matches);
  const figures = [...[...figuresByEdit.values()].flat(), ...unedited];
  // What leaves a row has gone, though another row may bring an equal figure.
  const rows = [...pairs].filter(([line, origin]) => line.text.includes('|') && cellsIn(line) === cellsIn(origin));
  const went = (...kinds: Token['kind'][]): boolean =>
    hasUnnamed(kinds, removed, added, figures) ||
    rows.some(([line, origin]) => hasUnnamed(kinds, [origin], [line], arrowsByLine.get(line) ?? []));

  return {
    edits: rankEdits(edits, figuresByEdit),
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

const cellsIn = ({ text }: Loose): number => text.split('|').length;

/**
 * A line that several plans have matches only its own plan's, as long as both texts have that plan. So does one that
 * has come to stand under another plan or heading.
 */
function keysOf(old: Layout, fresh: Layout): [Key[], Key[]] {
  const repeated = new Set([old, fresh].flatMap(({ lines }) => repeatedIn(lines)));
  const shared = (name: string | null): name is string => name !== null && old.has(name) && fresh.has(name);
  const wasUnder = new Map(old.lines.map((line, at) => [line, placeInWords(old.placeOf(at))]));
  const reassigned = new Set(
    fresh.lines.filter((line, at) => {
      const [was = null, is] = [wasUnder.get(line), placeInWords(fresh.placeOf(at))];
      return was !== is && shared(was) && shared(is);
    }),
  );
  const keysIn = (layout: Layout): Key[] =>
    layout.lines.map((line, at) => {
      const name = repeated.has(line) || reassigned.has(line) ? placeInWords(layout.placeOf(at)) : null;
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
  return refine(matches, before, after, (these, those) => align(these, those, budget));
}

const isValue = (line: string): boolean => line.length <= 24 && /^\P{L}*\d|\p{Sc}/u.test(line);

/** Pages may differ around an edit and still share it, unless all that it means comes from where it stands. */
function identityOf({ kind, segments, under, wasUnder }: Edit): string {
  const needsPlace = kind === 'moved' || isValue(segments.map(({ text }) => text).join(''));
  return JSON.stringify([kind, segments, needsPlace ? under : null, ...distinct([wasUnder])]);
}

/** Where lines were split or joined, and no word changed. */
function rewrappedGaps(gaps: Gap[], oldLines: string[], newLines: string[]): Set<number> {
  const flowed = (lines: string[]): string =>
    lines
      .join(' ')
      .replace(/[,;:.]? (?:[•-] )?|[,;:.]$/g, ' ')
      .trim();
  const isRewrapped = (old: string[], fresh: string[]): boolean =>
    old.length !== fresh.length && old.length > 0 && fresh.length > 0 && flowed(old) === flowed(fresh);
  return new Set(
    gaps.flatMap((gap, at) => (isRewrapped(slice(oldLines, gap.before), slice(newLines, gap.after)) ? at : [])),
  );
}

/**
 * In a list of like lines that lost its first and gained a last, those two are left over to be paired. They have
 * another position, and another number, date or period to go by.
 */
function otherRowTest(added: Loose[]): (origin: Loose, line: Loose) => boolean {
  const wordsOf = ({ gap, tokens }: Loose): string => `${gap} ${wordsWithout(tokens, isFigure)}`;
  const labelOf = ({ tokens }: Loose): string =>
    tokens
      .flatMap((token) => (isFigure(token) && token.kind !== 'money' && token.kind !== 'percent' ? token.text : []))
      .join(' ');
  const alike = groupBy(added, wordsOf);
  return (origin, line) =>
    origin.offset !== line.offset && labelOf(origin) !== labelOf(line) && (alike.get(wordsOf(line))?.length ?? 0) > 1;
}

const isRead = ({ tokens }: Loose): boolean => tokens.length > 0;

function whole(kind: 'added' | 'removed', line: Loose): Pick<Edit, 'kind' | 'segments' | 'topic'> {
  return { kind, segments: [{ kind, text: line.text }], topic: isRead(line) ? topicOfLine(line) : 'wording' };
}

/** In Chinese and Japanese each character counts as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}][^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]*/gu;

function countWords(edits: Edit[], kind: Segment['kind']): number {
  const segments = edits.flatMap((edit) => edit.segments).filter((segment) => segment.kind === kind);
  return segments.reduce((count, { text }) => count + (text.match(WORD)?.length ?? 0), 0);
}
