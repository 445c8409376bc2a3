// Follows the figures that a change moved through the changes that came after it.
import type { Change, FigureValue, Move, Moves } from '../core/figure.js';
import { FigureIndex, findFigures, sameFigure, standsElsewhere } from './figures.js';

/** What one change makes wrong as things stand, wherever we state it. */
export interface Outdating {
  change: Change;
  /** The change on whose card it is shown. */
  candidate: string;
  decided: boolean;
  /** It is open, on a page that has alternated. */
  alternates?: boolean;
  /** `nowAt`: where the successor stands. `cameIn`: this change or a later one brought the figure to another place. */
  moves: (Move & { inBetween?: true; nowAt?: string[] | undefined; cameIn?: boolean })[];
}

/** `all` holds the source's open change and those that were accepted since this one, oldest first. */
export function outdatingOf(change: Change, all: Change[]): Outdating {
  const { status, era, moves } = change;
  const later = all.filter((other) => other !== change && holds(other) && follows(other, change));

  // A text that has gone again is wrong for those who had already taken its figures over.
  const own = holds(change) ? located(moves.forward, moves.backward) : located(moves.backward, moves.forward);
  const deciding = (status === 'superseded' && later.find((other) => other.era === era)) || change;
  const hasNoImpact = deciding.status === 'accepted' && !deciding.needsUpdate;
  return {
    change,
    candidate: deciding.id,
    decided: deciding.status !== 'open',
    moves: hasNoImpact ? [] : later.reduce((left, next) => followedThrough(left, next, holds(change)), own),
  };
}

/** Once no variant is left, a figure that a change shared with one has come back with that change. */
export function withoutVariants(change: Change): Change {
  const { backward, ofVariants } = change.moves;
  if (!ofVariants) return change;
  return { ...change, moves: { ...change.moves, backward: [...backward, ...ofVariants] } };
}

/** A successor stands where the opposite change would remove it. */
function located(moves: Move[], opposite: Move[]): Outdating['moves'] {
  const successors = new FigureIndex(opposite, ({ was }) => was);
  return moves.map((move) => ({
    ...move,
    cameIn: successors.find(move.was).some(({ was }) => standsElsewhere(move, was)),
    nowAt: move.now ? ownSpots(move, successors.find(move.now)[0]?.at) : undefined,
  }));
}

/** The successor's amount may stand in other spots too. Only where ours was reworded must we reckon with them all. */
function ownSpots({ at }: Move, spots: string[] | undefined): string[] | undefined {
  const same = spots?.filter((spot) => at?.includes(spot));
  return same?.length ? same : spots;
}

/** Another plan's equal price is not ours come back. */
function isBack({ at, nowAt }: Outdating['moves'][number], back: Move): boolean {
  return covers(back.at, at) || (nowAt !== undefined && nowAt.length >= (at?.length ?? 0) && covers(back.at, nowAt));
}

/** What stood in two spots is not accounted for by one. Spots that are not known may be any. */
export function covers(spots: string[] | undefined, others: string[] | undefined): boolean {
  return !spots || !others || (others.length > 0 && others.every((spot) => spots.includes(spot)));
}

/** An undo ends a change, and what comes then belongs to an earlier era. */
function follows(other: Change, { era, status, closedAt }: Change): boolean {
  return other.era >= era || (status === 'ended' && (other.closedAt ?? Infinity) >= (closedAt ?? 0));
}

export function holds({ status }: Change): boolean {
  return status === 'open' || status === 'accepted';
}

/**
 * A later change may bring the figure back, or move its successor on. If that had "no impact" while we still stated the
 * first figure, whoever then mends it to the one in between is wrong too.
 */
