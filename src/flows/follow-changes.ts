import type { BothPlaces } from '../core/comparison.js';
import { type Moves, NO_MOVES } from '../core/figure.js';
import { distinct } from '../core/lists.js';
import type { Readable } from '../core/reading.js';
import type { Source, Version } from '../core/stored.js';
import { readAgain } from '../retrieve/retrieve.js';
import type { Unworked } from '../store/queries/figure-moves.js';
import { FigureIndex } from '../values/figures.js';
import { withUnwatched } from '../values/outdating.js';
import type { Context } from './context.js';
import { withDocumentsOf } from './load/parts.js';
import { type PageOptions, readOurPages } from './our-pages.js';
import { reassess } from './state/save.js';
import { orElse } from './within-limits.js';

/** What a run does for claims once its sources are loaded. A forced one reads the pages of their claims too. */
export async function followChanges(
  context: Context,
  { only, ...options }: PageOptions & { only?: string[] | undefined },
): Promise<void> {
  const { store, clock, calendar, policy } = context;
  const force = options.robotsNotBefore !== undefined;
  await workOutMoves(context);
  const unassessed = await store.claims.unassessedSources();
  if (unassessed.length > 0)
    await store.write(async (tx) => reassess(tx, await tx.claims.restingOn(unassessed), clock.now()));

  const theirs = only && distinct((await store.claims.restingOn(only)).map(({ pageState }) => pageState?.url));
  if (force) await store.write(async (tx) => tx.ourPages.want(theirs ?? (await tx.ourPages.urls())));
  const due = (await store.ourPages.due(clock.now(), calendar.day(clock.now()))).filter(
    (url) => theirs?.includes(url) ?? true,
  );
  await readOurPages(context, due, { ...options, ...(force && { timeMs: policy.runBudgetMs }) });
}

/** It is null once it has been evicted. */
interface Text {
  text: string | null;
  places?: BothPlaces['before'];
}

/** Finds the figures that the current changes of these sources, or of all, have moved. It takes a comparison each. */
export async function workOutMoves(context: Context, sources?: string[]): Promise<void> {
  const { store, clock } = context;
  for (const change of await store.figureMoves.missing(sources)) {
    const moves = await movesOf(context, change);
    await store.write(async (tx) => {
      await tx.figureMoves.add(change.id, moves);
      await reassess(tx, await tx.claims.restingOn([change.source]), clock.now(), false);
    });
  }
}

async function movesOf(context: Context, change: Unworked): Promise<Moves> {
  const { archive, figureMoves } = context.store;
  const { source, reference, version, variants } = change;
  const { forward, backward, ...notes } = await movesBetween(context, source, reference, version);
  const moves = { forward: [...forward], backward };
  // We may have taken our figures from any of the accepted texts, or from a part that entered the watch only since.
  for (const other of distinct([...variants, await figureMoves.ruleOnlyBefore(change)])) {
    const from = await movesBetween(context, source, other, version);
    moves.forward.push(...from.forward);
    // A figure that an accepted text has in its place did not come with this change.
    const brought = new FigureIndex(from.backward, ({ was }) => was);
    if (variants.includes(other)) moves.backward = moves.backward.filter(({ was }) => brought.find(was).length > 0);
  }
  const ofVariants = backward.filter((move) => !moves.backward.includes(move));
  const earlier = await figureMoves.ofPrevious(change);
  const text = earlier ? await archive.text(source, version) : null;
  const all = earlier && text !== null ? withUnwatched(moves, earlier.moves, text, earlier.wasEdited) : moves;
  return { ...all, ...(ofVariants.length > 0 && { ofVariants }), ...notes };
}

async function movesBetween(context: Context, id: string, from: string | null, to: string): Promise<Moves> {
  const { store } = context;
  const source = await store.sources.byId(id);
  const [reference, version] = [await store.archive.version(id, from), await store.archive.version(id, to)];
  if (!source || !reference || !version) return NO_MOVES;
  const asWatched = await movesIn(
    context,
    source,
    { text: await store.archive.text(id, from), places: reference.places },
    { text: await store.archive.text(id, to), places: version.places },
  );
  const alike = await readAlike(context, reference, version);
  if (!alike) return asWatched;
  const { forward, backward } = await movesIn(context, source, ...alike);
  const entered = new FigureIndex(asWatched.backward, ({ was }) => was);
  return {
    forward: forward.map((move) =>
      move.now && entered.find(move.now).length === 0 ? { ...move, unwatched: true } : move,
    ),
    backward,
    entered: asWatched.backward,
    // What has left the watch may change unseen.
    reworded: [...(asWatched.reworded ?? []), ...asWatched.forward.map(({ was }) => was)],
  };
}

async function movesIn({ workers, log }: Context, { id, spec }: Source, old: Text, fresh: Text): Promise<Moves> {
  const [before, after] = [old.text, fresh.text];
  if (before === null || after === null) return NO_MOVES;
  const places = { before: old.places, after: fresh.places };
  const moves =
    (await orElse(workers.run('figureMoves', before, after, spec.language, places), () => null)) ??
    (await orElse(workers.run('figureMovesByCount', before, after, spec.language), () => null));
  if (!moves) log.warn({ source: id }, 'A change is too large for its figures to be found');
  return moves ?? NO_MOVES;
}

/**
 * Both versions under one rule and reader, if they were read in different ways: a figure that only left the watch has
 * not moved. The earlier rule comes first, since a later one may hide the very line that changed.
 */
async function readAlike(context: Context, reference: Version, version: Version): Promise<[Readable, Readable] | null> {
  if (reference.revision === version.revision && reference.reader === version.reader) return null;
  const { archive, sources } = context.store;
  const [old, fresh] = [await archive.responses(reference), await archive.responses(version)];
  if (!old || !fresh) return null;
  const [then, now] = [withDocumentsOf(fresh, old), withDocumentsOf(old, fresh)];
  for (const { revision, url, rule, language } of await sources.revisions(version.source)) {
    if (revision !== reference.revision && revision !== version.revision) continue;
    const target = { url, rule, language: language ?? undefined };
    const [before, after] = [await readAgain(context, target, then), await readAgain(context, target, now)];
    if (before && after) return [before, after];
  }
  return null;
}
