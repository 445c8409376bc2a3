import type { Claim } from '../../core/claim.js';
import { isSettled } from '../../core/deadlines.js';
import { distinct } from '../../core/lists.js';
import { firstLapse } from '../../core/standing.js';
import type { Instant } from '../../core/time.js';
import type { Queries } from '../../store/store.js';
import { assessClaims } from './assess-claims.js';
import { CardPlacer } from './card-placer.js';
import { reportDivergences } from './divergences.js';
import { appendSourceEvents } from './events.js';
import { outdateMessages } from './outdate-messages.js';
import { type SourceState, statesOf } from './source-state.js';

/** Writes what happened, and in the same transaction its messages and events. `claims`: if only those have moved. */
export async function saveStates(tx: Queries, states: SourceState[], now: Instant, claims?: string[]): Promise<void> {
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
      // Any lapse ends the warning's message, so a deadline that outlasts that lapse needs a new one.
      warnedOf:
        lapsesAt <= now || (warnedOf !== null && isSettled({ lapsesAt: warnedOf }, state.source)) ? null : warnedOf,
    });
    if (state.before.revision !== state.source.revision) state.outdatePins();
  }

  await tx.sources.save(states.map(({ source }) => source));
  await tx.subjects.save(states.flatMap(({ changedSubjects }) => [...changedSubjects.values()]));
  await appendSourceEvents(tx, states, now);
  await new CardPlacer(tx, now).place(states);
  await tx.notices.add(
    states.flatMap(({ source, news }) => news.map((told) => ({ at: now, source: source.id, news: told }))),
  );

  await assessClaims(tx, states, now, claims);
  await outdateMessages(tx, states, now);
}

/** Holds claims against their sources anew. `edited`: what they say has changed, which messages may show in any case. */
export async function reassess(tx: Queries, claims: Claim[], now: Instant, edited = true): Promise<void> {
  const states = await statesOf(tx, await tx.sources.byIds(distinct(claims.flatMap(({ sources }) => sources))));
  for (const state of states) [state.fieldsMoved, state.messagesOutdated] = [edited, edited];
  await saveStates(tx, states, now, distinct(claims.map(({ id }) => id)));
}
