import { isSettled } from '../../core/deadlines.js';
import { firstLapse } from '../../core/standing.js';
import type { Instant } from '../../core/time.js';
import type { Queries } from '../../store/store.js';
import { CardPlacer } from './card-placer.js';
import { reportDivergences } from './divergences.js';
import { outdateMessages } from './outdate-messages.js';
import type { SourceState } from './source-state.js';

/** Writes what happened, and in the same transaction every message that it causes. */
export async function saveStates(tx: Queries, states: SourceState[], now: Instant): Promise<void> {
  await reportDivergences(
    tx,
    states.filter(({ fieldsMoved }) => fieldsMoved),
  );
  for (const state of states) {
    state.update({ progress: state.progress });
    const lapsesAt = firstLapse(state.source).at;
    const { lapseNoticed, warnedOf } = state.source;
    state.update({
      lapsesAt,
      lapseNoticed: lapseNoticed && lapsesAt <= now,
      warnedOf: warnedOf !== null && isSettled({ lapsesAt: warnedOf }, state.source) ? null : warnedOf,
    });
    if (state.before.revision !== state.source.revision) state.outdatePins();
  }

  await tx.sources.save(states.map(({ source }) => source));
  await tx.subjects.save(states.flatMap(({ changedSubjects }) => [...changedSubjects.values()]));
  await new CardPlacer(tx, now).place(states);
  await tx.notices.add(
    states.flatMap(({ source, news }) => news.map((told) => ({ at: now, source: source.id, news: told }))),
  );

  await outdateMessages(tx, states, now);
}
