import { isDeepStrictEqual } from 'node:util';
import { UNASSESSED } from '../core/assessment.js';
import {
  type Claim,
  type ClaimEdit,
  claimName,
  claimSchema,
  type Conflict,
  declared,
  MAX_NAME,
  merged,
  type StoredClaim,
} from '../core/claim.js';
import { distinct, indexById } from '../core/lists.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { freeId } from '../core/source.js';
import type { Source } from '../core/stored.js';
import { pageOf } from '../core/url.js';
import { validate } from '../core/validate.js';
import { clip } from '../core/words.js';
import type { Link } from '../store/queries/claims.js';
import type { Queries } from '../store/store.js';
import { checkPublished } from '../values/divergence.js';
import type { Context } from './context.js';
import { workOutMoves } from './follow-changes.js';
import { readOurPages } from './our-pages.js';
import { reassess } from './state/save.js';
import { claimStatus, type ClaimStatus, findClaim } from './views/claims.js';
import { knownSources } from './views/status.js';

/** A name, page or last day that is left out is kept, and one that is null is removed. */
export type ClaimInput = { id: string } & Partial<Record<Exclude<keyof Claim, 'id'>, unknown>>;

export interface SetOptions {
  /** Is asked about the claim as it stands, in the same transaction, and may refuse. */
  precondition?: (current: ClaimStatus | undefined) => void;
  /** Whether to wait for its page to be read. If not, the next run reads it. */
  readPage?: boolean;
}

/** Says what a claim rests on and publishes from now on. What it said before stays in its history. */
export async function setClaim(
  context: Context,
  input: ClaimInput,
  actor: Actor,
  { precondition, readPage = true }: SetOptions = {},
): Promise<{ created: boolean; status: ClaimStatus }> {
  const { claim, created } = await context.store.write(async (tx) => {
    const before = await findClaim({ ...context, store: tx }, input.id);
    precondition?.(before);
    const { name = before?.name, page = before?.page, until = before?.until } = input;
    const claim = validate(claimSchema, { ...input, name, page, until });
    await publishWithin(context, tx, [claim], actor);
    return { claim, created: !before };
  });
  return { created, status: await refreshedStatus(context, claim, readPage) };
}

/** A claim that is named like the one source that it rests on. */
export async function addClaimOn(
  context: Context,
  { id, spec }: Source,
  said: Pick<Claim, 'page' | 'until'>,
  actor: Actor,
): Promise<ClaimStatus> {
  const free = freeId(id, new Set(await context.store.claims.ids()));
  return (
    await setClaim(context, { id: free, name: spec.name && clip(spec.name, MAX_NAME), sources: [id], ...said }, actor)
  ).status;
}

/** Saves what somebody changed in a form that was drawn at `edition`, and keeps what others have changed since. */
export async function editClaim(
  context: Context,
  edit: ClaimEdit,
  edition: number | undefined,
  actor: Actor,
): Promise<ClaimStatus> {
  await context.store.write((tx) => editClaimsWithin(context, tx, [edit], edition, actor));
  return refreshedStatus(context, await claimStatus(context, edit.id), true);
}

export async function removeClaim(context: Context, id: string, actor: Actor): Promise<void> {
  await context.store.write(async (tx) => {
    await claimStatus({ ...context, store: tx }, id);
    await publishWithin(context, tx, [{ id, sources: [], values: {}, name: null, page: null, until: null }], actor);
  });
}

/** A refusal that is about one value of one claim, so that a dialog can show it beside that input. */
export class ValueRefusal extends Refusal {
  constructor(
    code: Refusal['code'],
    readonly claim: string,
    readonly value: string,
    readonly problem: string,
  ) {
    super(code, `${value}: ${problem}`, 'values');
  }
}

export async function editClaimsWithin(
  context: Context,
  tx: Queries,
  edits: ClaimEdit[],
  edition: number | undefined,
  actor: Actor,
): Promise<void> {
  const ids = edits.map(({ id }) => id);
  const [bases, latest] = [await tx.claims.publishedAt(ids, edition), await tx.claims.publishedAt(ids)];
  const claims = edits.map((edit) => {
    const [base, current] = [bases, latest].map((editions) => editions.find(({ claim }) => claim === edit.id));
    if (!current) throw new Refusal('unknown', `There is no claim "${edit.id}".`);
    const who = current.actor.name;
    if (current.sources.length === 0)
      throw new Refusal('not_possible', `${who} removed the claim ${edit.id} meanwhile.`);
    const { claim, conflicts } = merged(declared(base ?? current), { id: edit.id, ...declared(current) }, edit);
    if (conflicts[0]) throw refusalOf({ id: edit.id, ...declared(current) }, conflicts[0]);
    return validate(claimSchema, claim);
  });
  await publishWithin(context, tx, claims, actor);
}

