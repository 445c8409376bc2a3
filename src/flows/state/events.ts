import { candidateEvents, type NewEvent } from '../../core/events.js';
import type { Instant } from '../../core/time.js';
import type { Queries } from '../../store/store.js';
import type { SourceState } from './source-state.js';

/** What other systems must hear of these sources. It compares with the stored candidates, so it comes before their save. */
export async function appendSourceEvents(tx: Queries, states: SourceState[], now: Instant): Promise<void> {
  const stored = await tx.candidates.byIds(states.flatMap(({ touched }) => [...touched.keys()]));
  const statusOf = new Map(stored.map(({ id, status }) => [id, status]));

  const eventsOf = (state: SourceState): NewEvent[] => {
    // The one that is superseded closes before its successor opens.
    const touched = [...state.touched.values()].sort(
      (a, b) => Number(a.status === 'open') - Number(b.status === 'open'),
    );
    return touched.flatMap((candidate) => {
      const about = { source: state.source.id, key: state.changedSubjects.get(candidate.subject)?.key ?? null };
      return candidateEvents(candidate, statusOf.get(candidate.id), about, now);
    });
  };
  await tx.events.append(
    states.flatMap((state) => [...healthEvents(state, now), ...removalEvents(state, now), ...eventsOf(state)]),
  );
}

/** A removed source's candidates await nobody, until it is added again. */
function removalEvents({ before, source, own, keys }: SourceState, at: Instant): NewEvent[] {
  const isRemoved = source.removedAt !== null;
  if (isRemoved === (before.removedAt !== null)) return [];
  const [was, status] = isRemoved ? (['open', 'ended'] as const) : (['ended', 'open'] as const);
  return [own, ...keys].flatMap(({ key, review: { open } }) =>
    open ? candidateEvents({ ...open, status }, was, { source: source.id, key }, at) : [],
  );
}

function healthEvents({ before, source: { id: source, health } }: SourceState, at: Instant): NewEvent[] {
  const { failures } = before.health;
  if (failures > 0) return health.failures === 0 ? [{ at, type: 'source.recovered', data: { source, failures } }] : [];
  if (health.failures === 0 || !health.latest) return [];
  const { outcome, reason, message } = health.latest;
  return [{ at, type: 'source.failing', data: { source, outcome, reason, message } }];
}
