import { isDeepStrictEqual } from 'node:util';
import { type Assessment, LAST_DAY, type Outdated, placeKey, UNASSESSED } from '../../core/assessment.js';
import type { StoredClaim } from '../../core/claim.js';
import { lapseWith } from '../../core/claim-standing.js';
import type { Change } from '../../core/figure.js';
import { distinct, groupBy, indexById } from '../../core/lists.js';
import type { Instant } from '../../core/time.js';
import { spotsIn } from '../../diff/spots.js';
import type { Link } from '../../store/queries/claims.js';
import type { Queries } from '../../store/store.js';
import { mismatchesOf } from '../../values/mismatches.js';
import {
  outdatedIn,
  placesStatingAnyway,
  type StatementSet,
  statementSetOf,
  statementSetsOfValues,
} from '../../values/outdated.js';
import {
  heldAgainst,
  holds,
  type Outdating,
  outdatingOf,
  type Spots,
  withoutSuccessors,
} from '../../values/outdating.js';
import { marksCarriedOver, sparedByNoImpact, sparedByOtherChanges, withoutMended } from '../../values/spared.js';
import { checkAfter } from './health.js';
import type { SourceState } from './source-state.js';

/** A page that cannot be read has to be held against every closed change once it can. So many are remembered. */
const MOST_CHANGES = 50;
/** An undo may bring back the change for which a figure was marked as still right. */
const MOST_PAST_MARKS = 50;

