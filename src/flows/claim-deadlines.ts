import { inChargeOf } from '../core/absence.js';
import type { Calendar } from '../core/calendar.js';
import { claimName } from '../core/claim.js';
import { LONGEST_WARNING, warningTime } from '../core/deadlines.js';
import { distinct, groupBy, indexById } from '../core/lists.js';
import { isPersonId } from '../core/slack-ids.js';
import type { Lapse } from '../core/standing.js';
import { DAY, type Instant } from '../core/time.js';
import type { Queries } from '../store/store.js';
import type { Context } from './context.js';
import { type ClaimStatus, statusesOf, todayAt } from './views/claims.js';

/** After a longer outage, the lapse of a claim is no news any more. */
const LATEST_NOTICE = 14 * DAY;

/** Warns of the lapses that are a claim's own, and tells of them. Those of one moment share a message. */
export async function announceClaimLapses(context: Context, tx: Queries): Promise<void> {
  const { clock, calendar } = context;
  const now = clock.now();
  const near = await tx.claims.nearLapse(
    todayAt(now - LATEST_NOTICE, calendar),
    todayAt(now + LONGEST_WARNING + DAY, calendar),
  );
  const owed = (await statusesOf({ ...context, store: tx }, near, now)).flatMap((claim) => {
    const lapse = lapseToTell(claim, now, calendar);
    return lapse ? { claim, lapse } : [];
  });
  if (owed.length === 0) return;
  for (const [at, alike] of groupBy(owed, ({ lapse }) => lapse.at))
    await tx.claims.noteTold(
      alike.map(({ claim }) => claim.id),
      at > now ? { warnedOf: at } : { toldOf: at },
    );

  const sources = await tx.sources.byIds(distinct(owed.flatMap(({ claim }) => claim.sources)));
  const byId = indexById(sources);
  // An earlier warning says whether its lapse came, as far as that is remembered.
  await tx.outbox.redrawAbout([...byId.keys()], now);
  // An end that was announced needs nobody, and its warning now says that it has come.
  const news = owed.filter(({ claim, lapse }) => lapse.reason !== 'ended' || lapse.at !== claim.warnedOf);
  const addressed = news.flatMap(({ claim, lapse }) => {
    const own = distinct(claim.sources.map((id) => byId.get(id)));
    const recipients = [...own.map(({ spec }) => spec.channel), ...own.map(inChargeOf).filter(isPersonId)];
    return [...new Set(recipients)].map((recipient) => ({ claim, lapse, recipient }));
  });
  const messages = groupBy(addressed, ({ lapse, recipient }) => `${lapse.at > now} ${recipient ?? ''}`);
  await tx.outbox.addAll(
    [...messages.values()].map((alike) => ({
      topic: {
        kind: 'claim_lapses',
        lapses: alike.map(({ claim, lapse }) => ({
          claim: claim.id,
          name: claimName(claim),
          reason: lapse.reason,
          at: lapse.at,
          isWarning: lapse.at > now,
        })),
      },
      recipient: alike[0]?.recipient,
      about: distinct(alike.flatMap(({ claim }) => claim.sources)),
    })),
    now,
  );
}

function lapseToTell(
  { ownLapses, warnedOf, toldOf, listed }: ClaimStatus,
  now: Instant,
  calendar: Calendar,
): Lapse | null {
  const [lapse] = ownLapses;
  // While a lapse that was told holds, the claim is known to be unlisted.
  if (!lapse || ownLapses.some(({ at }) => at === toldOf)) return null;
  if (lapse.at <= now) return lapse;
  // On its last day it would be too late to ask the partner whether the offer goes on.
  const deadline = lapse.reason === 'ended' ? lapse.at - DAY : lapse.at;
  return listed && lapse.at !== warnedOf && now >= warningTime(deadline, calendar) ? lapse : null;
}
