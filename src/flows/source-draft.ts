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
import { distinct } from '../core/lists.js';
import { editable, inherited, type ResolvedSource, resolveSource } from '../core/partner.js';
import { Refusal } from '../core/refusal.js';
import type { SourceSpec } from '../core/source.js';
import { settingInWords, valueInWords } from '../core/source-words.js';
import type { Source } from '../core/stored.js';
import type { Queries } from '../store/store.js';
import type { Context } from './context.js';
import { tasks } from './tasks.js';

/** A key that somebody else has changed meanwhile, and what they made of it. */
export interface Conflict {
  key: string;
  value: unknown;
}

/** A source as it would be after some changes. Nothing is stored yet. */
export interface SourceDraft extends ResolvedSource {
  /** The keys that the changes are about. */
  changed: string[];
  conflicts: Conflict[];
}

export function draftSource(
  { store }: Context,
  source: Source | undefined,
  changes: SourceChanges,
  seen?: Snapshot,
): Promise<SourceDraft> {
  return draftOf(store, source, changes, seen);
}

/** `seen` is the source as the person was shown it. What they send back unchanged is no part of their edit. */
export async function draftOf(
  queries: Queries,
  source: Source | undefined,
  changes: SourceChanges,
  seen?: Snapshot,
): Promise<SourceDraft> {
  const check = async (some: SourceChanges): Promise<ResolvedSource> => {
    const input = withChanges(source ? declaredBy(source) : NOTHING_DECLARED, some);
    const checked = resolveSource(input, await queries.partners.byName(partnerNamedIn(input)));
    await tasks.checkRule(checked.spec.rule);
    return checked;
  };
  const whole = await check(changes);
  const keys = Object.keys(keysOf(changes));
  if (!source || !seen) return { ...whole, changed: keys, conflicts: [] };

  const current = editableSpec(source);
  const [mine, theirs] = [snapshotOf(editableSpec(whole)), snapshotOf(current)];
  if (!('partner' in changes))
    await refuseOverridden(
      queries,
      whole,
      keys.filter((key) => mine[key] === theirs[key]),
    );
  const { changed, conflicts } = compareEdits(keys, { seen, mine, theirs });
  return {
    ...(await check(onlyKeys(changes, (key) => changed.includes(key)))),
    changed,
    conflicts: conflicts.map((key) => ({ key, value: keysOf(current)[key] })),
  };
}

/** Joins each source with its partner. */
export async function resolveAll(queries: Queries, inputs: SourceChanges[]): Promise<ResolvedSource[]> {
  const partners = await queries.partners.byNames(distinct(inputs.map(partnerNamedIn)));
  return inputs.map((input) => resolveSource(input, partners.get(partnerNamedIn(input) ?? '')));
}

/** While a lowering waits, an editor works on the number of approvals that was asked for. */
export function editableSpec(
  source: Pick<Source, 'spec' | 'declared'> & Partial<Pick<Source, 'lowering'>>,
): SourceSpec {
  return editable(source.lowering ? { ...source.spec, approvals: 1 } : source.spec, declaredBy(source));
}

export function conflictInWords(conflicts: Conflict[]): string {
  const told = conflicts.map(({ key, value }) => `the ${settingInWords(key)} to ${valueInWords(value, 100)}`);
  return `Nothing was saved: somebody else has meanwhile changed ${told.join(', and ')}.`;
}

function partnerNamedIn({ partner }: SourceChanges): string | undefined {
  return typeof partner === 'string' ? partner.trim() : undefined;
}

/** The source would go on inheriting one of these keys, although the edit was said to be saved. */
async function refuseOverridden(
  queries: Queries,
  { spec, declared }: ResolvedSource,
  unmoved: string[],
): Promise<void> {
  const partner = await queries.partners.byName(spec.partner);
  const key = Object.keys(keysOf(inherited(declared, partner))).find((each) => unmoved.includes(each));
  if (partner && key !== undefined)
    throw new Refusal(
      'invalid',
      `${key}: comes from the partner ${partner.name}. One source cannot do without it, so change it there.`,
      key,
    );
}
