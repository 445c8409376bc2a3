import type { Edit, Segment } from '../core/comparison.js';
import type { FigureValue, Move, Moves } from '../core/figure.js';
import { groupBy } from '../core/lists.js';
import { FigureIndex, sameFigure } from '../values/figures.js';
import { standingFigures, valueOf } from '../values/statements.js';
import { columnOrder } from './column-order.js';
import { compare } from './compare.js';

/** A passage as it was, and as it is. */
type Passage = [before: string[], after: string[]];

/** The figures that each edit removed or struck out, whether or not the text has them elsewhere. */
export function figureMoves(before: string, after: string, language?: string): Moves {
  const { forward, backward } = movesIn(passagesOf(compare(before, after).edits, after.split('\n')), language);
  const had = new FigureIndex(backward.length > 0 ? figuresOf(before.split('\n'), language) : [], (figure) => figure);
  return {
    forward,
    backward: backward.map((move) => (had.find(move.was).length > 0 ? { ...move, elsewhere: true } : move)),
  };
}

/** For texts that are too costly to compare: the figures that became fewer. */
export function figureMovesByCount(before: string, after: string, language?: string): Moves {
  return movesIn([[before.split('\n'), after.split('\n')]], language);
}

function movesIn(passages: Passage[], language: string | undefined): Moves {
  const sides = passages.map((passage) => {
    const [before, after] = [figuresOf(passage[0], language), figuresOf(passage[1], language)];
    const between = isReplaced(wordsOf(passage[0], before), wordsOf(passage[1], after))
      ? removalsBetween
      : movesBetween;
    return { forward: between(before, after), backward: between(after, before) };
  });
  return {
    forward: eachOnce(sides.flatMap(({ forward }) => forward)),
    backward: eachOnce(sides.flatMap(({ backward }) => backward)),
  };
}

/** The words of a passage, apart from those of its figures. */
function wordsOf(lines: string[], figures: FigureValue[]): Set<string> {
  const wordsIn = (texts: string[]): Set<string> =>
    new Set(
      texts
        .join(' ')
        .toLowerCase()
        .match(/\p{L}+/gu),
    );
  const words = wordsIn(lines);
  for (const word of wordsIn(figures.map(({ text }) => text))) words.delete(word);
  return words;
}

/** Whether a sentence or a row gave way to one about something else, whose figures are no successors of its own. */
function isReplaced(before: Set<string>, after: Set<string>): boolean {
  const fewer = Math.min(before.size, after.size);
  return fewer > 0 && [...before].filter((word) => after.has(word)).length <= fewer / 2;
}

function removalsBetween(before: FigureValue[], after: FigureValue[]): Move[] {
  return surplus(before, after).map((was) => ({ was, now: null }));
}

function figuresOf(lines: string[], language: string | undefined): FigureValue[] {
  return lines.flatMap((line) => standingFigures(line, language).map(valueOf));
}

/** A changed line is a passage. So are the lines that went and came at one place, which may only be wrapped anew. */
function passagesOf(edits: Edit[], lines: string[]): Passage[] {
  const without = (kind: Segment['kind'], { segments }: Edit): string =>
    segments.flatMap((segment) => (segment.kind === kind ? [] : segment.text)).join('');
  const passages: Passage[] = [];
  let run: { passage: Passage; nextLine: number } | null = null;
  const inNewOrder = columnOrder(lines);
  for (const edit of edits.toSorted((a, b) => a.line - b.line)) {
    if (edit.kind === 'moved') continue;
    if (edit.kind === 'changed') {
      const [was, is] = [without('added', edit), without('removed', edit)];
      passages.push([[inNewOrder(was, is, edit.line)], [is]]);
      continue;
    }
    if (!run || edit.line > run.nextLine) {
      run = { passage: [[], []], nextLine: edit.line };
      passages.push(run.passage);
    }
    run.passage[edit.kind === 'removed' ? 0 : 1].push(without('same', edit));
    if (edit.kind === 'added') run.nextLine = edit.line + 1;
  }
  return passages;
}

/** Where a passage has as many of a kind as it had, each stands for the one in its place, even if two were swapped. */
function movesBetween(before: FigureValue[], after: FigureValue[]): Move[] {
  return [...groupBy(before, ({ kind }) => kind)].flatMap(([kind, old]) => {
    const fresh = after.filter((figure) => figure.kind === kind);
    const [gone, come] = old.length === fresh.length ? [old, fresh] : [surplus(old, fresh), surplus(fresh, old)];
    return gone
      .map((was, at) => ({ was, now: (gone.length === come.length ? come[at] : null) ?? null }))
      .filter(({ was, now }) => !now || !sameFigure(was, now));
  });
}

/** What is left of `figures` once each of `others` has cancelled one. */
function surplus(figures: FigureValue[], others: FigureValue[]): FigureValue[] {
  const index = new FigureIndex(others, (figure) => figure);
  return figures.filter((figure) => !index.take(figure));
}

/** A figure that went in several places is named once, with its successor only if they agree on one. */
function eachOnce(moves: Move[]): Move[] {
  return [...groupBy(moves, ({ was }) => `${was.kind} ${was.values.join()}`).values()].flatMap((alike) => {
    const [now = null, ...others] = alike.flatMap((move) => move.now ?? []);
    const agreed = now && others.every((other) => sameFigure(now, other)) ? now : null;
    return alike.slice(0, 1).map(({ was }) => ({ was, now: agreed }));
  });
}