/** What a source has to say to each of its claims. */
interface SourceSide {
  state: SourceState;
  /** The changes that concern every claim: the open one, one that awaits an update, and those that have just closed. */
  current: string[];
  readings: Parameters<typeof mismatchesOf>[2];
}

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

  return concerned.map(({ claim, side, before, changes }) => {
    const { source } = side.state;
    const assessment = assess(claim, before, side, { changes, page: pages.get(claim.pageState?.url ?? ''), now });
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

/** The updates that a source awaits. One that ends and is asked for again is another. */
export function updatesAwaited({ own, keys }: SourceState): string[] {
  return [own, ...keys].flatMap(({ review: { followUp } }) =>
    followUp ? `${followUp.candidate}@${followUp.since}` : [],
  );
}

function assess(
  { values, until, pageState }: StoredClaim,
  before: Assessment,
  { state, readings }: SourceSide,
  { changes, page, now }: { changes: Outdating[]; page: StatementSet | undefined; now: Instant },
): Assessment {
  const { spec } = state.source;
  const { open, era, variants, undoable } = state.own.review;
  const said = { ...values, ...(until !== null && { [LAST_DAY]: until }) };
  const places = changes.length > 0 ? [...distinct([page]), ...statementSetsOfValues(said, spec.language)] : [];
  const mended = [...(before.mended ?? []), ...sparedByOtherChanges(before.outdated, changes)];
  mended.push(...sparedByNoImpact(mended, changes));
  const stillRight = [...before.stillRight];
  const found = changes.map((one) => {
    const { change } = one;
    const stated = outdatedIn(places, one, before);
    const carried = marksCarriedOver(stated, before);
    stillRight.push(...carried);
    const entries = carried.length > 0 ? outdatedIn(places, one, { ...before, stillRight }) : stated;
    if (!holds(change)) return { ...change, entries };
    const known = mended.flatMap((each) => (each.change === change.id ? each.place : []));
    const { left, spared } = withoutMended(change, entries, before.outdated, known);
    mended.push(...spared.flatMap((place) => (known.includes(place) ? [] : { change: change.id, place })));
    return { ...change, entries: left };
  });
  const outdated = onceEach(byCard(found, before));

  // No entry proves nothing while our page is not known, or while an open change may yet be taken back.
  const inDoubt = open !== null || (pageState !== null && (pageState.awaited || pageState.failure !== null));
  const kept = found.filter(({ status, entries }) => status !== 'open' && (inDoubt || entries.length > 0));
  const closed = [...state.moved.values()].find(({ status }) => status === 'accepted' || status === 'reverted');
  // A page that flips between accepted variants closes no change.
  const flipped = open === null && variants.length > 0 ? undoable?.candidate : undefined;
  const mismatches = mismatchesOf(spec, values, readings, before.mismatches).map((mismatch) => {
    const known = before.mismatches.find(({ field }) => field === mismatch.field);
    const isOlder = known !== undefined && closed?.status === 'reverted';
    return { ...mismatch, candidate: isOlder ? known.candidate : (closed?.id ?? known?.candidate ?? flipped ?? null) };
  });
  const differs = mismatches.length > 0 || outdated.some(({ decided }) => decided);
  const awaited = updatesAwaited(state);
  const updatesDone = before.updatesDone.filter((update) => awaited.includes(update));
  return {
    outdated,
    mismatches,
    differsSince: differs ? (before.differsSince ?? now) : null,
    changes: kept
      .sort((a, b) => a.entries.length - b.entries.length)
      .slice(-MOST_CHANGES)
      .map(({ id }) => id)
      .sort(),
    stillRight: stillRight.filter(
      (mark, at, { length }) =>
        at >= length - MOST_PAST_MARKS || mark.era >= era || found.some((change) => change.era === mark.era),
    ),
    saidBefore: saidBefore(before, state, found, places),
    ...(mended.length > 0 && {
      mended: mended.filter(
        ({ change }, at, { length }) => at >= length - MOST_PAST_MARKS || found.some(({ id }) => id === change),
      ),
    }),
    check: checkAfter(before.check, state.before, state.source),
    updatesDone,
    updated: awaited.length > 0 && updatesDone.length === awaited.length,
  };
}

/**
 * The entries, in the order in which their changes get to show a place: a decided one; then the one that has it already,
 * lest a move to another card pass for news; then the version that the page went back from, so that one notice has all.
 */
function byCard(found: (Change & { entries: Outdated[] })[], before: Assessment): Outdated[] {
  const keyOf = (entry: Outdated): string => `${entry.candidate} ${placeKey(entry)}`;
  const shown = new Set(before.outdated.map(keyOf));
  const reverted = new Set(found.filter(({ status }) => status === 'reverted').map(({ id }) => id));
  return found
    .flatMap(({ entries }) => entries)
    .sort(
      (a, b) =>
        Number(b.decided) - Number(a.decided) ||
        Number(shown.has(keyOf(b))) - Number(shown.has(keyOf(a))) ||
        Number(reverted.has(b.candidate)) - Number(reverted.has(a.candidate)),
    );
}

/** The first entry of each place stands for the others. Where they differ on the successor, any may be the one. */
function onceEach(entries: Outdated[]): Outdated[] {
  return [...groupBy(entries, placeKey).values()].flatMap(([first, ...others]) => {
    const otherEras = distinct(others.map(({ era }) => era)).filter((era) => era !== first?.era);
    const isInDoubt = others.some(({ now }) => now !== first?.now);
    return first ? { ...first, ...(otherEras.length > 0 && { otherEras }), ...(isInDoubt && { now: null }) } : [];
  });
}

/**
 * Noted once, when a change is first held against a claim. A claim that is newer than the change said nothing before it,
 * and of a change that an undo opens it is too late to tell.
 */
function saidBefore(
  before: Assessment,
  { own, wentBack }: SourceState,
  changes: Change[],
  places: StatementSet[],
): Record<string, string[]> {
  const open = own.review.open?.id;
  if (before === UNASSESSED) return open === undefined ? {} : { [open]: [] };
  const noted = Object.entries(before.saidBefore ?? {}).filter(
    ([id]) => id === open || changes.some((change) => change.id === id),
  );
  const current = changes.find(({ id }) => id === open);
  const said = wentBack ? [] : current && placesStatingAnyway(places, current, before.outdated);
  return { ...(open !== undefined && said && { [open]: said }), ...Object.fromEntries(noted) };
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

/** Only those that move a figure. */
async function outdatingById(queries: Queries, states: SourceState[], ids: string[]): Promise<Map<string, Outdating>> {
  const changes = await queries.figureMoves.changes(ids);
  const bySubject = new Map(states.map((state) => [state.own.id, state]));
  const byId = new Map<string, Outdating>();
  for (const change of changes) {
    const { id, subject, status, moves } = change;
    if (!ids.includes(id) || moves.forward.length + moves.backward.length === 0) continue;
    const outdating = outdatingOf(
      change,
      changes.filter((other) => other.subject === subject),
    );
    const state = bySubject.get(subject);
    const held = status === 'ended' && state ? await afterUndo(queries, state, outdating) : outdating;
    // What the page still says is the concern of whichever change takes it away.
    if (status === 'ended' && held.moves.length === 0) continue;
    // Which of several accepted texts has come back, or whether the open change is on the page, no change's moves say.
    const { alternates = false, variants = [], observed } = state?.own.review ?? {};
    const showsOtherVariant = variants.length > 0 && observed?.version !== change.version;
    const isAmbiguous =
      status === 'accepted'
        ? alternates || showsOtherVariant
        : status !== 'ended' && !holds(change) && variants.length > 0;
    byId.set(id, isAmbiguous ? withoutSuccessors(held) : held);
  }
  return byId;
}

async function afterUndo({ archive }: Queries, { source, own }: SourceState, outdating: Outdating): Promise<Outdating> {
  const spotsOf = async (fingerprint: string | null): Promise<Spots | null> => {
    const [text, version] = [await archive.text(source.id, fingerprint), await archive.version(source.id, fingerprint)];
    return text === null ? null : spotsIn(text, version?.places, source.spec.language);
  };
  const [present, voided] = [
    await spotsOf(own.review.observed?.version ?? null),
    await spotsOf(outdating.change.version),
  ];
  return present && voided ? heldAgainst(present, voided, outdating) : withoutSuccessors(outdating);
}

/** The closed changes that have left the claim wrong. */
function wrongSince({ outdated, mismatches }: Assessment): string[] {
  return distinct([...outdated.filter(({ decided }) => decided), ...mismatches].map(({ candidate }) => candidate));
}

/** Their cards may have come to rest. Where nobody decided, because the partner took the change back, people must hear of it. */
async function alertTakenBack(tx: Queries, states: SourceState[], newlyWrong: string[], now: Instant): Promise<void> {
  const neededAgain = states.flatMap(({ touched, own }) => {
    const candidate = own.review.followUp?.candidate ?? '';
    return touched.get(candidate)?.status === 'reverted' ? candidate : [];
  });
  const ids = distinct([...newlyWrong, ...neededAgain]);
  if (ids.length === 0) return;
  const candidates = await tx.candidates.byIds(ids);
  await tx.outbox.redraw(distinct(candidates.map(({ card }) => card)), now);
  // The notice of a version asks for what is owed for its successor too.
  const covered = new Set(candidates.map(({ successor }) => successor).filter((id) => !newlyWrong.includes(id ?? '')));
  const alerts = candidates.flatMap(({ id, subject, status, card, closedAt, closedByRevision }) => {
    const state = states.find(({ own }) => own.id === subject);
    if (!state || covered.has(id) || (status !== 'reverted' && status !== 'superseded')) return [];
    const { source, moved } = state;
    const byEdit = closedByRevision !== null || [...moved.values()].some((one) => one.closedByRevision !== null);
    const topic = { kind: 'taken_back', candidate: id, ...(byEdit && { byEdit }) } as const;
    const key = `taken-back-${id}-${closedAt ?? 0}`;
    return { topic, key, parent: card, recipient: source.spec.channel, about: [source.id] };
  });
  await tx.outbox.addAll(alerts, now);
}
