import type { Raw, Reading, Unreadable } from '../core/reading.js';
import type { Rule, WatchKind } from '../core/rule.js';
import { formatOf, kindFor } from './format.js';
import { read } from './read.js';

export interface LeftOut {
  /** In an editor's words: "menu", "site footer". */
  what: string;
  characters: number;
  opening: string;
}

export interface Region {
  heading: string;
  select: string;
  characters: number;
}

export interface Survey {
  reading: Reading;
  /** The kind that fits the response, whatever the rule says. */
  kind: WatchKind;
  /** What the automatic content area dropped. */
  leftOut: LeftOut[];
  /** Parts of the page that can be watched by themselves; empty if it has only one. */
  regions: Region[];
  proposed: { name: string; anchor: string | null; minLength?: number };
}

export function kindOf(raw: Raw): WatchKind {
  return kindFor(formatOf(raw));
}

export function recogniseChallenge(raw: Raw): Unreadable | null {
  return null;
}

export async function survey(raw: Raw, rule: Rule, language?: string): Promise<Survey> {
  const reading = await read(raw, rule, language);
  const name = (reading.outcome === 'text' ? reading.title : null) ?? raw.url ?? '';
  return { reading, kind: kindOf(raw), leftOut: [], regions: [], proposed: { name, anchor: null } };
}
