// How one claim stands with one source. Nothing here reads or writes.
import { type Assessment, LAST_DAY, type Outdated, placeKey } from '../../core/assessment.js';
import type { StoredClaim } from '../../core/claim.js';
import type { Change } from '../../core/figure.js';
import { distinct, groupBy } from '../../core/lists.js';
import type { Instant } from '../../core/time.js';
import { mismatchesOf } from '../../values/mismatches.js';
import { outdatedIn, placesStatingAnyway, type StatementSet, statementSetsOfValues } from '../../values/outdated.js';
import { holds, type Outdating, type Spots } from '../../values/outdating.js';
import { marksCarriedOver, sparedByNoImpact, sparedByOtherChanges, withoutMended } from '../../values/spared.js';
import { checkAfter, checkAfterUndo } from './health.js';
import { notesOnChanges } from './said-before.js';
import type { SourceState } from './source-state.js';

/** A page that cannot be read has to be held against every closed change once it can. So many are remembered. */
const MOST_CHANGES = 50;
/** An undo may bring back the change for which a figure was marked as still right. */
const MOST_PAST_MARKS = 50;

/** What a source has to say to each of its claims. */
export interface SourceSide {
  state: SourceState;
  /** The changes that concern every claim: the open one, one that awaits an update, and those that have just closed. */
  current: string[];
  readings: Parameters<typeof mismatchesOf>[2];
}

interface Circumstances {
  changes: Outdating[];
  page: StatementSet | undefined;
  /** The accepted texts of the claim's other sources. They are needed only for a change that `isNewTo` the claim. */
  otherSources: Spots[];
  now: Instant;
}

/** Whether the source's open change is held against the claim for the first time. */
export function isNewTo({ saidBefore }: Assessment, { state }: SourceSide): boolean {
  const { open } = state.own.review;
  return open !== null && saidBefore?.[open.id] === undefined;
}

/** The updates that a source awaits. One that ends and is asked for again is another. */
export function updatesAwaited({ own, keys }: SourceState): string[] {
  return [own, ...keys].flatMap(({ review: { followUp } }) =>
    followUp ? `${followUp.candidate}@${followUp.since}` : [],
  );
}

export function assess(
  { values, until, pageState }: StoredClaim,
  before: Assessment,
  { state, readings }: SourceSide,
  { changes, page, otherSources, now }: Circumstances,
): Assessment {
  const { spec } = state.source;
  const { open, era, variants, undoable } = state.own.review;
  const said = { ...values, ...(until !== null && { [LAST_DAY]: until }) };
  const places = changes.length > 0 ? [...distinct([page]), ...statementSetsOfValues(said, spec.language)] : [];
  const mended = [...(before.mended ?? []), ...sparedByOtherChanges(before.outdated, changes)];
  mended.push(...sparedByNoImpact(mended, changes));
  const stillRight = [...before.stillRight];
  const found = changes.map((one) => {
    const { change } = one;
    const stated = outdatedIn(places, one, before);
    const carried = marksCarriedOver(stated, before);
    stillRight.push(...carried);
    const entries = carried.length > 0 ? outdatedIn(places, one, { ...before, stillRight }) : stated;
    if (!holds(change)) return { ...change, entries };
    const known = mended.flatMap((each) => (each.change === change.id ? each.place : []));
    const { left, spared } = withoutMended(change, entries, before.outdated, known);
    mended.push(...spared.flatMap((place) => (known.includes(place) ? [] : { change: change.id, place })));
    return { ...change, entries: left };
  });
  const outdated = onceEach(byCard(found, before));

  // No entry proves nothing while our page is not known, or while an open change may yet be taken back.
  const inDoubt = open !== null || (pageState !== null && (pageState.awaited || pageState.failure !== null));
  const kept = found.filter(({ status, entries }) => status !== 'open' && (inDoubt || entries.length > 0));
  const closed = [...state.moved.values()].find(({ status }) => status === 'accepted' || status === 'reverted');
  // A page that flips between accepted variants closes no change.
  const flipped = open === null && variants.length > 0 ? undoable?.candidate : undefined;
  const mismatches = mismatchesOf(spec, values, readings, before.mismatches).map((mismatch) => {
    const known = before.mismatches.find(({ field }) => field === mismatch.field);
    const isOlder = known !== undefined && closed?.status === 'reverted';
    return { ...mismatch, candidate: isOlder ? known.candidate : (closed?.id ?? known?.candidate ?? flipped ?? null) };
  });
  const awaited = updatesAwaited(state);
  // A superseded text's figure is wrong whatever is decided, so an update that is owed has not been made.
  const isStillOwed =
    (awaited.length > 0 || before.differsSince !== null) &&
    found.some((change) => !holds(change) && change.entries.length > 0);
  const differs = mismatches.length > 0 || outdated.some(({ decided }) => decided) || isStillOwed;
  const updatesDone = before.updatesDone.filter((update) => awaited.includes(update));
  return {
    outdated,
    mismatches,
    differsSince: differs ? (before.differsSince ?? now) : null,
    changes: kept
      .sort((a, b) => a.entries.length - b.entries.length)
      .slice(-MOST_CHANGES)
      .map(({ id }) => id)
      .sort(),
    stillRight: stillRight.filter(
      (mark, at, { length }) =>
        at >= length - MOST_PAST_MARKS || mark.era >= era || found.some((change) => change.era === mark.era),
    ),
    ...notesOnChanges(before, state, found, (open) => placesStatingAnyway(places, open, before.outdated, otherSources)),
    ...(mended.length > 0 && {
      mended: mended.filter(
        ({ change }, at, { length }) => at >= length - MOST_PAST_MARKS || found.some(({ id }) => id === change),
      ),
    }),
    check: checkAfterUndo(checkAfter(before.check, state.before, state.source), state),
    updatesDone,
    updated: awaited.length > 0 && updatesDone.length === awaited.length,
  };
}

/**
 * The entries, in the order in which their changes get to show a place: a decided one; then the one that has it already,
 * lest a move to another card pass for news; then the version that the page went back from, so that one notice has all.
 */
function byCard(found: (Change & { entries: Outdated[] })[], before: Assessment): Outdated[] {
  const keyOf = (entry: Outdated): string => `${entry.candidate} ${placeKey(entry)}`;
  const shown = new Set(before.outdated.map(keyOf));
  const reverted = new Set(found.filter(({ status }) => status === 'reverted').map(({ id }) => id));
  return found
    .flatMap(({ entries }) => entries)
    .sort(
      (a, b) =>
        Number(b.decided) - Number(a.decided) ||
        Number(shown.has(keyOf(b))) - Number(shown.has(keyOf(a))) ||
        Number(reverted.has(b.candidate)) - Number(reverted.has(a.candidate)),
    );
}

/** The first entry of each place stands for the others. Where they differ on the successor, any may be the one. */
function onceEach(entries: Outdated[]): Outdated[] {
  return [...groupBy(entries, placeKey).values()].flatMap(([first, ...others]) => {
    const otherEras = distinct(others.map(({ era }) => era)).filter((era) => era !== first?.era);
    const isInDoubt = others.some(({ now }) => now !== first?.now);
    const at = distinct([first, ...others].flatMap((entry) => entry?.at ?? []));
    const merged = {
      ...(at.length > 0 && { at }),
      ...(otherEras.length > 0 && { otherEras }),
      ...(isInDoubt && { now: null }),
    };
    return first ? { ...first, ...merged } : [];
  });
}
