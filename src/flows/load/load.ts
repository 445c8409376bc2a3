import { isDeepStrictEqual } from 'node:util';
import { excerptOf } from '../../core/load.js';
import type { Raw, Readable } from '../../core/reading.js';
import { Refusal } from '../../core/refusal.js';
import { isAccepted } from '../../core/review/state.js';
import { FULL_LOAD_EVERY } from '../../core/schedule.js';
import type { LastResponse, Source } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { READER_VERSION } from '../../read/version.js';
import { failedReading, retrieve } from '../../retrieve/retrieve.js';
import { pack } from '../../store/packing.js';
import type { Context } from '../context.js';
import { sourceState } from '../state/source-state.js';
import { compareWithinLimits } from '../within-limits.js';
import { type Attempt, crashed, type Finding, type NewVersion } from './attempt.js';
import { indexStateOf, type Reviewed, reviewedOf } from './index-keys.js';
import { partnerEditBehind } from './partner-edit.js';
import { whatOfOursChanged } from './rule-only.js';

export interface LoadOptions {
  signal: AbortSignal;
  /** When a person asked for it. Nothing that the site said before then is relied on: no robots.txt, no validators. */
  forcedAt: Instant | undefined;
}

type Found = Pick<Attempt, 'hops' | 'finding'>;

/** Retrieves a leased source, and does the slow work on what is new. It writes nothing: `recordAttempts` does. */
export async function load(shared: Context, source: Source, options: LoadOptions): Promise<Attempt> {
  const log = shared.log.child({ load: `${source.leaseRun ?? 0}/${source.id}`, source: source.id });
  const { hops, finding } = await find({ ...shared, log }, source, options).catch((error: unknown): Found => {
    if (error instanceof Refusal) {
      const { message } = error;
      return { hops: [], finding: failedReading({ outcome: 'unreadable', reason: 'malformed', message, text: '' }) };
    }
    log.error({ err: error }, 'A load failed inside Smallprint');
    return {
      hops: [],
      finding: crashed('Smallprint itself failed on this page. Its log has the cause; it will try again.'),
    };
  });
  log.debug({ result: finding.kind, status: hops.at(-1)?.status }, 'A load ended');
  return { source, at: shared.clock.now(), hops, finding };
}

async function find(context: Context, source: Source, { signal, forcedAt }: LoadOptions): Promise<Found> {
  const now = context.clock.now();
  const reviewed = await reviewedOf(context.workers, source.spec.rule);
  const last = comparableResponse(source, reviewed);
  const conditional = last?.validators && forcedAt === undefined && Math.abs(now - last.fullLoadAt) < FULL_LOAD_EVERY;
  const fullLoadAt = conditional ? last.fullLoadAt : now;
  const previous = last ? { ...last, validators: conditional ? last.validators : null } : undefined;

  const { hops, ...retrieval } = await retrieve(context, source.spec, { previous, signal, robotsNotBefore: forcedAt });
  if (retrieval.kind === 'failure' || retrieval.kind === 'unfinished') return { hops, finding: retrieval };
  if (retrieval.kind === 'same') {
    if (!last) throw new Error('A response was taken for the last one, and there is none.');
    const response = { ...last, ...retrieval.page, fullLoadAt };
    return { hops, finding: { kind: 'readable', response, newVersion: null, index: null } };
  }

  const { reading, page } = retrieval;
  if (reading.outcome === 'unreadable') return { hops, finding: failedReading(reading) };
  const { fingerprint: version, fields } = reading;
  const known = last?.version === version && isDeepStrictEqual(last.fields, fields);
  const finding: Finding = {
    kind: 'readable',
    response: {
      ...page.receipt,
      fullLoadAt,
      version,
      fields,
      warnings: reading.warnings ?? [],
      revision: source.revision,
      reader: READER_VERSION,
      reviewedHash: reviewed.hash,
    },
    newVersion: known ? null : await newVersionOf(context, source, page.raw, reading),
    index: reading.items ? await indexStateOf(context, source, reading, reviewed) : null,
  };
  return { hops, finding };
}

/** The last response, if it was judged as one would be now. */
function comparableResponse({ response, revision }: Source, reviewed: Reviewed): LastResponse | null {
  return response?.revision === revision &&
    response.reader === READER_VERSION &&
    response.reviewedHash === reviewed.hash
    ? response
    : null;
}

async function newVersionOf(context: Context, source: Source, raw: Raw, reading: Readable): Promise<NewVersion> {
  const [text, body, change] = await Promise.all([
    pack(reading.text),
    pack(raw.body),
    changeOf(context, source, raw, reading),
  ]);
  return {
    text,
    body,
    change,
    title: reading.title,
    places: reading.places ?? null,
    characters: reading.text.length,
    excerpt: excerptOf(reading.text),
  };
}

async function changeOf(context: Context, source: Source, raw: Raw, reading: Readable): Promise<NewVersion['change']> {
  if (!source.progress.accepted || reading.items) return null;
  const { store, workers } = context;
  const { review } = (await sourceState(store, source.id, { evenRemoved: true })).own;
  const reference = isAccepted(review, reading.fingerprint)
    ? undefined
    : await store.archive.version(source.id, review.reference);
  const before = await store.archive.content(reference?.textHash ?? null);
  if (!reference || !before) return null;

  const realChangeIsOpen = review.open !== null && !review.open.ruleOnly;
  return {
    reference: reference.fingerprint,
    signature: (await compareWithinLimits(workers, before.toString(), reading.text)).signature,
    partnerEdit: await partnerEditBehind(context, source, reference, reading),
    onlyOurs: realChangeIsOpen ? null : await whatOfOursChanged(context, source, reference, raw, reading),
  };
}
