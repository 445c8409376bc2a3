import { z } from 'zod';
import { type Assessment, entryId, type Mark, markOf, type StillRight, UNASSESSED } from '../core/assessment.js';
import type { ClaimEdit } from '../core/claim.js';
import { factsFor } from '../core/claim-standing.js';
import { fingerprint } from '../core/fingerprint.js';
import { signsOfGone } from '../core/health.js';
import { distinct } from '../core/lists.js';
import { type Actor, type ChainRecord, type Check, checkResults } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { apply } from '../core/review/apply.js';
import type { Review } from '../core/review/state.js';
import { MB } from '../core/size.js';
import { typedText } from '../core/source.js';
import { checkOf, coveredUntil, type LastCheck } from '../core/standing.js';
import type { Source } from '../core/stored.js';
import { earliest, type Instant } from '../core/time.js';
import { validate } from '../core/validate.js';
import { clip, someOf } from '../core/words.js';
import { pack } from '../store/packing.js';
import type { Queries } from '../store/store.js';
import { sameFigure } from '../values/figures.js';
import { figuresInValue } from '../values/statements.js';
import { editClaimsWithin, pagesOf } from './claims.js';
import type { Context } from './context.js';
import { workOutMoves } from './follow-changes.js';
import { readOurPages } from './our-pages.js';
import { pinnedSubject, StalePin } from './pinned.js';
import { editWithin } from './sources.js';
import { updatesAwaited } from './state/assessment.js';
import { saveStates } from './state/save.js';
import { sourceState } from './state/source-state.js';
import { claimStatus, type ClaimStatus, claimStatusesOn } from './views/claims.js';

export const MAX_ATTACHMENT_BYTES = 20 * MB;

const checkSchema = z.object({
  result: z.enum(checkResults),
  scope: typedText(3000),
  file: z
    .object({
      name: typedText(255),
      content: z
        .instanceof(Uint8Array)
        .refine(
          ({ length }) => length > 0 && length <= MAX_ATTACHMENT_BYTES,
          'must not be empty, or larger than 20 MB',
        ),
    })
    .optional(),
});

/** A source, by its id, with all its claims; or one claim with all its sources. */
type Checked = string | { claim: string };

export interface CheckRequest {
  result: string;
  /** What was compared. */
  scope: string;
  /** The text or file that the person saw. */
  file?: { name: string; content: Uint8Array } | undefined;
  /** A check made from a card is pinned like a decision. */
  pin?: string | undefined;
  /** What a pin is to a source, for a claim, which may rest on many: their `pinOfTexts`, as they were shown. */
  texts?: string | undefined;
  /** The `pinOfSigns` of its sources when the form was drawn. */
  signs?: string | undefined;
  /** For an offer that has ended. */
  pause?: boolean | undefined;
  /** What we publish from now on, as typed into a form that was drawn at `edition`. */
  edits?: ClaimEdit[] | undefined;
  edition?: number | undefined;
  /** The outdated entries in which the figure means something else: those with one of these figures, or ids. */
  stillRight?: { figures: string[] } | { entries: string[] } | undefined;
}

export interface CheckReport {
  /** One for each source. */
  records: ChainRecord<Check>[];
  /** As they stand afterwards, with whatever is still wrong. */
  claims: ClaimStatus[];
}

