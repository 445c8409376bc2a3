import { declaredBy } from './declared.js';
import { canonicalJson } from './fingerprint.js';
import { type Actor } from './records.js';
import { approvalsOf } from './review/approval.js';
import { type SourceSpec } from './source.js';
import type { Source } from './stored.js';
import type { Instant } from './time.js';

export interface SettingChange {
  key: string;
  /** Null where it was, or is, not set. */
  from: unknown;
  to: unknown;
  /** Nobody set it: it came with another partner. */
  inherited?: true;
}

/** What somebody did to a source, other than to its address, language and rule, whose changes are revisions. */
export interface SourceEdit {
  source: string;
  at: Instant;
  actor: Actor;
  action:
    | 'edited'
    | 'paused'
    | 'resumed'
    | 'removed'
    | 'restored'
    | 'lowering_asked'
    | 'lowering_refused'
    | 'own_pause_lifted';
  /** Of a pause, a resume or a refusal: the change of partner that brought it about, if one did. */
  changes: SettingChange[];
  /** The partner, if it was an edit of that. */
  partner: string | null;
}

const TOLD_OTHERWISE = ['url', 'language', 'rule', 'paused'];

export function editsOf(before: Source, after: Source): Pick<SourceEdit, 'action' | 'changes'>[] {
  const changes = before.revision === 0 ? [] : changesBetween(before, after);
  // It outlasts the partner's pause, so the history must name it.
  const pausedItself = declaredBy(before).paused !== true && declaredBy(after).paused === true;
  const liftedItself = before.revision > 0 && declaredBy(before).paused === true && declaredBy(after).paused !== true;
  const actions = [
    before.removedAt !== null && 'restored',
    changes.length > 0 && 'edited',
    (before.spec.paused !== after.spec.paused || pausedItself) && (after.spec.paused ? 'paused' : 'resumed'),
    liftedItself && after.spec.paused && 'own_pause_lifted',
    before.lowering === null && after.lowering !== null && 'lowering_asked',
    before.lowering !== null && after.lowering === null && approvalsOf(after.spec) === 2 && 'lowering_refused',
  ] as const;
  const move = pausedItself || liftedItself ? [] : changes.filter(({ key }) => key === 'partner');
  const changesOf: Partial<Record<SourceEdit['action'], SettingChange[]>> = {
    edited: changes,
    paused: move,
    resumed: move,
    lowering_refused: move,
  };
  return actions.flatMap((action) => (action ? { action, changes: changesOf[action] ?? [] } : []));
}

function changesBetween(before: Source, after: Source): SettingChange[] {
  const settingsOf = (spec: SourceSpec): Record<string, unknown> => ({ ...spec, approvals: approvalsOf(spec) });
  const [old, fresh] = [settingsOf(before.spec), settingsOf(after.spec)];
  const isInherited = (key: string): boolean =>
    old.partner !== fresh.partner && !(key in declaredBy(before) || key in declaredBy(after));
  return Object.keys({ ...old, ...fresh })
    .filter((key) => !TOLD_OTHERWISE.includes(key))
    .sort()
    .map((key): SettingChange => ({
      key,
      from: old[key] ?? null,
      to: fresh[key] ?? null,
      ...(isInherited(key) && { inherited: true }),
    }))
    .filter(({ from, to }) => canonicalJson(from) !== canonicalJson(to));
}
