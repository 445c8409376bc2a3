import type { SourceChanges } from '../../core/declared.js';
import { compactRule } from '../../core/rule.js';
import { pauseInWords } from '../../core/source-words.js';
import type { Source } from '../../core/stored.js';
import { partnerSettings } from '../../flows/partners.js';
import { addSource, editSource, holdSource, removeSource } from '../../flows/sources.js';
import { validateSource } from '../../flows/validate-source.js';
import { sourceById, watchedSources } from '../../flows/views/sources.js';
import type { RuleFlags } from '../rule-flags.js';
import { definedKeys, listFlag, numberFlag, ruleKeysFrom, textFlag } from '../rule-input.js';
import type { Session } from '../session.js';

const TEXT_FLAGS = ['url', 'name', 'partner', 'owner', 'channel', 'language', 'runbook', 'every', 'at'] as const;

export type SourceFlags = RuleFlags & { tag?: string[] } & Partial<
    Record<(typeof TEXT_FLAGS)[number] | 'approvals' | 'reviewDays' | 'freshDays' | 'checkDays', string>
  >;

export async function add(session: Session, id: string, url: string, flags: SourceFlags): Promise<void> {
  const input = { ...(await changesFrom(flags)), id, url };
  // Before the database is opened, or even made. With a partner, half of the rule may be in there.
  if (flags.partner === undefined) await validateSource(input);
  print(session, await session.withContext((context) => addSource(context, input, session.actor())), 'Added');
}

export async function edit(session: Session, id: string, flags: SourceFlags): Promise<void> {
  const changes = await changesFrom(flags);
  print(session, await session.withContext((context) => editSource(context, id, changes, session.actor())), 'Saved');
}

export function pause(session: Session, id: string): Promise<void> {
  return setPaused(session, id, true);
}

export function resume(session: Session, id: string): Promise<void> {
  return setPaused(session, id, false);
}

export async function remove(session: Session, id: string): Promise<void> {
  await session.withContext((context) => removeSource(context, id, session.actor()));
  session.output.row({ source: id, removed: true }, `Removed ${id}. Its evidence is kept.`);
}

export async function hold(session: Session, id: string, { release = false }: { release?: boolean }): Promise<void> {
  await session.withContext((context) => holdSource(context, id, !release));
  session.output.row(
    { source: id, held: !release },
    release ? `Released ${id}.` : `${id} is on hold: none of its copies will be evicted.`,
  );
}

export async function list(session: Session): Promise<void> {
  const sources = await session.withContext(watchedSources);
  for (const source of sources) {
    const { id, url, name, paused, rule } = source.spec;
    const keys = Object.keys(compactRule(rule)).length > 0 ? JSON.stringify(compactRule(rule)) : undefined;
    session.output.row(
      rowOf(source),
      [id, url, name, keys, paused && '(paused)', source.held && '(on hold)'].filter(Boolean).join('  '),
    );
  }
  if (sources.length === 0) session.output.note('No sources yet. Add one with: smallprint source add ID URL');
}

export async function exportAll(session: Session, { format }: { format: 'yaml' | 'csv' }): Promise<void> {
  const { output } = session;
  const [watched, all] = await session.withContext((context) =>
    Promise.all([watchedSources(context), partnerSettings(context)]),
  );
  const { exported, inOrder, partnersAsWritten, writeExport } = await import('../../import/export.js');
  const partners = new Map(all.map((partner) => [partner.name, partner]));
  const sources = watched.map((source) => exported(source, partners.get(source.spec.partner ?? '')));
  if (output.json)
    for (const row of [...(all.length > 0 ? [partnersAsWritten(all)] : []), ...sources.map(inOrder)])
      output.row(row, '');
  else output.document(writeExport(sources, format, all));
}

async function setPaused(session: Session, id: string, paused: boolean): Promise<void> {
  await session.withContext(async (context) => {
    const before = await sourceById(context, id);
    const source = await editSource(context, id, { paused }, session.actor());
    session.output.row(rowOf(source), `${id} ${pauseInWords(before, source, paused)}`);
  });
}

export async function changesFrom(flags: SourceFlags): Promise<SourceChanges> {
  const given = {
    ...Object.fromEntries(TEXT_FLAGS.map((name) => [name, textFlag(flags[name])])),
    tags: listFlag(flags.tag),
    approvals: numberFlag(flags.approvals),
    reviewDays: numberFlag(flags.reviewDays),
    freshDays: numberFlag(flags.freshDays),
    checkDays: numberFlag(flags.checkDays),
  };
  return { ...definedKeys(given), rule: await ruleKeysFrom(flags) };
}

function print({ output }: Session, source: Source, done: string): void {
  output.row(rowOf(source), `${done} ${source.id}: ${source.spec.url}`);
}

function rowOf({ id, spec, held }: Source): object {
  return { source: id, name: spec.name ?? null, url: spec.url, paused: spec.paused, rule: spec.rule, held };
}