/** Makes each claim what it says. One without sources is removed. */
export async function publishWithin(
  { clock, calendar }: Context,
  tx: Queries,
  claims: Claim[],
  actor: Actor,
): Promise<void> {
  const now = clock.now();
  const earlier = indexById(await tx.claims.byIds(claims.map(({ id }) => id)));
  const changed = claims.filter((claim) => {
    const before = earlier.get(claim.id);
    return !before || !isDeepStrictEqual(declared(before), declared(claim));
  });
  if (changed.length === 0) return;
  const sources = await knownSources({ store: tx }, distinct(changed.flatMap((claim) => claim.sources)));
  const byId = indexById(sources);
  for (const claim of changed) for (const id of claim.sources) checkValues(claim, byId.get(id));

  await tx.claims.publish(changed, actor, now);
  await tx.claims.saveLinks(changed.flatMap((claim) => failedCheckCarriedOver(claim, earlier.get(claim.id))));
  const replaced = changed.flatMap(({ id }) => earlier.get(id) ?? []);
  await tx.ourPages.want(pagesOf(changed.filter(({ id, page }) => page !== earlier.get(id)?.page)));
  await tx.ourPages.release(pagesOf(replaced));
  // Whoever gives a claim a last day that is over need not be told that it has ended.
  for (const { id, until } of changed) {
    if (until !== null && calendar.endOf(until) <= now)
      await tx.claims.noteTold([id], { toldOf: calendar.endOf(until) });
  }
  const moved = changed.filter(({ id, sources }) => !isDeepStrictEqual(sources, earlier.get(id)?.sources));
  await tx.outbox.followClaims(moved.map(({ id }) => id));
  // A card rests once the claims that it left wrong have ended, and another last day may bring them back.
  const redated = changed.filter(({ id, until }) => (earlier.get(id)?.until ?? until) !== until);
  await tx.outbox.redrawAbout(distinct(redated.flatMap((claim) => claim.sources)), now, { evenSettled: true });
  await reassess(tx, [...changed, ...replaced], now);
}

/** A claim's own check is kept with its sources, but one that failed must not leave with them. */
function failedCheckCarriedOver({ id, sources }: Claim, before: StoredClaim | undefined): Link[] {
  const { assessments = {} } = before ?? {};
  const check = before?.sources
    .filter((source) => !sources.includes(source))
    .map((source) => assessments[source]?.check)
    .find((one) => one?.result === 'differs');
  if (!check) return [];
  return sources.map((source) => ({
    claim: id,
    source,
    assessment: { ...(assessments[source] ?? UNASSESSED), check },
    lapsesAt: null,
  }));
}

export function pagesOf(claims: Pick<Claim, 'page'>[]): string[] {
  return distinct(claims.map(({ page }) => page && pageOf(page)));
}

async function refreshedStatus(context: Context, claim: Claim, readPage: boolean): Promise<ClaimStatus> {
  await workOutMoves(context, claim.sources);
  if (readPage) await readOurPages(context, pagesOf([claim]));
  return claimStatus(context, claim.id);
}

function checkValues({ id, values }: Claim, source: Source | undefined): void {
  for (const [name, field] of Object.entries(source?.spec.rule.fields ?? {})) {
    const problem = Object.hasOwn(values, name)
      ? checkPublished(field, values[name] ?? '', source?.spec.language)
      : null;
    if (problem !== null) throw new ValueRefusal('invalid', id, name, problem);
  }
}

function refusalOf(claim: Claim, { key, isValue, theirs }: Conflict): Refusal {
  const did = theirs === null ? 'cleared this' : `changed this to “${clip([theirs].flat().join(', '), 200)}”`;
  const problem = `Somebody else ${did} meanwhile, so nothing was saved. To change it again, open ${clip(claimName(claim), 60)} anew.`;
  return isValue ? new ValueRefusal('not_possible', claim.id, key, problem) : new Refusal('not_possible', problem, key);
}
