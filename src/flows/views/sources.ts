import { distinct } from '../../core/lists.js';
import { Refusal } from '../../core/refusal.js';
import { freeId } from '../../core/source.js';
import type { Source } from '../../core/stored.js';
import { clip, someOf } from '../../core/words.js';
import type { Queries } from '../../store/store.js';
import type { Context } from '../context.js';
import { sourceState } from '../state/source-state.js';
import { wordsOf } from './find-source.js';

export function watchedSources({ store }: Context): Promise<Source[]> {
  return store.sources.list();
}

/** Any command makes the tables, but without a source, even a removed one, they hold nothing of anybody's. */
export async function holdsData({ store }: Context): Promise<boolean> {
  return (await store.sources.directory()).length > 0;
}

/** Removed ones too. An unknown id is passed over. */
export function sourcesByIds({ store }: Context, ids: string[]): Promise<Source[]> {
  return store.sources.byIds(ids);
}

export async function sourceById({ store }: Context, id: string, options?: { evenRemoved: boolean }): Promise<Source> {
  return (await sourceState(store, id, options)).source;
}

/** The wanted id, or it with the first number that no source has ever had. */
export async function unusedId({ store }: Context, wanted: string): Promise<string> {
  return freeId(wanted, new Set((await store.sources.directory()).map(({ id }) => id)));
}

/** For a menu that is searched as one types. */
export async function sourcesMatching({ store }: Context, typed: string, most: number): Promise<Source[]> {
  return (await store.queue.search(wordsOf(typed), most)).rows;
}

/** All that a partner has or had, in any case of letters, or else all. An empty answer to a mistyped name would say that nothing happened. */
export async function everySourceOf({ store }: { store: Queries }, name: string | undefined): Promise<Source[]> {
  const sources = await store.sources.byIds((await store.sources.directory()).map(({ id }) => id));
  if (name === undefined) return sources;
  const found = sources.filter(({ spec }) => spec.partner?.toLowerCase() === name.trim().toLowerCase());
  if (found.length > 0) return found;
  const known = distinct(sources.map(({ spec }) => spec.partner)).map((partner) => clip(partner, 50));
  const hint = known.length > 0 ? ` The partners are: ${someOf(known.sort(), 10)}.` : '';
  throw new Refusal('unknown', `No source has the partner “${clip(name, 100)}”.${hint}`, 'partner');
}
