import { judged, type Load } from '../core/load.js';
import type { ChainRecord } from '../core/records.js';
import type { Reply, Revision, Source } from '../core/stored.js';
import type { Instant } from '../core/time.js';
import type { Context } from './context.js';
import { openDossier } from './dossier/dossier.js';

export type HistoryEvent = { at: Instant } & (
  | { kind: 'revision'; revision: Revision }
  /** A streak of like loads: `load` is the first. */
  | { kind: 'loads'; load: Load; count: number; lastAt: Instant }
  | { kind: 'record'; record: ChainRecord }
  | { kind: 'reply'; reply: Reply }
);

/** All that happened to a source, oldest first. A removed source has one too. */
export async function historyOf({ store }: Context, id: string): Promise<{ source: Source; events: HistoryEvent[] }> {
  const { source, own } = await openDossier(store, id, { evenRemoved: true });
  const loads = (await store.loads.ofSource(id)).map((load) => judged(load, own.review.wrongPages));
  const placed = [
    ...streaksOf(loads).map((event) => ({ event, place: event.load.afterRecord + 0.5 })),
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
  ];
  return { source, events: events.sort((a, b) => a.at - b.at) };
}

/** Whether two loads in a row say the same thing. */
export function areAlike(a: Load, b: Load): boolean {
  const facets = ['outcome', 'reason', 'version', 'revision', 'reader', 'afterRecord'] as const;
  return facets.every((facet) => a[facet] === b[facet]) && (a.reason !== 'status' || a.status === b.status);
}

function streaksOf(loads: Load[]): (HistoryEvent & { kind: 'loads' })[] {
  const streaks: (HistoryEvent & { kind: 'loads' })[] = [];
  for (const load of loads) {
    const last = streaks.at(-1);
    if (last && areAlike(last.load, load)) Object.assign(last, { count: last.count + load.count, lastAt: load.at });
    else streaks.push({ kind: 'loads', at: load.at, load, count: load.count, lastAt: load.at });
  }
  return streaks;
}
