import { deadlineNews, LONGEST_WARNING } from '../core/deadlines.js';
import { announceClaimLapses } from './claim-deadlines.js';
import type { Context } from './context.js';
import { placeNotices } from './place-notices.js';
import { endNotices } from './state/outdate-messages.js';
import { saveStates } from './state/save.js';
import { statesOf } from './state/source-state.js';
import { todayAt } from './views/claims.js';

/** Notes the warnings and lapses that have fallen due, and has what the clock has outdated drawn again. */
export async function noteDeadlines({ store, clock, calendar }: Context): Promise<void> {
  await store.write(async (tx) => {
    const now = clock.now();
    const near = await tx.sources.nearLapse(now + LONGEST_WARNING);
    const states = await statesOf(
      tx,
      near.filter((source) => deadlineNews(source, now, calendar)),
    );
    for (const state of states) {
      const news = deadlineNews(state.source, now, calendar);
      if (!news) continue;
      state.news.push(news);
      state.update(news.kind === 'warning' ? { warnedOf: news.lapsesAt } : { lapseNoticed: true });
    }
    await saveStates(tx, states, now);
    for (const claim of await tx.claims.withUntoldStanding(todayAt(now, calendar))) tx.events.touchedClaims.add(claim);
    const outdated = await tx.outbox.redrawDue(now);
    await endNotices(tx, await tx.sources.byIds(outdated), now);
  });
}

/** Brings the deadlines up to date, and gives every urgent notice its message, unless it is settled by now. */
export async function announce(context: Context): Promise<void> {
  await noteDeadlines(context);
  await context.store.write(async (tx) => {
    await announceClaimLapses(context, tx);
    const untold = await tx.notices.untold();
    if (untold.length === 0) return;
    await tx.notices.assign(
      untold.map(({ id }) => id),
      null,
    );
    await placeNotices(
      tx,
      untold.filter(({ ending }) => ending === null),
      context.clock.now(),
    );
  });
}
