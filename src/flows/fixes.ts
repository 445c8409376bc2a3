import { allowing, titleOf } from '../core/document-words.js';
import { documentKey, type FailedDocument, hasFailed } from '../core/documents.js';
import { distinct } from '../core/lists.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { NEEDS_BROWSER } from '../core/rendering.js';
import { type Source, warningsOf } from '../core/stored.js';
import { changesFor, type Fix, warningKey } from '../core/warning.js';
import type { Context } from './context.js';
import { editableSpec } from './source-draft.js';
import { editWithin } from './sources.js';
import { saveStates } from './state/save.js';
import { sourceState } from './state/source-state.js';

/** The edits that would get a source read again: a host to allow, a document to leave out. By a key for each. */
export function fixesFor(failed: FailedDocument[], refusedHost: string | undefined): Map<string, Fix> {
  const hosts = distinct([refusedHost, ...failed.map(({ failure }) => failure.host)]);
  return new Map([
    ...hosts.map((host): [string, Fix] => [host, allowing(host)]),
    ...failed.map((document): [string, Fix] => [
      documentKey(document),
      { label: `Stop following ${titleOf(document)}`, rule: { unfollow: [document.address] } },
    ]),
  ]);
}

/** For what its latest load ran into, less what somebody has done about it since. */
export function fixesOf({ spec, health: { latest }, response, needsBrowser }: Source): Map<string, Fix> {
  const { watch, allowFormat, follow, hosts = [], unfollow = [] } = spec.rule;
  const documents = follow && latest?.reason === 'part' ? (response?.documents ?? []) : [];
  const failed = documents.filter(hasFailed).filter(({ address }) => !unfollow.includes(address));
  const own = new URL(spec.url).hostname;
  const fixes = new Map([...fixesFor(failed, latest?.host)].filter(([key]) => key !== own && !hosts.includes(key)));
  const format = latest?.format;
  if (watch === 'auto' && format && format !== 'binary' && format !== allowFormat)
    fixes.set(`format:${format}`, { label: 'Read it as a new version', rule: { allowFormat: format } });
  if (needsBrowser && latest?.reason === 'wrong_page') fixes.set(NEEDS_BROWSER.code, NEEDS_BROWSER.fix);
  return fixes;
}

export function fixLoad(context: Context, id: string, key: string, actor: Actor): Promise<Source> {
  return applyFix(context, id, actor, (source) => fixesOf(source).get(key));
}

/** Edits the rule as the warning proposes. */
export function fixWarning(context: Context, id: string, key: string, actor: Actor): Promise<Source> {
  return applyFix(context, id, actor, (source) => warningsOf(source).find((one) => warningKey(one) === key)?.fix);
}

function applyFix(
  context: Context,
  id: string,
  actor: Actor,
  fixOf: (source: Source) => Fix | undefined,
): Promise<Source> {
  return context.store.write(async (tx) => {
    const { source } = await sourceState(tx, id);
    const fix = fixOf(source);
    if (!fix) throw new Refusal('not_possible', 'That is no longer needed, so nothing was changed.');
    return editWithin(context, tx, id, { rule: changesFor(fix, editableSpec(source).rule) }, actor);
  });
}

/** They stay dismissed for as long as the source keeps its address. */
export async function dismissWarnings({ store, clock }: Context, id: string, keys: string[]): Promise<void> {
  if (keys.length === 0) return;
  await store.write(async (tx) => {
    const state = await sourceState(tx, id);
    state.update({ dismissedWarnings: distinct([...(state.source.dismissedWarnings ?? []), ...keys]) });
    await saveStates(tx, [state], clock.now());
  });
}