function followedThrough(moves: Outdating['moves'], later: Change, isHolding: boolean): Outdating['moves'] {
  const broughtBack = new FigureIndex([...later.moves.backward, ...(later.moves.entered ?? [])], ({ was }) => was);
  const reworded = new FigureIndex(later.moves.reworded ?? [], (figure) => figure);
  const movedOn = new FigureIndex(located(later.moves.forward, later.moves.backward), ({ was }) => was);
  return moves
    .filter((move) => !broughtBack.find(move.was).some((back) => isBack(move, back)))
    .map((move) => {
      const back = broughtBack.find(move.was).find(({ was }) => standsElsewhere(move, was));
      if (back) {
        const [at, nowAt] = [move.at, move.nowAt].map((spots) => spots?.filter((spot) => !back.at?.includes(spot)));
        return { ...move, cameIn: true, ...(at && { at }), nowAt };
      }
      const again = movedOn.find(move.was);
      const isGoneAltogether = again.some(({ elsewhere, unwatched }) => !elsewhere && !unwatched);
      // It stood in another place all along, and we cannot tell which of the two we mean.
      const isInDoubt = !move.cameIn && again.some(({ now }) => !(now && move.now && sameFigure(now, move.now)));
      return {
        ...move,
        ...(isGoneAltogether && { cameIn: false, elsewhere: undefined }),
        ...(isInDoubt && { now: null }),
      };
    })
    .flatMap((move) => {
      const [next] = move.now ? movedOn.find(move.now) : [];
      if (!next) {
        // One that has left the watch may have moved on unseen.
        const isLost = move.unwatched === true || (move.now !== null && reworded.find(move.now).length > 0);
        return isLost ? { ...move, now: null } : move;
      }
      // It is another plan's figure, or that of only some, unless ours was reworded. Naming no successor is true either way.
      if (!covers(next.at, move.nowAt)) return { ...move, now: null };
      const isWavedThrough = isHolding && later.status === 'accepted' && !later.needsUpdate && !move.inBetween;
      return [
        { ...move, now: next.now, nowAt: next.nowAt },
        ...(isWavedThrough ? [{ ...next, inBetween: true as const }] : []),
      ];
    });
}

/** The spots at which a text states a figure. */
export type Spots = (figure: FigureValue) => string[];

/**
 * After an undo, a change's moves lead from a text that was never accepted. Only the `present` page can say which figures
 * of the `voided` text are gone from their spots.
 */
export function heldAgainst(present: Spots, voided: Spots, outdating: Outdating): Outdating {
  const moves = outdating.moves.flatMap((move) => {
    const own = voided(move.was);
    if (covers(present(move.was), own)) return [];
    return { ...move, now: move.now && covers(present(move.now), own) ? move.now : null };
  });
  return { ...outdating, moves };
}

/**
 * A change's `own` moves, and those of the version before it that have left the watch: the `present` text has no word on
 * them, so they were not taken back. `wasEdited`: an edit of the source lies between the two.
 */
export function withUnwatched(own: Moves, earlier: Moves, present: string, wasEdited: boolean): Moves {
  const has = statedIn(present);
  // That is the accepted text's figure, by which a move is known in both directions.
  const isHidden = (old: FigureValue | null): boolean =>
    old !== null && !has(old) && !own.forward.some(({ was }) => sameFigure(was, old));
  const kept = (moves: Move[], side: 'was' | 'now'): Move[] =>
    moves
      .filter((move) => (wasEdited || move.unwatched) && isHidden(move[side]))
      .map((move) => ({ ...move, unwatched: true }));
  return {
    forward: [...own.forward, ...kept(earlier.forward, 'was')],
    backward: [...own.backward, ...kept(earlier.backward, 'now')],
  };
}

function statedIn(text: string): (figure: FigureValue) => boolean {
  const lines = text.split('\n');
  return (figure) =>
    lines.some((line) => line.includes(figure.text) && findFigures(line).some((found) => sameFigure(found, figure)));
}

export function withoutSuccessors(outdating: Outdating): Outdating {
  return { ...outdating, moves: outdating.moves.map((move) => ({ ...move, now: null })) };
}
