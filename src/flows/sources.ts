import { isDeepStrictEqual } from 'node:util';
import { deputyOf } from '../core/absence.js';
import type { Snapshot, SourceChanges } from '../core/declared.js';
import { NEVER_LOADED } from '../core/health.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { isLoaded, nextDue } from '../core/schedule.js';
import { isIndex, type SourceSpec } from '../core/source.js';
import { editsOf, type SourceEdit } from '../core/source-edit.js';
import { NO_PROGRESS } from '../core/standing.js';
import type { Revision, Source } from '../core/stored.js';
import type { Instant } from '../core/time.js';
import { someOf } from '../core/words.js';
import type { Queries } from '../store/store.js';
import type { Context } from './context.js';
import { conflictInWords, draftOf, resolveAll } from './source-draft.js';
import { ApprovalsGuard, isOperatorsCount, refuseHidingAChange } from './state/approvals-guard.js';
import { noteNewAddress } from './state/health.js';
import { saveStates } from './state/save.js';
import { sourceState, SourceState, statesOf } from './state/source-state.js';

export function addSource(context: Context, input: SourceChanges, actor: Actor): Promise<Source> {
  return context.store.write((tx) => addWithin(context, tx, input, actor));
}

export async function addWithin(context: Context, tx: Queries, input: SourceChanges, actor: Actor): Promise<Source> {
  const { spec, declared } = await draftOf(tx, undefined, input);
  const taken = await tx.sources.byId(spec.id);
  if (taken?.removedAt === null)
    throw new Refusal('taken', `The id "${spec.id}" is taken, by ${taken.spec.url}.`, 'id');
  await putSources(context, tx, [declared], actor);
  return (await sourceState(tx, spec.id)).source;
}

/** With `seen`, only what differs from that is saved, and the edit is refused if it would undo somebody else's. */
export function editSource(
  context: Context,
  id: string,
  changes: SourceChanges,
  actor: Actor,
  seen?: Snapshot,
): Promise<Source> {
  return context.store.write((tx) => editWithin(context, tx, id, changes, actor, seen));
}

export async function editWithin(
  context: Context,
  tx: Queries,
  id: string,
  changes: SourceChanges,
  actor: Actor,
  seen?: Snapshot,
): Promise<Source> {
  const { source } = await sourceState(tx, id);
  const { declared, conflicts } = await draftOf(tx, source, { ...changes, id }, seen);
  if (conflicts.length > 0) throw new Refusal('not_possible', conflictInWords(conflicts), conflicts[0]?.key);
  await putSources(context, tx, [declared], actor, { mayLower: isOperatorsCount(actor, changes) });
  return (await sourceState(tx, id)).source;
}

export async function refuseInUse({ store }: { store: Queries }, id: string): Promise<void> {
  const claims = (await store.claims.restingOn([id])).map(({ id: claim, name }) =>
    name === null ? claim : `${name} (${claim})`,
  );
  if (claims.length > 0)
    throw new Refusal(
      'not_possible',
      `These claims rest on the source, so change or remove them first: ${someOf(claims, 10)}.`,
    );
}

/** Stops the watch and keeps the evidence. Adding the id again carries its history on. */
export async function removeSource({ store, clock }: Context, id: string, actor: Actor): Promise<void> {
  await store.write(async (tx) => {
    const state = await sourceState(tx, id);
    await refuseInUse({ store: tx }, id);
    state.update({ removedAt: clock.now(), dueAt: null, leaseRun: null, leaseUntil: null });

    await saveStates(tx, [state], clock.now());
    await tx.sources.addEdits([{ source: id, at: clock.now(), actor, action: 'removed', changes: [], partner: null }]);
  });
}

export async function holdSource({ store }: Context, id: string, held: boolean): Promise<void> {
  await store.write(async (tx) => {
    const { source } = await sourceState(tx, id, { evenRemoved: true });
    await tx.sources.save([{ ...source, held }]);
  });
}

