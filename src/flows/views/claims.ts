import type { Mismatch, Outdated } from '../../core/assessment.js';
import type { Calendar } from '../../core/calendar.js';
import type { StoredClaim } from '../../core/claim.js';
import { type ClaimStanding, claimStandingOf } from '../../core/claim-standing.js';
import { distinct, indexById } from '../../core/lists.js';
import { Refusal } from '../../core/refusal.js';
import { earliest, type Instant } from '../../core/time.js';
import type { ClaimFilter, Today } from '../../store/queries/claims.js';
import type { Some } from '../../store/queries/queue.js';
import type { Queries } from '../../store/store.js';
import type { Context } from '../context.js';
import { linksOf } from '../state/assess-claims.js';
import { statesOf } from '../state/source-state.js';

export interface ClaimStatus extends StoredClaim, ClaimStanding {
  outdated: (Outdated & { source: string })[];
  mismatches: (Mismatch & { source: string })[];
}

/** A context, or one whose store is a transaction. */
export type QueryContext = Pick<Context, 'clock' | 'calendar'> & { store: Queries };

export function todayAt(now: Instant, calendar: Calendar): Today {
  return { now, day: calendar.day(now) };
}

export async function findClaim(context: QueryContext, id: string): Promise<ClaimStatus | undefined> {
  return (await claimsByIds(context, [id]))[0];
}

export async function claimStatus(context: QueryContext, id: string): Promise<ClaimStatus> {
  const claim = await findClaim(context, id);
  if (!claim) throw new Refusal('unknown', `There is no claim "${id}".`, 'id');
  return claim;
}

/** An unknown id is passed over. */
export async function claimsByIds(context: QueryContext, ids: string[]): Promise<ClaimStatus[]> {
  return statusesOf(context, await context.store.claims.byIds(ids));
}

/** Two queries, however many claims there are. */
export async function listClaims(
  context: QueryContext,
  { standing, limit, ...filter }: ClaimFilter & { standing?: ClaimStanding['standing'] | undefined } = {},
): Promise<ClaimStatus[]> {
  const today = todayAt(context.clock.now(), context.calendar);
  // Standing is worked out here, so the database cannot say where such a page ends.
  const claims = await context.store.claims.list(
    { ...filter, limit: standing === undefined ? limit : undefined },
    today,
  );
  const statuses = await statusesOf(context, claims, today.now);
  return statuses.filter((claim) => standing === undefined || claim.standing === standing).slice(0, limit);
}

export async function claimStatusesOn(context: QueryContext, sources: string[]): Promise<ClaimStatus[]> {
  return statusesOf(context, await context.store.claims.restingOn(sources));
}

export async function claimsMatching(context: QueryContext, words: string[], most: number): Promise<ClaimStatus[]> {
  return statusesOf(context, await context.store.claims.search(words, most));
}

export async function someStatuses(
  context: QueryContext,
  query: Promise<Some<StoredClaim>>,
): Promise<Some<ClaimStatus>> {
  const { rows, total } = await query;
  return { rows: await statusesOf(context, rows), total };
}

/** What a form has to remember for `editClaim`. It must be read before the claims that the form shows. */
export function claimsEdition({ store }: QueryContext): Promise<number> {
  return store.claims.edition();
}

export async function statusesOf(
  { store, clock, calendar }: QueryContext,
  claims: StoredClaim[],
  now = clock.now(),
): Promise<ClaimStatus[]> {
  if (claims.length === 0) return [];
  const sources = await store.sources.byIds(distinct(claims.flatMap((claim) => claim.sources)));
  const byId = indexById(sources);

  // What an earlier release stored is assessed by the first run. It must not pass for confirmed until then.
  const unassessed = new Map(
    claims.filter((claim) => Object.values(claim.assessments).includes(null)).map((claim) => [claim.id, claim]),
  );
  const links =
    unassessed.size > 0 ? await linksOf(store, await statesOf(store, sources), [...unassessed.values()], now) : [];
  for (const { claim, source, assessment } of links)
    Object.assign(unassessed.get(claim)?.assessments ?? {}, { [source]: assessment });

  return claims.map((claim) => {
    const assessed = claim.sources.flatMap((source) => {
      const assessment = claim.assessments[source];
      return assessment ? { source, assessment } : [];
    });
    return {
      ...claim,
      ...claimStandingOf(
        claim,
        claim.sources.flatMap((id) => byId.get(id) ?? []),
        now,
        calendar,
      ),
      outdated: assessed.flatMap(({ source, assessment }) =>
        assessment.outdated.map((entry) => ({ ...entry, source })),
      ),
      mismatches: assessed.flatMap(({ source, assessment }) =>
        assessment.mismatches.map((one) => ({ ...one, source })),
      ),
    };
  });
}

/** The claims that still run and that these changes have left wrong, each with only what they account for. */
export function wrongThrough(claims: ClaimStatus[], candidates: string[], { evenEnded = false } = {}): ClaimStatus[] {
  const ids = new Set<string | null>(candidates);
  return wrongAmong(evenEnded ? claims : claims.filter(isRunning), ({ candidate }) => ids.has(candidate));
}

/** Likewise, for whatever concerns these sources. */
export function wrongWith(claims: ClaimStatus[], sources: { id: string }[]): ClaimStatus[] {
  return wrongAmong(claims.filter(isRunning), ({ source }) => sources.some(({ id }) => id === source));
}

/** When the first of these claims lapses for being wrong, where no update of its source sets the deadline. */
export function mendingDue(claims: ClaimStatus[]): Instant | null {
  return earliest(
    claims.map(({ ownLapses }) => ownLapses.find(({ reason }) => reason === 'update_overdue')?.at ?? null),
  );
}

function isRunning({ reason }: ClaimStatus): boolean {
  return reason !== 'ended';
}

function wrongAmong(
  claims: ClaimStatus[],
  counts: (finding: { source: string; candidate: string | null }) => boolean,
): ClaimStatus[] {
  return claims
    .map((claim) => {
      const [outdated, mismatches] = [claim.outdated.filter(counts), claim.mismatches.filter(counts)];
      const sources = new Set([...outdated, ...mismatches].map(({ source }) => source));
      const ownLapses = claim.ownLapses.filter(({ source }) => source === undefined || sources.has(source));
      return { ...claim, outdated, mismatches, ownLapses };
    })
    .filter(({ outdated, mismatches }) => outdated.length + mismatches.length > 0);
}
