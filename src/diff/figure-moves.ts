import { inTextOrder, type BothPlaces, type Edit, type Figure, lineWithout, type Segment } from '../core/comparison.js';
import type { FigureValue, Move, Moves } from '../core/figure.js';
import { counterBy, distinct, groupBy } from '../core/lists.js';
import { FigureIndex, sameFigure, standsElsewhere, toldFrom } from '../values/figures.js';
import { standingFigures, valueOf } from '../values/statements.js';
import { compare } from './compare.js';
import { Layout } from './layout.js';
import { figuresOfOtherSense } from './senses.js';
import { asOneSpot, type PassageLine, type Stated, statedIn } from './spots.js';

/** A passage as it was and as it is, and its place. */
type Passage = [before: PassageLine[], after: PassageLine[], under: string | null];

const MOST_SPOTS = 100;

/** The figures that each edit removed or struck out, whether or not the text has them elsewhere. */
export function figureMoves(before: string, after: string, language?: string, places?: BothPlaces): Moves {
  const { edits, figures } = compare(before, after, places);
  const { forward, backward } = movesIn(passagesOf(edits), figures, language);
  const [old, fresh] = [new Layout(before.split('\n'), places?.before), new Layout(after.split('\n'), places?.after)];
  const moved = new Set(forward.map(({ was }) => keyOf(was)));
  const left = figuresOfOtherSense(old, fresh, language).filter((figure) => !moved.has(keyOf(figure)));
  const reworded = [...groupBy(left, keyOf).values()].flatMap((alike) => alike.slice(0, 1));
  return {
    forward: markedIfIn(after, forward, language),
    backward: markedIfIn(before, backward, language),
    ...(reworded.length > 0 && { reworded }),
  };
}

function markedIfIn(text: string, moves: Move[], language: string | undefined): Move[] {
  const stated = new FigureIndex(moves.length > 0 ? figuresOf(text.split('\n'), language) : [], (figure) => figure);
  const isElsewhere = (move: Move): boolean => stated.find(move.was).some((found) => standsElsewhere(move, found));
  return moves.map((move) => (isElsewhere(move) ? { ...move, elsewhere: true } : move));
}

/** For texts that are too costly to compare: the figures that became fewer. */
export function figureMovesByCount(before: string, after: string, language?: string): Moves {
  const linesIn = (whole: string): PassageLine[] => whole.split('\n').map((text) => ({ text, under: null }));
  return movesIn([[linesIn(before), linesIn(after), null]], [], language);
}

/** Successors are those that head the card, so that the two never disagree. */
function movesIn(passages: Passage[], moved: Figure[], language: string | undefined): Moves {
  const sides = passages.map(([before, after, under]) => {
    const [old, fresh] = [statedIn(before, under, language), statedIn(after, under, language)];
    const settled = toldFrom([...old, ...fresh].map(({ figure }) => figure));
    const settle = (one: Stated): Stated => ({ ...one, figure: settled(one.figure) });
    return { old: old.map(settle), fresh: fresh.map(settle) };
  });
  const gone = sides.flatMap(({ old, fresh }) => distinct([...surplus(old, fresh), ...repriced(old, fresh)]));
  const come = sides.flatMap(({ old, fresh }) => distinct([...surplus(fresh, old), ...repriced(fresh, old)]));
  const pairs = moved.flatMap(({ before, after }) => {
    const both = [figuresOf([before], language)[0], figuresOf([after], language)[0]];
    const [was, now] = both.map((figure) => figure && toldFrom(distinct(both))(figure));
    return was && now && differ(was, now) ? { was, now } : [];
  });
  const [went, came] = [removals(gone, come), removals(come, gone)];
  return {
    forward: eachOnce([...went, ...pairs], went, came),
    backward: eachOnce([...came, ...pairs.map(({ was, now }) => ({ was: now, now: was }))], came, went),
  };
}

/** Of two figures that an arrow joins. Days may have become working days, and 03/04 is hardly 04/03 on one page. */
function differ(was: FigureValue, now: FigureValue): boolean {
  const isSwapped =
    was.kind === 'date' && was.values.length === 2 && was.values.toReversed().join() === now.values.join();
  return !sameFigure(was, now) || was.kind === 'period' || isSwapped;
}

/** A figure that went into another line with its words, as when a line is split, has not gone. */
function removals(gone: Stated[], come: Stated[]): Move[] {
  const byLead = groupBy(come, ({ lead }) => lead);
  const lost = new Set(
    [...groupBy(gone, ({ lead }) => lead)].flatMap(([lead, alike]) =>
      lead === null ? alike : surplus(alike, byLead.get(lead) ?? []),
    ),
  );
  return gone.filter((one) => lost.has(one)).map(({ figure, spot }) => ({ was: figure, now: null, at: [spot] }));
}

function figuresOf(lines: string[], language: string | undefined): FigureValue[] {
  return lines.flatMap((line) => standingFigures(line, language).map(valueOf));
}

/** A changed line is a passage. So are the lines that went and came at one place, which may only be wrapped anew. */
function passagesOf(edits: Edit[]): Passage[] {
  const without = (kind: Segment['kind'], edit: Edit): PassageLine => ({
    text: lineWithout(kind, edit),
    under: edit.under,
  });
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

/** Those whose label has another figure now, and whose equals have other labels: “children €5”, “students €5, children €4”. */
function repriced(figures: Stated[], others: Stated[]): Stated[] {
  const labelled = new Set(others.map(({ label, figure }) => `${figure.kind} ${label}`));
  const index = new FigureIndex(others, ({ figure }) => figure);
  const candidates = figures.filter(({ label, figure }) => label !== '' && labelled.has(`${figure.kind} ${label}`));
  return [...groupBy(candidates, ({ figure }) => keyOf(figure)).values()].flatMap((alike) => {
    const labels = new Set(alike.slice(0, 1).flatMap(({ figure }) => index.find(figure).map(({ label }) => label)));
    return labels.has('') ? [] : alike.filter(({ label }) => !labels.has(label));
  });
}

/** A figure that went in several places is named once, with its successor only if they agree on one, and it came as often. */
function eachOnce(moves: Move[], went: Move[], came: Move[]): Move[] {
  const [timesGone, timesMoved, timesAdded] = [counterOf(went), counterOf(moves), counterOf(came)];
  // In “€4 to €9” → “€9 to €12”, the €9 that came and the one that went cancel each other out.
  const timesCome = (figure: FigureValue): number =>
    timesAdded(figure) + (timesGone(figure) === 0 ? timesMoved(figure) : 0);
  return [...groupBy(moves, ({ was }) => keyOf(was)).values()].flatMap((alike) => {
    const [now = null, ...others] = alike.flatMap((move) => move.now ?? []);
    const agreed = now && others.every((other) => sameFigure(now, other)) ? now : null;
    const at = distinct(alike.flatMap((move) => move.at ?? []));
    return alike.slice(0, 1).map(({ was }) => ({
      was,
      now: agreed && timesCome(agreed) >= timesGone(was) ? agreed : null,
      ...(at.length > 0 && { at: at.length <= MOST_SPOTS ? at : [asOneSpot(at)] }),
    }));
  });
}

const keyOf = ({ kind, values }: FigureValue): string => `${kind} ${values.join()}`;

function counterOf(moves: Move[]): (figure: FigureValue) => number {
  return counterBy(
    moves.map(({ was }) => was),
    keyOf,
  );
}
