import { type Moves, NO_MOVES } from '../core/figure.js';
import { distinct } from '../core/lists.js';
import type { Context } from './context.js';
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

/** Finds the figures that the current changes of these sources, or of all, have moved. It takes a comparison each. */
export async function workOutMoves(context: Context, sources?: string[]): Promise<void> {
  const { store, clock } = context;
  for (const { id, source, reference, version } of await store.figureMoves.missing(sources)) {
    const moves = await movesBetween(context, source, reference, version);
    await store.write(async (tx) => {
      await tx.figureMoves.add(id, moves);
      await reassess(tx, await tx.claims.restingOn([source]), clock.now(), false);
    });
  }
}

async function movesBetween(
  { store, workers, log }: Context,
  source: string,
  from: string | null,
  to: string,
): Promise<Moves> {
  const [before, after] = [await store.archive.text(source, from), await store.archive.text(source, to)];
  if (before === null || after === null) return NO_MOVES;
  const language = (await store.sources.byId(source))?.spec.language;
  const within = (task: 'figureMoves' | 'figureMovesByCount'): Promise<Moves | null> =>
    orElse(workers.run(task, before, after, language), () => null);
  const moves = (await within('figureMoves')) ?? (await within('figureMovesByCount'));
  if (!moves) log.warn({ source }, 'A change is too large for its figures to be found');
  return moves ?? NO_MOVES;
}
