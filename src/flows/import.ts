import { resolve } from 'node:path';
import { declaredIn } from '../core/declared.js';
import { chunks, groupBy } from '../core/lists.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { planImport, type Planned } from '../import/plan.js';
import type { ImportEntry } from '../import/types.js';
import { counted } from '../core/words.js';
import { planClaims } from '../import/claims.js';
import { publishWithin } from './claims.js';
import type { Context } from './context.js';
import { putSources } from './sources.js';
import { orElse } from './within-limits.js';

const SOURCES_A_STEP = 500;

export interface ImportReport {
  format: string;
  notes: string[];
  entries: Planned[];
  /** How many claims the entries add or change. */
  claims: number;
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

/** Adds the sources of a file, all or none. */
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
    const entries = planImport(file, problems, {
      watched: (await tx.sources.list()).map(({ spec }) => spec),
      everUsed: new Set((await tx.sources.directory()).map(({ id }) => id)),
    });
    const done = !options.dryRun && (options.skipBad || entries.every(({ action }) => action !== 'bad'));
    const specs = done
      ? entries.flatMap((entry) => (entry.action === 'add' || entry.action === 'update' ? entry.spec : []))
      : [];
    for (const [step, some] of chunks(specs, SOURCES_A_STEP).entries()) {
      await putSources(context, tx, some.map(declaredIn), actor);
      options.onProgress?.(step * SOURCES_A_STEP + some.length, specs.length);
    }
    const rows = entries.flatMap((entry) =>
      entry.claim && entry.action !== 'bad' ? { ...entry, claim: entry.claim, source: entry.spec.id } : [],
    );
    const claims = rows.length > 0 ? planClaims(rows, await tx.claims.all()) : [];
    if (done) for (const some of chunks(claims, SOURCES_A_STEP)) await publishWithin(context, tx, some, actor);
    const onClaims =
      claims.length > 0 ? [`${counted(claims.length, 'claim')} ${done ? '' : 'would be '}added or updated.`] : [];
    return { format: file.format, notes: [...file.notes, ...onClaims], entries, claims: claims.length, done };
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
