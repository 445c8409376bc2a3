import { inTextOrder, type BothPlaces, type Edit, type Figure, type Segment } from '../core/comparison.js';
import type { FigureValue, Move, Moves } from '../core/figure.js';
import { groupBy } from '../core/lists.js';
import { FigureIndex, sameFigure } from '../values/figures.js';
import { standingFigures, valueOf } from '../values/statements.js';
import { compare } from './compare.js';

/** A passage as it was and as it is, and its place. */
type Passage = [before: string[], after: string[], under: string | null];

/** A figure, with its place and the words that lead up to it, if there are enough of them to know it by. */
interface Stated {
  figure: FigureValue;
  lead: string | null;
}

const LEADING_WORDS = /(?:\p{L}+ ){3}$/u;
const LEAD_REACH = 60;

/** The figures that each edit removed or struck out, whether or not the text has them elsewhere. */
export function figureMoves(before: string, after: string, language?: string, places?: BothPlaces): Moves {
  const { edits, figures } = compare(before, after, places);
  const { forward, backward } = movesIn(passagesOf(edits), figures, language);
  const had = new FigureIndex(backward.length > 0 ? figuresOf(before.split('\n'), language) : [], (figure) => figure);
  return {
    forward,
    backward: backward.map((move) => (had.find(move.was).length > 0 ? { ...move, elsewhere: true } : move)),
  };
}

/** For texts that are too costly to compare: the figures that became fewer. */
export function figureMovesByCount(before: string, after: string, language?: string): Moves {
  return movesIn([[before.split('\n'), after.split('\n'), null]], [], language);
}

/** Successors are those that head the card, so that the two never disagree. */
function movesIn(passages: Passage[], moved: Figure[], language: string | undefined): Moves {
  const sides = passages.map(([before, after, under]) => ({
    old: statedIn(before, under, language),
    fresh: statedIn(after, under, language),
  }));
  const gone = sides.flatMap(({ old, fresh }) => surplus(old, fresh));
  const come = sides.flatMap(({ old, fresh }) => surplus(fresh, old));
  const pairs = moved.flatMap(({ before, after }) => {
    const [[was], [now]] = [figuresOf([before], language), figuresOf([after], language)];
    return was && now && !sameFigure(was, now) ? { was, now } : [];
  });
  return {
    forward: eachOnce([...removals(gone, come), ...pairs]),
    backward: eachOnce([...removals(come, gone), ...pairs.map(({ was, now }) => ({ was: now, now: was }))]),
  };
}

/** A figure that went into another line with its words, as when a line is split, has not gone. */
function removals(gone: Stated[], come: Stated[]): Move[] {
  const byLead = groupBy(come, ({ lead }) => lead);
  const lost = new Set(
    [...groupBy(gone, ({ lead }) => lead)].flatMap(([lead, alike]) =>
      lead === null ? alike : surplus(alike, byLead.get(lead) ?? []),
    ),
  );
  return gone.filter((one) => lost.has(one)).map(({ figure }) => ({ was: figure, now: null }));
}

function statedIn(lines: string[], under: string | null, language: string | undefined): Stated[] {
  return lines.flatMap((line) =>
    standingFigures(line, language).map((found) => {
      const [words] = LEADING_WORDS.exec(line.slice(Math.max(0, found.start - LEAD_REACH), found.start)) ?? [];
      return { figure: valueOf(found), lead: words === undefined ? null : `${under ?? ''}\n${words.toLowerCase()}` };
    }),
  );
}

function figuresOf(lines: string[], language: string | undefined): FigureValue[] {
  return lines.flatMap((line) => standingFigures(line, language).map(valueOf));
}

/** A changed line is a passage. So are the lines that went and came at one place, which may only be wrapped anew. */
function passagesOf(edits: Edit[]): Passage[] {
  const without = (kind: Segment['kind'], { segments }: Edit): string =>
    segments.flatMap((segment) => (segment.kind === kind ? [] : segment.text)).join('');
  const passages: Passage[] = [];
  let run: { passage: Passage; nextLine: number } | null = null;

  for (const edit of inTextOrder(edits)) {
    if (edit.kind === 'moved') continue;
    if (edit.kind === 'changed') {
      passages.push([[without('added', edit)], [without('removed', edit)], edit.under]);
      continue;
    }
    if (!run || edit.line > run.nextLine) {
      run = { passage: [[], [], edit.under], nextLine: edit.line };
      passages.push(run.passage);
    }
    run.passage[edit.kind === 'removed' ? 0 : 1].push(without('same', edit));
    if (edit.kind === 'added') run.nextLine = edit.line + 1;
  }
  return passages;
}

/** What is left of `figures` once each of `others` has cancelled one. */
function surplus(figures: Stated[], others: Stated[]): Stated[] {
  const index = new FigureIndex(others, ({ figure }) => figure);
  return figures.filter(({ figure }) => !index.take(figure));
}

/** A figure that went in several places is named once, with its successor only if they agree on one. */
function eachOnce(moves: Move[]): Move[] {
  return [...groupBy(moves, ({ was }) => `${was.kind} ${was.values.join()}`).values()].flatMap((alike) => {
    const [now = null, ...others] = alike.flatMap((move) => move.now ?? []);
    const agreed = now && others.every((other) => sameFigure(now, other)) ? now : null;
    return alike.slice(0, 1).map(({ was }) => ({ was, now: agreed }));
  });
}
