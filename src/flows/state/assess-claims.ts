import { isDeepStrictEqual } from 'node:util';
import { type Assessment, UNASSESSED } from '../../core/assessment.js';
import type { StoredClaim } from '../../core/claim.js';
import { lapseWith } from '../../core/claim-standing.js';
import { distinct, groupBy, indexById } from '../../core/lists.js';
import type { Instant } from '../../core/time.js';
import type { Link } from '../../store/queries/claims.js';
import type { Queries } from '../../store/store.js';
import { statementSetOf } from '../../values/outdated.js';
import { assess, isNewTo, type SourceSide } from './assessment.js';
import { acceptedSpots, outdatingById } from './outdating.js';
import type { SourceState } from './source-state.js';
import { alertTakenBack } from './taken-back.js';

/**
 * Brings up to date how claims stand with these sources, which are saved already. `among` spares the work for the
 * others when only some claims have moved.
 */
export async function assessClaims(tx: Queries, states: SourceState[], now: Instant, among?: string[]): Promise<void> {
  const restingOn = (): Promise<StoredClaim[]> =>
    tx.claims.restingOn(
      states.map(({ source }) => source.id),
      among,
    );
  let claims = states.length > 0 ? await restingOn() : [];
  for (const id of among ?? claims.map((claim) => claim.id)) tx.events.touchedClaims.add(id);
  const changed = new Set(states.filter(hasChange).map(({ source }) => source.id));
  const pages = claims
    .filter(({ sources }) => sources.some((id) => changed.has(id)))
    .map(({ pageState }) => pageState?.url);
  if (pages.some(Boolean)) {
    await tx.ourPages.want(distinct(pages));
    claims = await restingOn();
  }

  const byId = indexById(claims);
  const before = ({ claim, source }: Link): Assessment | null => byId.get(claim)?.assessments[source] ?? null;
  const links = await linksOf(tx, states, claims, now);
  const moved = links.filter((link) => !isDeepStrictEqual(before(link), link.assessment));
  await tx.claims.saveLinks(distinct([...moved, ...links.filter(({ lapsesAt }) => lapsesAt !== null)]));

  const movedSources = new Set(moved.map(({ source }) => source));
  for (const state of states) state.messagesOutdated ||= movedSources.has(state.source.id);
  const newlyWrong = moved.flatMap((link) => {
    const known = wrongSince(before(link) ?? UNASSESSED);
    return wrongSince(link.assessment).filter((candidate) => !known.includes(candidate));
  });
  await alertTakenBack(tx, states, distinct(newlyWrong), now);
}

/** How each of the claims stands with those of its sources that are among `states`. It writes nothing. */
export async function linksOf(
  queries: Queries,
  states: SourceState[],
  claims: StoredClaim[],
  now: Instant,
): Promise<Link[]> {
  const inUse = new Set(claims.flatMap(({ sources }) => sources));
  const sides = await sidesOf(
    queries,
    states.filter(({ source }) => inUse.has(source.id)),
  );
  const inherited = await inheritance(queries, claims);
  const pairs = claims.flatMap((claim) =>
    claim.sources.flatMap((id) => {
      const [side, before] = [sides.get(id), claim.assessments[id] ?? inherited(claim, id)];
      return side ? [{ claim, side, before, ids: distinct([...before.changes, ...side.current]) }] : [];
    }),
  );
  const outdating = await outdatingById(queries, states, distinct(pairs.flatMap(({ ids }) => ids)));
  const concerned = pairs.map((pair) => ({ ...pair, changes: pair.ids.flatMap((id) => outdating.get(id) ?? []) }));
  const urls = distinct(concerned.filter(({ changes }) => changes.length > 0).map(({ claim }) => claim.pageState?.url));
  const pages = new Map(
    [...(await queries.ourPages.statementsOn(urls))].map(([url, said]) => [url, statementSetOf(null, said)]),
  );

  const othersOf = ({ claim, side, before, changes }: (typeof concerned)[number]): string[] =>
    changes.length > 0 && isNewTo(before, side) ? claim.sources.filter((id) => id !== side.state.source.id) : [];
  const accepted = await acceptedSpots(queries, distinct(concerned.flatMap(othersOf)));

  return concerned.map((pair) => {
    const { claim, side, before, changes } = pair;
    const { source } = side.state;
    const page = pages.get(claim.pageState?.url ?? '');
    const otherSources = othersOf(pair).flatMap((id) => accepted.get(id) ?? []);
    const assessment = assess(claim, before, side, { changes, page, otherSources, now });
    return { claim: claim.id, source: source.id, assessment, lapsesAt: lapseWith(source, assessment) };
  });
}

/** What a claim that is new to a source starts from: a page that is outdated for one claim is so for the next. */
async function inheritance(
  queries: Queries,
  claims: StoredClaim[],
): Promise<(claim: StoredClaim, source: string) => Assessment> {
  const fresh = claims.filter(({ sources, assessments }) => sources.some((id) => !assessments[id]));
  const pages = distinct(fresh.map(({ pageState }) => pageState?.url));
  const byPage = groupBy(
    pages.length > 0 ? await queries.claims.differingOn(pages) : [],
    ({ pageState }) => pageState?.url,
  );
  return ({ pageState }, source) => {
    const known = (byPage.get(pageState?.url) ?? [])
      .map(({ assessments }) => assessments[source])
      .find((one) => one?.outdated.some(({ value, decided }) => value === null && decided));
    return known
      ? { ...known, mismatches: [], differsSince: null, check: null, updatesDone: [], updated: false }
      : UNASSESSED;
  };
}

function hasChange({ touched, own }: SourceState): boolean {
  return [...touched.values()].some(
    ({ subject, reference, ruleOnly }) => subject === own.id && reference !== null && !ruleOnly,
  );
}

async function sidesOf(queries: Queries, states: SourceState[]): Promise<Map<string, SourceSide>> {
  const withFields = states.filter(({ source }) => Object.keys(source.spec.rule.fields).length > 0);
  const fingerprints = distinct(
    withFields.flatMap(({ own: { review } }) => [review.reference, review.observed?.version]),
  );
  const ids = withFields.map(({ source }) => source.id);
  const versions = fingerprints.length > 0 ? await queries.archive.versions(ids, fingerprints) : [];
  const fields = new Map(versions.map((version) => [`${version.source} ${version.fingerprint}`, version.fields]));
  return new Map(
    states.map((state) => {
      const { id } = state.source;
      const { open, followUp, reference, observed } = state.own.review;
      const moved = [...state.moved.values()].filter((one) => one.subject === state.own.id);
      const fieldsOf = (version: string | null | undefined): SourceSide['readings']['accepted'] =>
        fields.get(`${id} ${version ?? ''}`) ?? {};
      return [
        id,
        {
          state,
          current: distinct([followUp?.candidate, ...moved.map((candidate) => candidate.id), open?.id]),
          readings: { accepted: fieldsOf(reference), observed: fieldsOf(observed?.version) },
        },
      ];
    }),
  );
}

/** The closed changes that have left the claim wrong. */
function wrongSince({ outdated, mismatches }: Assessment): string[] {
  return distinct([...outdated.filter(({ decided }) => decided), ...mismatches].map(({ candidate }) => candidate));
}