/** A person's statement that they compared our data with the source. Nothing else moves `lastChecked`. */
export async function recordCheck(
  context: Context,
  checked: Checked,
  request: CheckRequest,
  actor: Actor,
): Promise<CheckReport> {
  const { store } = context;
  const { result, scope, file } = validate(checkSchema, request);
  const blob = file && (await pack(file.content));
  const attachment = file && blob ? { hash: blob.hash, name: file.name } : null;
  const concerned = await concernedBy(context, store, checked);
  await workOutMoves(context, concerned.sources);
  if (result !== 'differs') {
    const pages = pagesOf(concerned.claims.filter(({ reason }) => reason !== 'ended'));
    await store.write((tx) => tx.ourPages.want(pages));
    await readOurPages(context, pages);
  }

  const records = await store.write(async (tx) => {
    if (blob) await tx.archive.keep(blob);
    if (request.edits?.length) await editClaimsWithin(context, tx, request.edits, request.edition, actor);
    const { sources, claims } = await concernedBy(context, tx, checked);
    if (result !== 'differs') await refuseOvertaken(tx, sources, request);
    const isStillRight = stillRightAmong(claims, request.stillRight);
    const name = claims[0]?.name ?? null;
    const ofClaim = typeof checked !== 'string' && { ...checked, ...(name !== null && { claimName: name }) };
    const act = { kind: 'check', result, scope, attachment, ...ofClaim } as const;
    // One time for all sources, since a lapse is known by its time.
    const checking = { ...request, act, actor, isStillRight, at: context.clock.now(), before: concerned.claims };
    const made: ChainRecord<Check>[] = [];
    for (const source of sources) made.push(await checkWithin(context, tx, source, checking));
    return made;
  });
  return { records, claims: (await concernedBy(context, store, checked)).claims };
}

export function pinOfTexts(sources: Source[]): string {
  const versions = sources.map(({ id, response }) => `${id} ${response?.version ?? ''}`);
  return fingerprint(versions.sort().join()).slice(0, 16);
}

/** Empty while none of them looks gone. */
export function pinOfSigns(sources: Source[]): string {
  const signs = sources.flatMap(({ id, health }) => signsOfGone(health).map((sign) => `${id} ${sign}`));
  return signs.length > 0 ? fingerprint(signs.sort().join()).slice(0, 16) : '';
}

/** A check that passes speaks of the pages as they were when its form was drawn. */
async function refuseOvertaken(tx: Queries, ids: string[], { texts, signs }: CheckRequest): Promise<void> {
  const sources = await tx.sources.byIds(ids);
  if (texts !== undefined && texts !== pinOfTexts(sources))
    throw new Refusal(
      'not_possible',
      'Nothing was recorded. A source of this claim changed after this was shown to you.',
    );
  if (signs !== undefined && ![signs, ''].includes(pinOfSigns(sources)))
    throw new Refusal(
      'not_possible',
      'Nothing was recorded. A page looks gone, and did not look this way when this was opened. Look at it again.',
    );
}

async function concernedBy(
  context: Context,
  store: Queries,
  checked: Checked,
): Promise<{ sources: string[]; claims: ClaimStatus[] }> {
  const reading = { ...context, store };
  if (typeof checked === 'string') return { sources: [checked], claims: await claimStatusesOn(reading, [checked]) };
  const claim = await claimStatus(reading, checked.claim);
  return { sources: claim.sources, claims: [claim] };
}

type Entry = ClaimStatus['outdated'][number];
type EntryTest = (claim: ClaimStatus, entry: Entry) => boolean;

/** Refuses a figure that no entry has, since it is probably mistyped. An entry that was ticked may be mended by now. */
function stillRightAmong(claims: ClaimStatus[], named: CheckRequest['stillRight']): EntryTest {
  if (!named || 'entries' in named) return (claim, entry) => named?.entries.includes(entryId(claim, entry)) ?? false;
  const all = claims.flatMap((claim) => claim.outdated.map((entry) => ({ ...entry, id: entryId(claim, entry) })));
  const entries = named.figures.flatMap((typed) => {
    const figures = figuresInValue(typed.trim());
    const found = all.filter(({ was }) => figures.some((figure) => sameFigure(figure, was)));
    if (found.length > 0) return found.map(({ id }) => id);
    const others = all.length > 0 ? `These are: ${someOf(distinct(all.map(({ said }) => said)), 10)}.` : 'None is.';
    throw new Refusal('invalid', `“${clip(typed, 50)}” is not a figure that is outdated here. ${others}`);
  });
  return stillRightAmong(claims, { entries });
}

interface Checking extends Pick<CheckRequest, 'pin' | 'pause'> {
  act: Check;
  actor: Actor;
  at: Instant;
  isStillRight: EntryTest;
  /** The claims as the person found them, before what they mended with the check. */
  before: ClaimStatus[];
}

