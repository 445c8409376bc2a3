import { canonicalJson, fingerprint } from './fingerprint.js';
import { compactRule } from './rule.js';
import { sourceSchema, type SourceSpec } from './source.js';

/** The keys to change, and under `rule` those of the rule. Null takes a key back to its default. */
export type SourceChanges = Record<string, unknown> & { rule?: Record<string, unknown> };

/** The keys that a source or a partner sets itself, as against those that it inherits or leaves at their default. */
export type Declared = Record<string, unknown> & { rule: Record<string, unknown> };

export const NOTHING_DECLARED: Declared = { rule: {} };

const DEFAULTS: Record<string, unknown> = {
  ...sourceSchema.parse({ id: 'any', url: 'https://any.invalid' }),
  id: null,
  url: null,
};

/** For a spec that does not say what was declared, as in data of 0.1.0: all but its defaults, and always its kind. */
export function declaredIn({ rule, ...settings }: SourceSpec): Declared {
  const own = Object.entries(settings).filter(([key, value]) => canonicalJson(value) !== canonicalJson(DEFAULTS[key]));
  return { ...Object.fromEntries(own), rule: { ...compactRule(rule), watch: rule.watch } };
}

export function declaredBy(source: { spec: SourceSpec; declared: Declared | null }): Declared {
  return source.declared ?? declaredIn(source.spec);
}

export function withChanges(base: Declared, changes: SourceChanges): Declared {
  const merged = { ...base, ...changes, rule: { ...base.rule, ...changes.rule } };
  return { rule: {}, ...onlyKeys(merged, (key, value) => isSet(value) && !(key === 'paused' && value === false)) };
}

function isSet(value: unknown): boolean {
  return value !== null && value !== undefined && !(Array.isArray(value) && value.length === 0);
}

/** The keys of a source and of its rule, side by side. No name is in both. */
export function keysOf({ rule, ...settings }: SourceChanges): Record<string, unknown> {
  return { ...settings, ...rule };
}

export function onlyKeys(
  { rule = {}, ...settings }: SourceChanges,
  keep: (key: string, value: unknown) => boolean,
): SourceChanges {
  const kept = (keys: object): Record<string, unknown> =>
    Object.fromEntries(Object.entries(keys).filter(([key, value]) => keep(key, value)));
  return { ...kept(settings), rule: kept(rule) };
}

/** A short hash of each value, by which a dialog remembers what it showed. */
export type Snapshot = Record<string, string>;

export function snapshotOf(settings: SourceChanges): Snapshot {
  const set = Object.entries(keysOf(settings)).filter(([, value]) => isSet(value));
  return Object.fromEntries(set.map(([key, value]) => [key, fingerprint(canonicalJson(value)).slice(0, 8)]));
}

/**
 * Of the keys that somebody submits, those that they `changed` since they saw them. A `conflict` is one of those that
 * somebody else has meanwhile changed to something else.
 */
export function compareEdits(
  keys: string[],
  { seen, mine, theirs }: Record<'seen' | 'mine' | 'theirs', Snapshot>,
): { changed: string[]; conflicts: string[] } {
  const changed = keys.filter((key) => mine[key] !== seen[key]);
  return { changed, conflicts: changed.filter((key) => theirs[key] !== seen[key] && theirs[key] !== mine[key]) };
}
