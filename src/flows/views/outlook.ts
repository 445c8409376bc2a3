import { lapseAhead } from '../../core/deadlines.js';
import { distinct, groupBy } from '../../core/lists.js';
import { coveredUntil, type Lapse, lapses, staleOnceAccepted, type Standing, standingOf } from '../../core/standing.js';
import type { Source } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Context } from '../context.js';
import { type ClaimStatus, claimStatusesOn } from './claims.js';
import { sourceById } from './sources.js';

/** Whether a source's claims are listed, and for how long: what every message about an open matter says. */
export interface Outlook extends Standing {
  source: Source;
  /** The next lapse that only a person can prevent. */
  ahead: Lapse | undefined;
  claims: ClaimStatus[];
  now: Instant;
}

export async function outlooksOf(context: Context, sources: Source[]): Promise<(source: Source) => Outlook> {
  const now = context.clock.now();
  const claims = await claimStatusesOn(context, distinct(sources.map(({ id }) => id)));
  const bySource = groupBy(
    claims.flatMap((claim) => claim.sources.map((id) => ({ id, claim }))),
    ({ id }) => id,
  );
  return (source) => ({
    ...standingOf(source, now),
    source,
    ahead: lapseAhead(source),
    claims: bySource.get(source.id)?.map(({ claim }) => claim) ?? [],
    now,
  });
}

export async function outlookOf(context: Context, id: string): Promise<Outlook> {
  const source = await sourceById(context, id, { evenRemoved: true });
  return (await outlooksOf(context, [source]))(source);
}

/** The times to come at which the clock alone may change it. */
export function turningPointsOf({ source, claims, now }: Outlook): Instant[] {
  const times = [
    ...lapses(source).map(({ at }) => at),
    coveredUntil(source),
    staleOnceAccepted(source),
    ...claims.flatMap(({ validUntil, ownLapses }) => [validUntil, ...ownLapses.map(({ at }) => at)]),
  ];
  return distinct(times).filter((time) => time > now);
}
