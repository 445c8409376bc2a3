// Finds the places in which a claim states a figure that a change has made wrong.
import { type Assessment, type Mark, type Outdated, placeKey } from '../core/assessment.js';
import type { Change, Move, Statement } from '../core/figure.js';
import { groupBy } from '../core/lists.js';
import { FigureIndex } from './figures.js';
import { covers, holds, type Outdating, type Spots } from './outdating.js';
import { figuresInValue } from './statements.js';

/** Where a claim states figures: in the value of that name, or else on its page. */
export interface StatementSet {
  value: string | null;
  statements: FigureIndex<Statement>;
}

export function statementSetOf(value: string | null, statements: Statement[]): StatementSet {
  return { value, statements: new FigureIndex(statements, ({ figure }) => figure) };
}

export function statementSetsOfValues(values: Record<string, string>, language: string | undefined): StatementSet[] {
  return Object.entries(values).map(([name, quote]) =>
    statementSetOf(
      name,
      figuresInValue(quote, language).map((figure) => ({ figure, quote })),
    ),
  );
}

export interface StatingAnyway {
  outdated: string[];
  others: string[];
}

/**
 * The places that state a figure which a change has brought, and did not take it from there. Some are `outdated` already.
 * The others may mean another: the accepted text has it elsewhere, one of the claim's `otherSources` does, or the claim
 * has the old one too.
 */
export function placesStatingAnyway(
  places: StatementSet[],
  { moves }: Change,
  outdated: Outdated[],
  otherSources: Spots[],
): StatingAnyway {
  const named = new Set(outdated.map(placeKey));
  const stating = ({ was }: Move): string[] =>
    places.flatMap(({ value, statements }) =>
      statements.find(was).map(({ figure, quote }) => placeKey({ value, said: figure.text, quote })),
    );
  const mayMeanAnother = ({ was, now, elsewhere }: Move): boolean =>
    (elsewhere ?? (now !== null && places.some(({ statements }) => statements.find(now).length > 0))) ||
    otherSources.some((spotsOf) => spotsOf(was).length > 0);
  return {
    outdated: moves.backward.flatMap(stating).filter((place) => named.has(place)),
    others: moves.backward
      .filter(mayMeanAnother)
      .flatMap(stating)
      .filter((place) => !named.has(place)),
  };
}

/** One entry for each place that states an outdated figure, unless a person found it still right. */
export function outdatedIn(
  places: StatementSet[],
  outdating: Outdating,
  { stillRight, saidBefore, outdatedBefore }: Assessment,
): Outdated[] {
  const { change, candidate, decided, alternates } = outdating;

  const entries = outdating.moves.flatMap(({ was, now, at, elsewhere, cameIn }) =>
    places.flatMap(({ value, statements }) => {
      // A successor may have the same value, as working days have.
      const old = statements.find(was).filter(({ figure }) => figure.text !== now?.text);
      return old.map(({ figure, quote }) => ({
        candidate,
        era: change.era,
        was,
        now: now?.text ?? null,
        ...(at && { at }),
        ...(cameIn ? { elsewhere: 'came' as const } : elsewhere && { elsewhere: 'stayed' as const }),
        ...(change.status === 'rejected' && { rejected: true as const }),
        ...(alternates && { alternates }),
        ...(candidate !== change.id && { superseded: true as const }),
        value,
        said: figure.text,
        quote,
        decided,
      }));
    }),
  );
  const marks = groupBy(
    stillRight.filter(({ era, changes }) => era === change.era && (changes?.includes(change.id) ?? true)),
    placeKey,
  );
  const saidAnyway = new Set(
    holds(change) ? [] : [saidBefore, outdatedBefore].flatMap((said) => said?.[change.id] ?? []),
  );
  return entries.filter((entry) => !saidAnyway.has(placeKey(entry)) && !isMarked(entry, marks.get(placeKey(entry))));
}

/** Whoever marked a figure may have meant the one that stood in another spot, and that has gone since. */
export function isMarked({ at }: Outdated, marks: Mark[] = []): boolean {
  return marks.some((mark) => !at?.length || covers(mark.at ?? [], at));
}
