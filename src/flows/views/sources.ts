import { freeId } from '../../core/source.js';
import type { Source } from '../../core/stored.js';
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
