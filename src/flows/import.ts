import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { chunks, groupBy } from '../core/lists.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { freeId, type SourceSpec } from '../core/source.js';
import type { Source } from '../core/stored.js';
import { pageOf } from '../core/url.js';
import type { ImportEntry, ImportFile } from '../import/types.js';
import type { Queries } from '../store/store.js';
import { orElse } from './within-limits.js';
import type { Context } from './context.js';
import { putSources } from './sources.js';

const SOURCES_A_STEP = 500;
const ONLY_A_PART = 'Only a part of this page is watched. To watch all of it, edit that source.';

export type Planned = { where: string; notes: string[] } & (
  { action: 'add' | 'update' | 'known'; spec: SourceSpec } | { action: 'bad'; message: string }
);

export interface ImportReport {
  format: string;
  notes: string[];
  entries: Planned[];
  /** False after a dry run, and when bad entries kept everything out. */
  done: boolean;
}

export interface ImportOptions {
  dryRun: boolean;
  skipBad: boolean;
  /** Where the files that rules name are looked for. Null for an import from Slack, which may name none. */
  folder: string | null;
  onProgress?: (stored: number, total: number) => void;
}

/** Adds the sources of a file, all or none. What is watched already stays as it is, unless our own export restates it. */
export async function importSources(
  context: Context,
  upload: { name: string; content: Uint8Array },
  options: ImportOptions,
  actor: Actor,
): Promise<ImportReport> {
  const file = await orElse(context.workers.run('readImport', upload.content, upload.name), (limit) => {
    throw new Refusal('rejected_file', `Reading ${upload.name} ${limit.message}. Split it into smaller files.`);
  });
  for (const { reviewed } of file.entries.map(({ source }) => source.rule)) {
    if (reviewed) reviewed.csv = resolve(options.folder ?? '', reviewed.csv);
  }
  const problems = await ruleProblems(context, file.entries, options);

  return context.store.write(async (tx) => {
    const entries = await plan(tx, file, problems);
    const done = !options.dryRun && (options.skipBad || entries.every(({ action }) => action !== 'bad'));
    const specs = done
      ? entries.flatMap((entry) => (entry.action === 'add' || entry.action === 'update' ? entry.spec : []))
      : [];
    for (const [step, some] of chunks(specs, SOURCES_A_STEP).entries()) {
      await putSources(context, tx, some, actor);
      options.onProgress?.(step * SOURCES_A_STEP + some.length, specs.length);
    }
    return { format: file.format, notes: file.notes, entries, done };
  });
}

async function ruleProblems(
  { workers }: Context,
  entries: ImportEntry[],
  { folder }: ImportOptions,
): Promise<Map<ImportEntry, string>> {
  const problems = new Map<ImportEntry, string>();
  for (const alike of groupBy(entries, ({ source }) => JSON.stringify(source.rule)).values()) {
    try {
      const rule = alike[0]?.source.rule;
      if (rule?.reviewed && folder === null)
        throw new Refusal('invalid', 'reviewed: names a file on the server, which only the command line may do');
      if (rule) await workers.run('checkRule', rule);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      for (const entry of alike) problems.set(entry, error.message);
    }
  }
  return problems;
}

async function plan(tx: Queries, file: ImportFile, problems: Map<ImportEntry, string>): Promise<Planned[]> {
  const watched = await tx.sources.list();
  const byId = new Map(watched.map((source) => [source.id, source]));
  const byPage = groupBy(watched, ({ spec }) => pageOf(spec.url));
  const everUsed = new Set((await tx.sources.directory()).map(({ id }) => id));
  const taken = new Set([...everUsed, ...file.entries.map(({ source }) => source.id)]);

  const planned = file.entries.map((entry): Planned => {
    const { where, notes, source: spec, idGiven } = entry;
    const message = problems.get(entry);
    if (message !== undefined) return { where, notes, action: 'bad', message };

    const namesake = idGiven ? byId.get(spec.id) : undefined;
    if (namesake && file.complete)
      return { where, notes, spec, action: isDeepStrictEqual(namesake.spec, spec) ? 'known' : 'update' };
    const twin =
      file.complete && idGiven ? undefined : byPage.get(pageOf(spec.url))?.find((known) => isSameWatch(known, entry));
    if (twin)
      return {
        where,
        notes: isPartial(twin.spec) && !isPartial(spec) ? [ONLY_A_PART] : [],
        action: 'known',
        spec: twin.spec,
      };
    if (namesake)
      return { where, notes, action: 'bad', message: `the id "${spec.id}" is taken, by ${namesake.spec.url}` };

    const id = idGiven || !everUsed.has(spec.id) ? spec.id : freeId(spec.id, taken);
    taken.add(id);
    return { where, notes, action: 'add', spec: { ...spec, id } };
  });
  return [...file.problems.map((problem): Planned => ({ ...problem, notes: [], action: 'bad' })), ...planned];
}

/** One page may be watched twice: in another language, as another kind, or for another part under another name. */
function isSameWatch({ id, spec: known }: Source, { source: spec, idGiven }: ImportEntry): boolean {
  if (idGiven && id === spec.id) return true;
  // A bare address asks for no language or kind in particular, unless it comes with an id of its own.
  const sameLanguage =
    known.language?.toLowerCase() === spec.language?.toLowerCase() || (!idGiven && spec.language === undefined);
  const sameKind = known.rule.watch === spec.rule.watch || (!idGiven && spec.rule.watch === 'text');
  const sameName = id === spec.id || (spec.name !== undefined && known.name === spec.name);
  const samePart = isDeepStrictEqual(partOf(known), partOf(spec));
  return sameLanguage && sameKind && (sameName || samePart || !isPartial(spec));
}

function partOf({ rule: { select, from, to } }: SourceSpec): object {
  return { select, from, to };
}

function isPartial({ rule }: SourceSpec): boolean {
  return rule.select.length > 0 || rule.from !== undefined || rule.to !== undefined;
}
