// The places that state a figure which a change removed, and that are right all the same.
import { type Assessment, markOf, type Outdated, placeKey, type StillRight } from '../core/assessment.js';
import type { Change } from '../core/figure.js';
import { groupBy, indexById } from '../core/lists.js';
import { FigureIndex, findFigures, sameFigure } from './figures.js';
import { isMarked } from './outdated.js';
import { holds, type Outdating } from './outdating.js';

type Spared = NonNullable<Assessment['mended']>;

/** Where an entry's figure stands: the words around the figures, and which of them it is. Mending another keeps that. */
function slotsOf({ value, quote, said }: StillRight): string[] {
  const figures = findFigures(quote);
  const words = value ?? figures.map(({ start }, at) => quote.slice(figures[at - 1]?.end, start)).join('#');
  const rest = value === null ? quote.slice(figures.at(-1)?.end) : '';
  const positions = figures.flatMap(({ text }, at) => (text === said ? at : []));
  // A bare number in a value is no figure by itself.
  return (positions.length > 0 ? positions : [0]).map((at) => JSON.stringify([value !== null, words, rest, at]));
}

const keyOf = (slot: string, { said }: StillRight): string => `${slot} ${said}`;

const figureKey = ({ value, was }: Outdated): string => JSON.stringify([value, was.kind, was.values]);

/**
 * When €8 becomes €10 and €10 becomes €12, whoever mends the 8 states a figure that the change removed. These are the
 * slots that had an outdated figure among the `earlier` entries, and have its successor now.
 */
function slotsMended({ moves }: Change, entries: Outdated[], earlier: Outdated[]): string[] {
  const known = new Set(earlier.map(placeKey));
  // An entry names the latest successor, and we may have taken the one that this change brought.
  const own = new FigureIndex(earlier.length > 0 ? moves.forward : [], ({ was }) => was);
  const fresh = entries.filter((entry) => !known.has(placeKey(entry)));
  const had = groupBy(
    fresh.length > 0 ? earlier.flatMap((entry) => slotsOf(entry).map((slot) => ({ ...entry, slot }))) : [],
    ({ slot }) => slot,
  );
  return fresh.flatMap((entry) =>
    slotsOf(entry).flatMap((slot) => {
      const before = had.get(slot)?.filter(({ candidate }) => candidate === entry.candidate) ?? [];
      const isSuccessor = before.some(({ was, now }) => {
        const successors = [...findFigures(now ?? ''), ...own.find(was).flatMap((move) => move.now ?? [])];
        return (now === null && entry.elsewhere === 'came') || successors.some((one) => sameFigure(one, entry.was));
      });
      // Of two lines with the same words, this may be the one that was not mended.
      return isSuccessor && !before.some(({ was }) => sameFigure(was, entry.was)) ? keyOf(slot, entry) : [];
    }),
  );
}

/**
 * The entries of one change that are left, and what it spares from now on. A figure that is mended wherever a page or a
 * value states it is spared as such, so that the words around it may change.
 */
export function withoutMended(
  change: Change,
  entries: Outdated[],
  earlier: Outdated[],
  sparedBefore: string[],
): { left: Outdated[]; spared: string[] } {
  const spared = new Set([...sparedBefore, ...slotsMended(change, entries, earlier)]);
  if (spared.size === 0) return { left: entries, spared: [] };
  const isMended = (entry: Outdated): boolean => slotsOf(entry).every((slot) => spared.has(keyOf(slot, entry)));
  for (const [figure, alike] of groupBy(entries, figureKey)) if (alike.every(isMended)) spared.add(figure);
  const isSpared = (entry: Outdated): boolean =>
    spared.has(placeKey(entry)) || spared.has(figureKey(entry)) || isMended(entry);
  return { left: entries.filter((entry) => !isSpared(entry)), spared: [...spared] };
}

/**
 * An entry that one change has ended is not for another to take up: "No impact" is said of the entries that were shown,
 * and a figure that has come back in its place is right, wherever else it has gone.
 */
export function sparedByOtherChanges(shown: Outdated[], all: Outdating[]): Spared {
  const holding = all.filter(({ change }) => holds(change));
  const mentions = groupBy(
    shown.flatMap((entry) => slotsOf(entry).map(() => entry)),
    figureKey,
  );
  return shown.flatMap((entry) => {
    const own = holding.find(({ change }) => change.id === entry.candidate);
    if (own?.change.status !== 'accepted') return [];
    const isWavedThrough = !entry.decided && !own.change.needsUpdate;
    // Where we state the figure twice, one of the two may be that which has gone.
    const isOnly = mentions.get(figureKey(entry))?.length === 1;
    const [went, came] = [own.change.moves.forward, own.change.moves.backward].map((moves) =>
      moves.find(({ was }) => sameFigure(was, entry.was)),
    );
    // The card also shows the entries of the versions that it superseded.
    const stoodOnce = went !== undefined && (!went.elsewhere || came !== undefined);
    const isBack =
      own.change.needsUpdate && isOnly && stoodOnce && !own.moves.some(({ was }) => sameFigure(was, entry.was));
    return holding
      .filter(({ change }) => change !== own.change && (isWavedThrough ? change.status === 'accepted' : isBack))
      .map(({ change }) => ({ change: change.id, place: placeKey(entry) }));
  });
}

/** A place that a change with "No impact" `spared` was right then, whatever the earlier changes make of it. */
export function sparedByNoImpact(spared: Spared, all: Outdating[]): Spared {
  const accepted = all.map(({ change }) => change).filter(({ status }) => status === 'accepted');
  const wavedThrough = indexById(accepted.filter(({ needsUpdate }) => !needsUpdate));
  const known = new Set(spared.map(({ change, place }) => `${change} ${place}`));
  return spared.flatMap(({ change, place }) => {
    const earlier = accepted.filter(({ era }) => era < (wavedThrough.get(change)?.era ?? 0));
    return earlier.flatMap(({ id }) => (known.has(`${id} ${place}`) ? [] : { change: id, place }));
  });
}

/** The marks for those entries that are a marked sentence with another figure mended, and have no unmarked twin. */
export function marksCarriedOver(entries: Outdated[], { outdated, stillRight }: Assessment): Assessment['stillRight'] {
  if (stillRight.length === 0) return [];
  const keysOf = (place: StillRight): string[] => slotsOf(place).map((slot) => keyOf(slot, place));
  const unmarked = new Set(outdated.flatMap(keysOf));
  const marked = groupBy(
    stillRight.filter(({ changes }) => !changes).flatMap((mark) => keysOf(mark).map((key) => ({ ...mark, key }))),
    ({ era, key }) => `${era} ${key}`,
  );
  return entries
    .filter((entry) => entry.value === null)
    .filter((entry) =>
      keysOf(entry).every((key) => isMarked(entry, marked.get(`${entry.era} ${key}`)) && !unmarked.has(key)),
    )
    .map((entry) => markOf(entry, entry.era));
}
