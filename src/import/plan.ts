import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../core/lists.js';
import { freeId, type SourceSpec } from '../core/source.js';
import { addressKey } from '../core/url.js';
import { clip } from '../core/words.js';
import { flatSource } from './export.js';
import type { ImportEntry, ImportFile } from './types.js';

const ONLY_A_PART = 'Only a part of this page is watched. To watch all of it, edit that source.';
const MAX_VALUE_LENGTH = 100;

export type Planned = Pick<ImportEntry, 'where' | 'notes' | 'claim'> &
  ({ action: 'add' | 'update' | 'known'; spec: SourceSpec } | { action: 'bad'; message: string });

export interface Installation {
  watched: SourceSpec[];
  /** The ids of removed sources too. */
  everUsed: Set<string>;
}

/** What each entry would do. What is watched already stays as it is, unless our own export restates it. */
export function planImport(
  file: ImportFile,
  problems: Map<ImportEntry, string>,
  { watched, everUsed }: Installation,
): Planned[] {
  const byId = new Map(watched.map((spec) => [spec.id, spec]));
  const byPage = groupBy(watched, ({ url }) => addressKey(url));
  const taken = new Set([...everUsed, ...file.entries.map(({ source }) => source.id)]);
  const added = new Map<string, SourceSpec>();

  const plan = (entry: ImportEntry): Planned => {
    const { where, notes, source: spec, idGiven } = entry;
    const message = problems.get(entry);
    if (message !== undefined) return { where, notes, action: 'bad', message };

    const namesake = idGiven ? byId.get(spec.id) : undefined;
    if (file.complete && idGiven) {
      if (!namesake) return { where, notes, spec, action: 'add' };
      const overwritten = overwrites(namesake, spec);
      return { where, notes: [...overwritten, ...notes], spec, action: overwritten.length > 0 ? 'update' : 'known' };
    }

    // Within a file, an entry with a rule of its own is meant as a source of its own.
    const watch = JSON.stringify([addressKey(spec.url), spec.language?.toLowerCase(), spec.rule]);
    const twin = byPage.get(addressKey(spec.url))?.find((known) => isSameWatch(known, entry)) ?? added.get(watch);
    if (twin)
      return { where, notes: isPartial(twin) && !isPartial(spec) ? [ONLY_A_PART] : [], action: 'known', spec: twin };
    if (namesake) return { where, notes, action: 'bad', message: `the id "${spec.id}" is taken, by ${namesake.url}` };

    const id = idGiven || !everUsed.has(spec.id) ? spec.id : freeId(spec.id, taken);
    taken.add(id);
    added.set(watch, { ...spec, id });
    return { where, notes, action: 'add', spec: { ...spec, id } };
  };
  const planned = file.entries.map((entry) => ({ ...plan(entry), ...(entry.claim && { claim: entry.claim }) }));
  return [...file.problems.map((problem): Planned => ({ ...problem, notes: [], action: 'bad' })), ...planned];
}

function overwrites(stored: SourceSpec, restated: SourceSpec): string[] {
  const [was, now] = [flatSource(stored), flatSource(restated)];
  const shown = (value: unknown): string =>
    value === undefined ? 'not set' : clip(JSON.stringify(value), MAX_VALUE_LENGTH);
  return Object.keys({ ...was, ...now })
    .filter((key) => !isDeepStrictEqual(was[key], now[key]))
    .map((key) => `Overwrites ${key}: ${shown(was[key])} → ${shown(now[key])}`);
}

/** One page may be watched twice: in another language, as another kind, or for another part under another name. */
function isSameWatch(known: SourceSpec, { source: spec, idGiven }: ImportEntry): boolean {
  if (idGiven && known.id === spec.id) return true;
  // A bare address asks for no language or kind in particular, unless it comes with an id of its own.
  const sameLanguage =
    known.language?.toLowerCase() === spec.language?.toLowerCase() || (!idGiven && spec.language === undefined);
  const sameKind = known.rule.watch === spec.rule.watch || (!idGiven && spec.rule.watch === 'text');
  const sameName = known.id === spec.id || (spec.name !== undefined && known.name === spec.name);
  const samePart = isDeepStrictEqual(partOf(known), partOf(spec));
  return sameLanguage && sameKind && (sameName || samePart || !isPartial(spec));
}

function partOf({ rule: { select, from, to } }: SourceSpec): object {
  return { select, from, to };
}

function isPartial({ rule }: SourceSpec): boolean {
  return rule.select.length > 0 || rule.from !== undefined || rule.to !== undefined;
}
