import { isDeepStrictEqual } from 'node:util';
import { type Declared, keysOf, NOTHING_DECLARED, onlyKeys, withChanges } from '../core/declared.js';
import { groupBy } from '../core/lists.js';
import { type Partner, type ResolvedSource, resolveSource } from '../core/partner.js';
import { spelledOut, type WatchKind } from '../core/rule.js';
import { freeId, type SourceSpec } from '../core/source.js';
import type { Source } from '../core/stored.js';
import { addressKey } from '../core/url.js';
import { clip } from '../core/words.js';
import { exported, inOrder } from './export.js';
import type { ImportEntry, ImportFile } from './types.js';

const ONLY_A_PART = 'Only a part of this page is watched. To watch all of it, edit that source.';
const WATCHED_BEFORE =
  'A removed source had this id. Its history and any accepted text carry on, but not its settings, so a deadline may move.';
const MAX_VALUE_LENGTH = 100;

export type Planned = Pick<ImportEntry, 'where' | 'notes' | 'claim'> &
  (
    | { action: 'add' | 'update'; spec: SourceSpec; declared: Declared }
    | { action: 'known'; spec: SourceSpec }
    | { action: 'bad'; message: string }
  );

export interface Installation {
  watched: Pick<Source, 'spec' | 'declared'>[];
  /** By name, as they will be after the import. */
  partners: Map<string, Partner>;
  /** The ids of removed sources too. */
  everUsed: Set<string>;
}

/** A source that an export restates keeps its kind, unless another is named. Exports of 0.1.0 leave out `text`. */
export function withKindsKept(file: ImportFile, watched: Installation['watched']): ImportFile {
  const kinds = new Map(watched.map(({ spec }) => [spec.id, spec.rule.watch]));
  const entries = file.entries.map((entry) => {
    const { source, idGiven, given } = entry;
    const watch = file.complete && idGiven && !given.includes('watch') ? kinds.get(source.id) : undefined;
    return watch ? { ...entry, source: { ...source, rule: { ...source.rule, watch } } } : entry;
  });
  return { ...file, entries };
}

/** What each entry would do. What is watched already stays as it is, unless our own export restates it. */
export function planImport(
  file: ImportFile,
  problems: Map<ImportEntry, string>,
  { watched, partners, everUsed }: Installation,
): Planned[] {
  const byId = new Map(watched.map((source) => [source.spec.id, source]));
  const byPage = groupBy(
    watched.map(({ spec }) => spec),
    ({ url }) => addressKey(url),
  );
  const taken = new Set([...everUsed, ...file.entries.map(({ source }) => source.id)]);
  const added = new Map<string, SourceSpec>();

  const withHistory = (id: string, notes: string[]): string[] =>
    everUsed.has(id) ? [...notes, WATCHED_BEFORE] : notes;

  const plan = (entry: ImportEntry): Planned => {
    const { where, notes, idGiven } = entry;
    const message = problems.get(entry);
    if (message !== undefined) return { where, notes, action: 'bad', message };

    const partner = partners.get(entry.source.partner ?? '');
    const { spec, declared } = resolveEntry(entry, partner);
    const namesake = idGiven ? byId.get(spec.id) : undefined;
    if (file.complete && idGiven) {
      if (!namesake) return { where, notes: withHistory(spec.id, notes), spec, declared, action: 'add' };
      const overwritten = overwrites(exported(namesake, partners.get(namesake.spec.partner ?? '')), declared);
      return {
        where,
        notes: [...overwritten, ...notes],
        spec,
        declared,
        action: overwritten.length > 0 ? 'update' : 'known',
      };
    }

    // Within a file, an entry with a rule of its own is meant as a source of its own.
    const watch = JSON.stringify([addressKey(spec.url), spec.language?.toLowerCase(), spec.rule]);
    const twin = byPage.get(addressKey(spec.url))?.find((known) => isSameWatch(known, entry)) ?? added.get(watch);
    if (twin)
      return { where, notes: isPartial(twin) && !isPartial(spec) ? [ONLY_A_PART] : [], action: 'known', spec: twin };
    if (namesake)
      return { where, notes, action: 'bad', message: `the id "${spec.id}" is taken, by ${namesake.spec.url}` };

    const id = idGiven || !everUsed.has(spec.id) ? spec.id : freeId(spec.id, taken);
    taken.add(id);
    added.set(watch, { ...spec, id });
    return {
      where,
      notes: withHistory(id, notes),
      action: 'add',
      spec: { ...spec, id },
      declared: { ...declared, id },
    };
  };
  const planned = file.entries.map((entry) => {
    const { claim, claimNotes = [] } = entry;
    const step = plan(entry);
    return { ...step, notes: [...step.notes, ...claimNotes], ...(claim && { claim }) };
  });
  return [...file.problems.map((problem): Planned => ({ ...problem, notes: [], action: 'bad' })), ...planned];
}

/** An entry declares what the file names, and the kind that was guessed for it unless its partner has one. */
export function resolveEntry({ source, given }: ImportEntry, partner: Partner | undefined): ResolvedSource {
  const own = ['id', 'url', ...given, ...(partner?.declared.rule.watch === undefined ? ['watch'] : [])];
  const declared = withChanges(
    NOTHING_DECLARED,
    onlyKeys(partner ? { ...source, rule: spelledOut(source.rule) } : source, (key) => own.includes(key)),
  );
  return partner ? resolveSource(declared, partner) : { declared, spec: source };
}

export function overwrites(stored: Declared, restated: Declared): string[] {
  const [was, now] = [keysOf(inOrder(stored)), keysOf(inOrder(restated))];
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
  const sameKind =
    readAlike(known.rule.watch, spec.rule.watch) || (!idGiven && ['text', 'auto'].includes(spec.rule.watch));
  const sameName = known.id === spec.id || (spec.name !== undefined && known.name === spec.name);
  const samePart = isDeepStrictEqual(partOf(known), partOf(spec));
  return sameLanguage && sameKind && (sameName || samePart || !isPartial(spec));
}

function readAlike(a: WatchKind, b: WatchKind): boolean {
  return a === b || ([a, b].includes('auto') && [a, b].some((kind) => ['text', 'pdf', 'json'].includes(kind)));
}

function partOf({ rule: { select, from, to } }: SourceSpec): object {
  return { select, from, to };
}

function isPartial({ rule }: SourceSpec): boolean {
  return rule.select.length > 0 || rule.from !== undefined || rule.to !== undefined;
}