async function checkWithin(
  context: Context,
  tx: Queries,
  source: string,
  checking: Checking,
): Promise<ChainRecord<Check>> {
  const { act, actor, at, pin, pause, isStillRight } = checking;
  const state = await sourceState(tx, source);
  const shown = pin === undefined ? null : await pinnedSubject(tx, state, pin);
  const { open, followUp } = (shown ?? state.own).review;
  if (pause && state.source.health.failures === 0)
    throw new StalePin('The page can be read again, so the offer may not have ended.', source, open?.id ?? null);

  const resting = await claimStatusesOn({ ...context, store: tx }, [source]);
  const covered = resting.filter(({ id }) => id === (act.claim ?? id));
  const others = resting.filter((claim) => !covered.includes(claim) && claim.reason !== 'ended');
  const marks = (claim: ClaimStatus): Entry[] =>
    claim.outdated.filter((entry) => entry.source === source && isStillRight(claim, entry));
  const stillRight = covered.flatMap((claim) => marks(claim).map((entry) => ({ claim: claim.id, ...placeIn(entry) })));
  const wrongSince = [...checking.before, ...covered]
    .filter(({ id, reason }) => reason !== 'ended' || id === act.claim)
    .flatMap((claim) => [...claim.outdated, ...claim.mismatches])
    .filter((one) => one.source === source);
  // A card that has a failed check is told what became of it.
  const failed =
    state.source.lastCheck?.result === 'differs'
      ? (await tx.records.checksOf([source])).findLast(({ act }) => act.claim === undefined)
      : undefined;
  const candidates = distinct([
    open?.id,
    followUp?.candidate,
    ...wrongSince.map(({ candidate }) => candidate),
    ...(failed?.act.candidates ?? []),
  ]);
  const record = await tx.records.append<Check>({
    at,
    source,
    actor,
    act: {
      ...act,
      ...(pause && { ended: true }),
      ...(candidates.length > 0 && { candidates }),
      ...(stillRight.length > 0 && { stillRight }),
      ...(others.some(({ assessments }) => !assessments[source]?.updated) && { othersLeft: true }),
    },
  });

  // The cards show the check, and may have come to rest if the claim has ended.
  await tx.outbox.redraw(
    (await tx.candidates.byIds(candidates)).map(({ card }) => card),
    at,
  );

  const check = checkOf(state.source, act.result, at);
  const covers = (lastCheck: LastCheck): boolean => coveredUntil({ ...state.source, lastCheck }) !== null;
  const assessmentAfter = (claim: ClaimStatus): Assessment => {
    const before = claim.assessments[source] ?? UNASSESSED;
    // A check that leaves it wrong buys no time: the deadline of the update stands.
    const awaitedSince = before.updated ? null : state.source.progress.followUp;
    const own = checkOf(factsFor(state.source, before), act.result, at);
    // A check of the whole source must not take a claim's own cover away.
    const isOwn = act.claim !== undefined || (covers(own) && !covers(check));
    return {
      ...before,
      differsSince: before.differsSince && earliest([before.differsSince, awaitedSince]),
      stillRight: [...before.stillRight, ...marks(claim).flatMap((entry) => marksFor(entry, before, state.own.review))],
      check: isOwn ? own : null,
      updatesDone: act.result === 'differs' ? [] : updatesAwaited(state),
    };
  };
  await tx.claims.saveLinks(
    covered.map((claim) => ({ claim: claim.id, source, assessment: assessmentAfter(claim), lapsesAt: null })),
  );
  for (const subject of [
    state.own,
    ...state.keys.filter(({ id, review }) => review.followUp !== null || id === shown?.id),
  ])
    state.take(subject, apply(subject.review, record));
  if (act.claim === undefined) state.update({ lastCheck: check });
  await saveStates(tx, [state], at);
  if (pause) await editWithin(context, tx, source, { paused: true }, actor);
  return record;
}

function marksFor(entry: Entry, { changes }: Assessment, { open, alternates, variants }: Review): Mark[] {
  const scope = alternates || variants.length > 0 ? { changes: distinct([...changes, open?.id]) } : {};
  return [entry.era, ...(entry.otherEras ?? [])].map((era) => ({ ...markOf(entry, era), ...scope }));
}

function placeIn({ value, said, quote }: StillRight): StillRight {
  return { value, said, quote };
}
