import {
  compareEdits,
  declaredBy,
  keysOf,
  NOTHING_DECLARED,
  onlyKeys,
  type Snapshot,
  snapshotOf,
  type SourceChanges,
  withChanges,
} from '../core/declared.js';
import { distinct, groupBy } from '../core/lists.js';
import { asSpec, checkPartnerSettings, type Partner, resolveSource } from '../core/partner.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { typedText } from '../core/source.js';
import type { Source } from '../core/stored.js';
import { validate } from '../core/validate.js';
import { clip } from '../core/words.js';
import type { Queries } from '../store/store.js';
import type { Context } from './context.js';
import { conflictInWords } from './source-draft.js';
import { putSources } from './sources.js';
import { isOperatorsCount } from './state/approvals-guard.js';
import { tasks } from './tasks.js';

/** A partner with the sources that are watched of it. */
export interface PartnerView extends Partner {
  sources: Source[];
}

export interface PartnerEdit {
  before: PartnerView;
  after: PartnerView;
}

export async function partnerSettings({ store }: Context): Promise<Partner[]> {
  return (await store.partners.list()).filter(({ declared }) => Object.keys(keysOf(declared)).length > 0);
}

/** Those that have settings, and those that a source names. */
export async function listPartners({ store }: Context): Promise<PartnerView[]> {
  const settings = new Map((await store.partners.list()).map(({ name, declared }) => [name, declared]));
  const sources = groupBy(await store.partners.sources(), ({ spec }) => spec.partner);
  return distinct([...settings.keys(), ...sources.keys()])
    .sort((a, b) => a.localeCompare(b, 'en'))
    .map((name) => ({ name, declared: settings.get(name) ?? NOTHING_DECLARED, sources: sources.get(name) ?? [] }));
}

/** The known spelling of a name. Upper and lower case count only where they tell two partners apart. */
export async function partnerSpelling({ store }: { store: Queries }, typed: string): Promise<string> {
  const alike = (await store.partners.names()).filter((known) => known.toLowerCase() === typed.toLowerCase());
  return alike.includes(typed) ? typed : (alike[0] ?? typed);
}

/** It is blank if nothing is known of it. */
export async function partnerNamed(queries: Queries, typed: string): Promise<PartnerView> {
  const name = await partnerSpelling({ store: queries }, validate(typedText(500), typed));
  const { declared = NOTHING_DECLARED } = (await queries.partners.byName(name)) ?? {};
  return { name, declared, sources: await queries.partners.sources(name) };
}

export async function knownPartner({ store }: Context, typed: string): Promise<PartnerView> {
  const partner = await partnerNamed(store, typed);
  if (partner.sources.length > 0 || (await store.partners.byName(partner.name))) return partner;
  throw new Refusal('unknown', `There is no partner "${clip(partner.name, 100)}".`, 'partner');
}

/** Changes what the partner's sources inherit. `seen` is as for an edit of a source. */
export function setPartner(
  context: Context,
  name: string,
  changes: SourceChanges,
  actor: Actor,
  seen?: Snapshot,
): Promise<PartnerEdit> {
  return context.store.write(async (tx) => {
    const before = await partnerNamed(tx, name);
    const declared = withChanges(before.declared, seen ? ownChanges(before, changes, seen) : changes);
    await putPartner(context, tx, { name: before.name, declared }, actor, {
      mayLower: isOperatorsCount(actor, changes),
    });
    const after = await partnerNamed(tx, before.name);
    return { before, after };
  });
}

/** Makes the partner what it declares, and its sources with it. Those that are `restated` are left to the caller. */
export async function putPartner(
  context: Context,
  tx: Queries,
  given: Partner,
  actor: Actor,
  { mayLower = false, restated = new Set<string>() } = {},
): Promise<void> {
  const partner = { name: given.name, declared: checkPartnerSettings(given.declared) };
  const all = await tx.partners.sources(partner.name);
  const sources = all.filter(({ id }) => !restated.has(id));
  if (all.length + restated.size === 0) await tasks.checkRule(asSpec(partner.declared).rule);
  for (const source of sources) await checkWith(partner, source);
  await tx.partners.save(partner);
  await putSources(context, tx, sources.map(declaredBy), actor, { partner: partner.name, mayLower });
}

async function checkWith(partner: Partner, source: Source): Promise<void> {
  try {
    await tasks.checkRule(resolveSource(declaredBy(source), partner).spec.rule);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.code, `${error.message} (for the source ${source.id})`, error.field);
  }
}

function ownChanges({ declared }: Partner, changes: SourceChanges, seen: Snapshot): SourceChanges {
  const snapshots = { seen, mine: snapshotOf(withChanges(declared, changes)), theirs: snapshotOf(declared) };
  const { changed, conflicts } = compareEdits(Object.keys(keysOf(changes)), snapshots);
  if (conflicts.length === 0) return onlyKeys(changes, (key) => changed.includes(key));
  const told = conflictInWords(conflicts.map((key) => ({ key, value: keysOf(declared)[key] })));
  throw new Refusal('not_possible', `${told} Please open it again.`, conflicts[0]);
}
