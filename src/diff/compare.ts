import type { BothPlaces, Comparison, Edit, Figure, Segment } from '../core/comparison.js';
import { fingerprint } from '../core/fingerprint.js';
import type { Place } from '../core/reading.js';
import { align, Budget, type Gap, gapsBetween, linesOf, type Match, refine, slice } from './align.js';
import type { PlacedLine } from './counterparts.js';
import { headingsAbove } from './headings.js';
import { type Loose, looseLines } from './loose.js';
import { pairLines } from './pairing.js';
import { compareParts } from './parts.js';
import { headsAbove, placeAt, placeInWords } from './places.js';
import { rankEdits, rankFigures } from './ranking.js';
import { movedFigures, topicOfChange, topicOfLine } from './topics.js';
import { changedRuns, segmentsOf } from './words.js';

/** Two texts that differ always give at least one edit. */
export function compare(before: string, after: string, places: BothPlaces = {}): Comparison {
  return compareParts(before, after, (old, fresh, offsets) =>
    compareTexts(old, fresh, (side, line) => placeAt(offsets && places[side], line + (offsets?.[side] ?? 0))),
  );
}

function compareTexts(
  before: string,
  after: string,
  placeOf: (side: keyof BothPlaces, line: number) => Place,
): Comparison {
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const budget = new Budget();
  const gaps = gapsBetween(alignLines(oldLines, newLines, budget), oldLines.length, newLines.length);
  const gone = gaps.flatMap((gap) => slice(oldLines, gap.before));
  const come = gaps.flatMap((gap) => slice(newLines, gap.after));
  const [removed, added] = [looseLines(oldLines, 'before', gaps, budget), looseLines(newLines, 'after', gaps, budget)];
  const pairs = pairLines(removed.filter(isRead), added.filter(isRead), (side, { index }) =>
    placeInWords(placeOf(side, index)),
  );
  const paired = new Set(pairs.values());
  const [oldHeadings, newHeadings] = [headingsAbove(oldLines), headingsAbove(newLines)];

  const [oldHeads, newHeads] = [headsAbove(oldLines), headsAbove(newLines)];
  const placed = (side: keyof BothPlaces, line: Loose, isBare: boolean): PlacedLine => {
    const { path, columns } = placeOf(side, line.index);
    const [heads, headings] = side === 'before' ? [oldHeads, oldHeadings] : [newHeads, newHeadings];
    const title = placeInWords({ path: path.slice(-2) }) ?? headings[line.index] ?? undefined;
    return { ...line, columns: columns ?? heads[line.index], title: isBare ? title : undefined };
  };

  const rewrapped = rewrappedGaps(gaps, oldLines, newLines);
  const figuresByEdit = new Map<Edit, Figure[]>();
  const editOf = (line: Loose, origin: Loose | undefined): Edit => {
    const marked = placeOf('after', line.index);
    const place = { line: line.index + 1, under: placeInWords(marked) ?? newHeadings[line.index] ?? null };
    if (!origin) return { ...whole('added', line), ...place };
    if (origin.text === line.text) {
      // Under another heading the same words may mean something else: "included", "not included".
      const topic = oldHeadings[origin.index] === newHeadings[line.index] ? 'layout' : 'wording';
      return { kind: 'moved', segments: [{ kind: 'same', text: line.text }], topic, ...place };
    }
    const runs = changedRuns(origin, line, budget);
    const isBare = isValue(origin.text) || isValue(line.text);
    const figures = movedFigures(placed('before', origin, isBare), placed('after', line, isBare), marked);
    const segments = segmentsOf(origin, line, runs);
    const edit: Edit = { kind: 'changed', segments, topic: topicOfChange(origin, line, runs, figures), ...place };
    if (figures.length > 0 && !rewrapped.has(line.gap)) figuresByEdit.set(edit, figures);
    return edit;
  };
  const removalOf = (line: Loose): Edit => {
    const { start = 0, end = 0 } = gaps[line.gap]?.after ?? {};
    const under = placeInWords(placeOf('before', line.index)) ?? oldHeadings[line.index] ?? null;
    const place = { line: Math.min(start + line.offset, end) + 1, under };
    return { ...whole('removed', line), ...place };
  };
  const settled = (line: Loose, edit: Edit): Edit => (rewrapped.has(line.gap) ? { ...edit, topic: 'layout' } : edit);
  const edits = [
    ...removed.filter((line) => !paired.has(line)).map((line) => settled(line, removalOf(line))),
    ...added.map((line) => settled(line, editOf(line, pairs.get(line)))),
  ];

  return {
    edits: rankEdits(edits, figuresByEdit),
    figures: rankFigures([...figuresByEdit.values()].flat()),
    linesAdded: come.length,
    linesRemoved: gone.length,
    wordsAdded: countWords(edits, 'added'),
    wordsRemoved: countWords(edits, 'removed'),
    signature: fingerprint(JSON.stringify(edits.map(identityOf).sort())),
    coarse: budget.coarse,
  };
}

/** Labels are aligned before the values between them, so that two plans that swap prices show as new prices. */
function alignLines(before: string[], after: string[], budget: Budget): Match[] {
  const labelsOf = (lines: string[]): number[] => lines.flatMap((line, at) => (isValue(line) ? [] : [at]));
  const [left, right] = [labelsOf(before), labelsOf(after)];
  const texts = (lines: string[], places: number[]): string[] => places.map((at) => lines[at] ?? '');
  const labels = align(texts(before, left), texts(after, right), budget);
  const matches = labels.map(([i, j]): Match => [left[i] ?? 0, right[j] ?? 0]);
  return refine(matches, before, after, (old, fresh) => align(old, fresh, budget));
}

const isValue = (line: string): boolean => line.length <= 24 && /^\P{L}*\d|\p{Sc}/u.test(line);

/** Pages may differ around an edit and still share it, unless all that it means comes from where it stands. */
function identityOf({ kind, segments, under }: Edit): string {
  const needsPlace = kind === 'moved' || isValue(segments.map(({ text }) => text).join(''));
  return JSON.stringify([kind, segments, needsPlace ? under : null]);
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