/** Makes each source what it declares, whether it is new, known or removed. Its rule has been checked. */
export async function putSources(
  context: Context,
  tx: Queries,
  inputs: SourceChanges[],
  actor: Actor,
  { partner = null, mayLower = false }: { partner?: string | null; mayLower?: boolean } = {},
): Promise<void> {
  const now = context.clock.now();
  const sources = await resolveAll(tx, inputs);
  const known = await statesOf(tx, await tx.sources.byIds(sources.map(({ spec }) => spec.id)));
  const byId = new Map(known.map((state) => [state.source.id, state]));
  const states: SourceState[] = [];
  const revisions: Revision[] = [];
  const edits: SourceEdit[] = [];
  const guard = new ApprovalsGuard(tx, actor, { partner, mayLower });
  const absences = await tx.absences.list();

  for (const { spec: wanted, declared } of sources) {
    const state = byId.get(wanted.id) ?? newState(wanted, now);
    const before = state.source;
    const { spec, lowering } = await guard.check(before, { spec: wanted, declared });
    if (isIndex(spec) && state.own.review.open?.reference) {
      throw new Refusal(
        'not_possible',
        `A change of "${spec.id}" awaits review. Decide on it before you make the source an index.`,
        'watch',
      );
    }
    const revised = before.revision === 0 || before.removedAt !== null || !readsAlike(before.spec, spec);
    if (!readsAlike(before.spec, spec)) refuseHidingAChange(before, state.own.review, actor);
    const revision = before.revision + (revised ? 1 : 0);
    const dueAt = revised && isLoaded(spec) ? now : dueAfterEdit(context, before, spec);
    state.update({
      spec,
      declared,
      lowering,
      deputy: deputyOf(spec.owner, absences),
      dismissedWarnings: before.spec.url === spec.url ? before.dismissedWarnings : null,
      needsBrowser: before.needsBrowser && before.spec.url === spec.url && !spec.rule.render,
      revision,
      host: new URL(spec.url).hostname,
      removedAt: null,
      dueAt,
      scheduledAt: now,
      // Its notices ended with its removal.
      ...(before.removedAt !== null && before.progress.accepted && { lapseNoticed: false, warnedOf: null }),
    });
    if (revised) {
      revisions.push({
        source: spec.id,
        revision,
        at: now,
        actor,
        url: spec.url,
        language: spec.language ?? null,
        rule: spec.rule,
        partner,
      });
      // If the repair does not work, that deserves a new card.
      state.update({
        health: { ...before.health, lookedGone: false, ...(before.removedAt !== null && { unannounced: true }) },
      });
      if (before.spec.url !== spec.url) noteNewAddress(state);
      if (isIndex(before.spec)) for (const key of await tx.subjects.keysOf(spec.id)) state.include(key);
    }
    if (before.spec.channel !== spec.channel)
      await tx.outbox.reroute(spec.id, before.spec.channel ?? null, spec.channel ?? null, now);

    states.push(state);
    const own = editsOf(before, state.source).filter(
      ({ action }) => action !== 'lowering_asked' || guard.isOwn(lowering),
    );
    for (const edit of own) edits.push({ ...edit, source: spec.id, at: now, actor, partner });
  }
  await saveStates(tx, states, now);
  await tx.sources.addRevisions(revisions);
  await tx.sources.addEdits(edits);
  await guard.askForSecondPerson(now);
}

function readsAlike(a: SourceSpec, b: SourceSpec): boolean {
  return a.url === b.url && a.language === b.language && isDeepStrictEqual(a.rule, b.rule);
}

function dueAfterEdit({ clock, calendar }: Context, before: Source, spec: SourceSpec): Instant | null {
  if (!isLoaded(spec)) return null;
  const { latest, failures } = before.health;
  if (before.dueAt === null || latest === null || before.response?.revision !== before.revision)
    return before.dueAt ?? clock.now();
  const rescheduled = spec.every !== before.spec.every || spec.at !== before.spec.at;
  return rescheduled && failures === 0 ? nextDue(spec, latest.at, calendar) : before.dueAt;
}

function newState(spec: SourceSpec, now: Instant): SourceState {
  const source: Source = {
    id: spec.id,
    spec,
    declared: null,
    lowering: null,
    deputy: null,
    revision: 0,
    host: '',
    createdAt: now,
    removedAt: null,
    held: false,
    dueAt: null,
    scheduledAt: now,
    leaseRun: null,
    leaseUntil: null,
    health: NEVER_LOADED,
    response: null,
    dismissedWarnings: null,
    needsBrowser: false,
    progress: NO_PROGRESS,
    lastCheck: null,
    divergences: [],
    lapsesAt: now,
    warnedOf: null,
    // It starts out lapsed, which is no news.
    lapseNoticed: true,
  };
  const state = new SourceState(source, []);
  state.addSubject(null, null, now);
  return state;
}
