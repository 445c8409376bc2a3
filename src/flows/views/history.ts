import { judged, type Load } from '../../core/load.js';
import type { ChainRecord } from '../../core/records.js';
import type { SourceEdit } from '../../core/source-edit.js';
import type { Reply, Revision, Source, Subject } from '../../core/stored.js';
import { type Streak, streaksOf } from '../../core/streaks.js';
import type { Instant } from '../../core/time.js';
import type { Context } from '../context.js';
import { sourceState } from '../state/source-state.js';

export type HistoryEvent = { at: Instant } & (
  | { kind: 'revision'; revision: Revision }
  /** A streak of like loads: `load` is the first. */
  | { kind: 'loads'; load: Load; count: number; lastAt: Instant }
  | { kind: 'record'; record: ChainRecord }
  | { kind: 'reply'; reply: Reply }
  | { kind: 'edit'; edit: SourceEdit }
);

/** All that happened to a source, oldest first. A removed source has one too. */
export async function historyOf(
  { store }: Context,
  id: string,
): Promise<{ source: Source; subjects: Subject[]; events: HistoryEvent[] }> {
  const { source, own, keys } = await sourceState(store, id, { evenRemoved: true });
  const loads = (await store.loads.ofSource(id)).map((load) => judged(load, own.review.wrongPages));
  const edits = await store.sources.edits(id);
  const pauses = edits.flatMap(({ action, at }) => (action === 'paused' ? at : []));
  const placed = [
    ...streaksOf(loads, pauses).map((streak) => ({ event: eventOf(streak), place: streak.first.afterRecord + 0.5 })),
    ...(await store.records.ofSource(id)).map((record) => ({
      event: { kind: 'record' as const, at: record.at, record },
      place: record.seq,
    })),
  ];
  const events: HistoryEvent[] = [
    ...(await store.sources.revisions(id)).map((revision) => ({
      kind: 'revision' as const,
      at: revision.at,
      revision,
    })),
    ...placed.sort((a, b) => a.place - b.place).map(({ event }) => event),
    ...(await store.replies.ofSource(id)).map((reply) => ({ kind: 'reply' as const, at: reply.at, reply })),
    ...edits.map((edit) => ({ kind: 'edit' as const, at: edit.at, edit })),
  ];
  return { source, subjects: [own, ...keys], events: events.sort((a, b) => a.at - b.at) };
}

function eventOf({ first, last, count }: Streak): HistoryEvent {
  return { kind: 'loads', at: first.at, load: first, count, lastAt: last.at };
}
