import { resolve } from 'node:path';
import { NOTHING_DECLARED } from '../core/declared.js';
import { chunks } from '../core/lists.js';
import type { Partner } from '../core/partner.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import type { Rule } from '../core/rule.js';
import { counted } from '../core/words.js';
import { planClaims } from '../import/claims.js';
import { overwrites, planImport, type Planned, resolveEntry, withKindsKept } from '../import/plan.js';
import type { ImportEntry } from '../import/types.js';
import { publishWithin } from './claims.js';
import type { Context } from './context.js';
import { putPartner } from './partners.js';
import { putSources } from './sources.js';
import { orElse } from './within-limits.js';

const SOURCES_A_STEP = 500;

export interface ImportReport {
  format: string;
  notes: string[];
  entries: Planned[];
  /** How many claims the entries add or change. */
  claims: number;
  /** How many partners' settings it changes. */
  partners: number;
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
  const read = await orElse(context.workers.run('readImport', upload.content, upload.name), (limit) => {
    throw new Refusal('rejected_file', `Reading ${upload.name} ${limit.message}. Split it into smaller files.`);
  });
  const file = withKindsKept(read, await context.store.sources.list());
  for (const rule of [
    ...file.entries.map(({ source }) => source.rule),
    ...file.partners.map(({ declared }) => declared.rule),
  ]) {
    const reviewed = rule.reviewed as Rule['reviewed'];
    if (reviewed) reviewed.csv = resolve(options.folder ?? '', reviewed.csv);
  }
  const stored = new Map((await context.store.partners.list()).map((partner) => [partner.name, partner]));
  const partners = new Map([...stored, ...file.partners.map((partner) => [partner.name, partner] as const)]);
  const restated = restatedPartners(file.partners, stored, options);
  const problems = await ruleProblems(context, file.entries, partners, options);

  return context.store.write(async (tx) => {
    const entries = planImport(file, problems, {
      watched: await tx.sources.list(),
      partners,
      everUsed: new Set((await tx.sources.directory()).map(({ id }) => id)),
    });
    const done = !options.dryRun && (options.skipBad || entries.every(({ action }) => action !== 'bad'));
    const inputs = done
      ? entries.flatMap((entry) => (entry.action === 'add' || entry.action === 'update' ? entry.declared : []))
      : [];
    const ids = new Set(inputs.map(({ id }) => String(id)));
    if (done) for (const { partner } of restated) await putPartner(context, tx, partner, actor, { restated: ids });
    for (const [step, some] of chunks(inputs, SOURCES_A_STEP).entries()) {
      await putSources(context, tx, some, actor);
      options.onProgress?.(step * SOURCES_A_STEP + some.length, inputs.length);
    }
    const rows = entries.flatMap((entry) =>
      entry.claim && entry.action !== 'bad' ? { ...entry, claim: entry.claim, source: entry.spec.id } : [],
    );
    const claims = rows.length > 0 ? planClaims(rows, await tx.claims.all()) : [];
    if (done) for (const some of chunks(claims, SOURCES_A_STEP)) await publishWithin(context, tx, some, actor);
    const onClaims =
      claims.length > 0 ? [`${counted(claims.length, 'claim')} ${done ? '' : 'would be '}added or updated.`] : [];
    const onPartners = restated.map(
      ({ partner, changes }) => `The partner ${partner.name} ${done ? 'is' : 'would be'} set. ${changes.join('. ')}`,
    );
    const notes = [...onPartners, ...file.notes, ...onClaims];
    return { format: file.format, notes, entries, claims: claims.length, partners: restated.length, done };
  });
}

/** Those of the file's partners that differ from the stored ones, and how. */
function restatedPartners(
  partners: Partner[],
  stored: Map<string, Partner>,
  options: ImportOptions,
): { partner: Partner; changes: string[] }[] {
  return partners.flatMap((partner) => {
    const changes = overwrites(stored.get(partner.name)?.declared ?? NOTHING_DECLARED, partner.declared);
    if (changes.length === 0) return [];
    refuseServerFile(partner.declared.rule, options);
    return { partner, changes };
  });
}

async function ruleProblems(
  { workers }: Context,
  entries: ImportEntry[],
  partners: Map<string, Partner>,
  options: ImportOptions,
): Promise<Map<ImportEntry, string>> {
  const problems = new Map<ImportEntry, string>();
  const checked = new Map<string, Promise<unknown>>();
  for (const entry of entries) {
    try {
      refuseServerFile(entry.source.rule, options);
      const { rule } = resolveEntry(entry, partners.get(entry.source.partner ?? '')).spec;
      const key = JSON.stringify(rule);
      if (!checked.has(key)) checked.set(key, workers.run('checkRule', rule));
      await checked.get(key);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.set(entry, error.message);
    }
  }
  return problems;
}

function refuseServerFile({ reviewed }: { reviewed?: unknown }, { folder }: ImportOptions): void {
  if (reviewed !== undefined && folder === null)
    throw new Refusal('invalid', 'reviewed: names a file on the server, which only the command line may do');
}
