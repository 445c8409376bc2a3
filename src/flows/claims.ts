import { isDeepStrictEqual } from 'node:util';
import { type Claim, claimSchema } from '../core/claim.js';
import { distinct } from '../core/lists.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { type ClaimStanding, claimStandingOf } from '../core/standing.js';
import type { Source } from '../core/stored.js';
import type { Instant } from '../core/time.js';
import { validate } from '../core/validate.js';
import type { Page } from '../store/queries/sources.js';
import type { Queries } from '../store/store.js';
import { checkPublished } from '../values/divergence.js';
import type { Context } from './context.js';
import { saveStates } from './state/save.js';
import { statesOf } from './state/source-state.js';
import { knownSources } from './views/status.js';

export type ClaimStatus = Claim & ClaimStanding;

/**
 * Says what a claim rests on and publishes from now on. The earlier values stay in its history.
 * `mayReplace` is asked about the claim as it stands, in the same transaction.
 */
export async function setClaim(
  context: Context,
  input: unknown,
  actor: Actor,
  mayReplace: (current: ClaimStatus | null) => boolean = () => true,
): Promise<{ created: boolean; status: ClaimStatus }> {
  const claim = validate(claimSchema, input);
  return context.store.write(async (tx) => {
    const now = context.clock.now();
    const before = await tx.claims.byId(claim.id);
    if (!mayReplace(before ? await withStanding(tx, before, now) : null))
      throw new Refusal('stale_pin', 'The claim is not as you expected. Read it again.');
    await publishWithin(tx, claim, actor, now);
    return { created: before === undefined, status: await withStanding(tx, claim, now) };
  });
}

export async function publishWithin(tx: Queries, claim: Claim, actor: Actor, at: Instant): Promise<void> {
  for (const source of await knownSources({ store: tx }, claim.sources)) checkValues(claim, source);

  const before = await tx.claims.byId(claim.id);
  if (!isDeepStrictEqual(before, claim)) {
    await tx.claims.publish({ claim: claim.id, sources: claim.sources, values: claim.values, actor, at });
    await compareAgain(tx, [...claim.sources, ...(before?.sources ?? [])], at);
  }
}

export async function removeClaim({ store, clock }: Context, id: string, actor: Actor): Promise<void> {
  await store.write(async (tx) => {
    const { sources } = await knownClaim(tx, id);
    await tx.claims.publish({ claim: id, sources: [], values: {}, actor, at: clock.now() });
    await compareAgain(tx, sources, clock.now());
  });
}

export function findClaim({ store }: Context, id: string): Promise<Claim | undefined> {
  return store.claims.byId(id);
}

export async function claimStatus({ store, clock }: Context, id: string): Promise<ClaimStatus> {
  return withStanding(store, await knownClaim(store, id), clock.now());
}

/** Two queries, however many claims there are. */
export async function listClaims(
  { store, clock }: Context,
  page: Page & { listed?: boolean | undefined } = {},
): Promise<ClaimStatus[]> {
  const now = clock.now();
  return withStandings(store, await store.claims.list(page, page.listed, now), now);
}

export async function claimStatusesOn({ store, clock }: Context, sources: string[]): Promise<ClaimStatus[]> {
  return withStandings(store, await store.claims.restingOn(sources), clock.now());
}

async function withStandings(queries: Queries, claims: Claim[], now: Instant): Promise<ClaimStatus[]> {
  if (claims.length === 0) return [];
  const sources = await queries.sources.byIds(distinct(claims.flatMap((claim) => claim.sources)));
  const byId = new Map(sources.map((source) => [source.id, source]));
  return claims.map((claim) => ({
    ...claim,
    ...claimStandingOf(
      claim.sources.flatMap((id) => byId.get(id) ?? []),
      now,
    ),
  }));
}

async function withStanding(queries: Queries, claim: Claim, now: Instant): Promise<ClaimStatus> {
  return { ...claim, ...claimStandingOf(await queries.sources.byIds(claim.sources), now) };
}

async function knownClaim(queries: Queries, id: string): Promise<Claim> {
  const claim = await queries.claims.byId(id);
  if (!claim) throw new Refusal('unknown', `There is no claim "${id}".`, 'id');
  return claim;
}

function checkValues({ values }: Claim, { spec }: Source): void {
  for (const [name, field] of Object.entries(spec.rule.fields)) {
    const problem = Object.hasOwn(values, name) ? checkPublished(field, values[name] ?? '', spec.language) : null;
    if (problem !== null) throw new Refusal('invalid', `${name}: ${problem}`, 'values');
  }
}

/** Cards name the claims at stake, and other published values may diverge from the page. */
async function compareAgain(tx: Queries, sources: string[], now: Instant): Promise<void> {
  const states = await statesOf(tx, await tx.sources.byIds(sources));
  for (const state of states) {
    state.fieldsMoved = true;
    state.messagesOutdated = true;
  }
  await saveStates(tx, states, now);
}
