import type { PlainTextOption } from '@slack/types';
import type { SourceSpec } from '../core/source.js';
import { nameOf } from '../core/words.js';
import { wordsOf } from '../flows/find-source.js';
import { option } from './blocks/layout.js';
import type { SlackContext } from './context.js';
import { EVERYTHING, facetOption } from './home/facets.js';

const MOST_OPTIONS = 100;

export function sourceOption(spec: SourceSpec): PlainTextOption {
  return option(nameOf(spec), spec.id);
}

/** What a searchable menu offers for what was typed: partners and tags on App Home, and sources anywhere else. */
export async function suggest(
  { context: { store } }: SlackContext,
  actionId: string,
  typed: string,
): Promise<PlainTextOption[]> {
  const words = wordsOf(typed);
  if (actionId.startsWith('home_filter'))
    return [EVERYTHING, ...(await store.queue.facets(words.join(' '), MOST_OPTIONS - 1)).map(facetOption)];
  return (await store.queue.search(words, MOST_OPTIONS)).rows.map(({ spec }) => sourceOption(spec));
}
