import type { PlainTextOption } from '@slack/types';
import type { SourceSpec } from '../core/source.js';
import { nameOf } from '../core/words.js';
import { facetsMatching } from '../flows/views/queue.js';
import { sourcesMatching } from '../flows/views/sources.js';
import { option } from './blocks/layout.js';
import type { SlackContext } from './context.js';
import { EVERYTHING, facetOption } from './home/facets.js';

const MOST_OPTIONS = 100;

export function sourceOption(spec: SourceSpec): PlainTextOption {
  return option(nameOf(spec), spec.id);
}

/** What a searchable menu offers for what was typed: partners and tags on App Home, and sources anywhere else. */
export async function suggest({ context }: SlackContext, actionId: string, typed: string): Promise<PlainTextOption[]> {
  if (actionId.startsWith('home_filter'))
    return [EVERYTHING, ...(await facetsMatching(context, typed, MOST_OPTIONS - 1)).map(facetOption)];
  return (await sourcesMatching(context, typed, MOST_OPTIONS)).map(({ spec }) => sourceOption(spec));
}
