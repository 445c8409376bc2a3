import { indexById } from '../../core/lists.js';
import type { Source } from '../../core/stored.js';
import { spotsIn } from '../../diff/spots.js';
import type { Queries } from '../../store/store.js';
import {
  heldAgainst,
  holds,
  type Outdating,
  outdatingOf,
  type Spots,
  withoutSuccessors,
  withoutVariants,
} from '../../values/outdating.js';
import type { SourceState } from './source-state.js';

/** What these changes make outdated, given what their pages show now. Only those that move a figure. */
export async function outdatingById(
  queries: Queries,
  states: SourceState[],
  ids: string[],
): Promise<Map<string, Outdating>> {
  const changes = await queries.figureMoves.changes(ids);
  const bySubject = new Map(states.map((state) => [state.own.id, state]));
  const byId = new Map<string, Outdating>();
  for (const change of changes) {
    const { id, subject, status, moves } = change;
    if (!ids.includes(id) || moves.forward.length + moves.backward.length === 0) continue;
    const state = bySubject.get(subject);
    const { alternates = false, variants = [], observed } = state?.own.review ?? {};
    const others = changes.filter((other) => other.subject === subject && other !== change);
    const outdating = outdatingOf(change, variants.length > 0 ? others : others.map(withoutVariants));
    const held = status === 'ended' && state ? await afterUndo(queries, state, outdating) : outdating;
    // What the page still says is the concern of whichever change takes it away.
    if (status === 'ended' && held.moves.length === 0) continue;
    // Which of several accepted texts has come back, or whether the open change is on the page, no change's moves say.
    const showsOtherVariant = variants.length > 0 && observed?.version !== change.version;
    const isAmbiguous =
      status === 'accepted'
        ? alternates || showsOtherVariant
        : status !== 'ended' && !holds(change) && variants.length > 0;
    byId.set(id, { ...(isAmbiguous ? withoutSuccessors(held) : held), alternates: alternates && status === 'open' });
  }
  return byId;
}

async function afterUndo(queries: Queries, { source, own }: SourceState, outdating: Outdating): Promise<Outdating> {
  const present = await spotsOfVersion(queries, source, own.review.observed?.version ?? null);
  const voided = await spotsOfVersion(queries, source, outdating.change.version);
  return present && voided ? heldAgainst(present, voided, outdating) : withoutSuccessors(outdating);
}

/** Where the accepted texts of these sources state a figure, by source. */
export async function acceptedSpots(queries: Queries, ids: string[]): Promise<Map<string, Spots>> {
  const bySource = new Map<string, Spots>();
  if (ids.length === 0) return bySource;
  const sources = indexById(await queries.sources.byIds(ids));
  for (const { source: id, key, review } of await queries.subjects.liveOf(ids)) {
    const source = key === null && sources.get(id);
    const spots = source && (await spotsOfVersion(queries, source, review.reference));
    if (spots) bySource.set(id, spots);
  }
  return bySource;
}

async function spotsOfVersion(
  { archive }: Queries,
  { id, spec }: Source,
  fingerprint: string | null,
): Promise<Spots | null> {
  const [text, version] = [await archive.text(id, fingerprint), await archive.version(id, fingerprint)];
  return text === null ? null : spotsIn(text, version?.places, spec.language);
}
