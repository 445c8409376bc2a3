import { isDeepStrictEqual } from 'node:util';
import { excerptOf } from '../../core/load.js';
import type { Readable } from '../../core/reading.js';
import { Refusal } from '../../core/refusal.js';
import { isAccepted } from '../../core/review/state.js';
import { FULL_LOAD_EVERY } from '../../core/schedule.js';
import type { LastResponse, Source } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { READER_VERSION } from '../../read/version.js';
import { failedReading } from '../../retrieve/response.js';
import { retrieve } from '../../retrieve/retrieve.js';
import type { Retrieved, Tools } from '../../retrieve/types.js';
import { pack } from '../../store/packing.js';
import type { BrowserProbes } from '../browser-need.js';
import type { Context } from '../context.js';
import { sourceState } from '../state/source-state.js';
import { compareWithinLimits } from '../within-limits.js';
import { type Attempt, type AttemptResult, crashed, type NewVersion } from './attempt.js';
import { indexStateOf, type Reviewed, reviewedOf } from './index-keys.js';
import { otherFormat } from './other-format.js';
import { type LastParts, lastPartsOf, partsToStore } from './parts.js';
import { failureBehind, mayNeedBrowser, screenshotOf, warningsToKeep } from './rendering.js';
import { isOursSince, partnerEditBehind, whatOfOursChanged } from './rule-only.js';

export interface LoadOptions {
  signal: AbortSignal;
  /** When a person asked for it. Nothing that the site said before then is relied on: no robots.txt, no validators. */
  forcedAt: Instant | undefined;
  documentTools: Tools;
  probes: BrowserProbes;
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

async function find(context: Context, source: Source, { forcedAt, probes, ...options }: LoadOptions): Promise<Found> {
  const now = context.clock.now();
  const reviewed = await reviewedOf(context.workers, source.spec.rule);
  const last = comparableResponse(source, reviewed);
  const conditional = last !== null && forcedAt === undefined && Math.abs(now - last.fullLoadAt) < FULL_LOAD_EVERY;
  const fullLoadAt = conditional ? last.fullLoadAt : now;
  const previous = last ? { ...last, validators: conditional ? last.validators : null } : undefined;
  const earlier = await lastPartsOf(context, source, conditional);

  const { hops, ...retrieval } = await retrieve(context, source.spec, {
    ...options,
    previous,
    earlier,
    robotsNotBefore: forcedAt,
  });
  if (retrieval.kind === 'failure' || retrieval.kind === 'unfinished') return { hops, finding: retrieval };
  if (retrieval.kind === 'same') {
    if (!last) throw new Error('A response was taken for the last one, and there is none.');
    const response = { ...last, ...retrieval.page, documents: retrieval.documents, fullLoadAt };
    return { hops, finding: { kind: 'readable', response, newVersion: null, index: null } };
  }

  const { reading, page, documents } = retrieval;
  const failure = failureBehind(retrieval, source);
  if (failure) return { hops, finding: { kind: 'failure', failure, text: '', retryAt: null } };
  if (mayNeedBrowser(reading, source)) probes.start(source, { raw: page.raw, reading });
  if (reading.outcome === 'unreadable') return { hops, finding: failedReading(reading) };
  const refused = await otherFormat(context, source, last, reading);
  if (refused) return { hops, finding: refused };
  const { fingerprint: version, format, fields } = reading;
  const known = last?.version === version && isDeepStrictEqual(last.fields, fields);
  const finding: AttemptResult = {
    kind: 'readable',
    response: {
      ...page.receipt,
      fullLoadAt,
      version,
      format,
      fields,
      documents,
      warnings: warningsToKeep(reading, source),
      ...(page.raw.rendered && { rendered: true }),
      revision: source.revision,
      reader: READER_VERSION,
      reviewedHash: reviewed.hash,
    },
    newVersion: known ? null : await newVersionOf(context, source, { ...retrieval, reading }, earlier),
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

async function newVersionOf(
  context: Context,
  source: Source,
  retrieved: Retrieved & { reading: Readable },
  earlier: LastParts | undefined,
): Promise<NewVersion> {
  const {
    reading,
    page: { raw },
  } = retrieved;
  const [text, body, parts, change] = await Promise.all([
    pack(reading.text),
    pack(raw.body),
    partsToStore(retrieved, earlier),
    changeOf(context, source, retrieved, earlier),
  ]);
  return {
    text,
    body,
    ...parts,
    screenshot: await screenshotOf(context, source, retrieved.page, reading),
    change,
    title: reading.title,
    places: reading.places ?? null,
    characters: reading.text.length,
    excerpt: excerptOf(reading.text),
  };
}

async function changeOf(
  context: Context,
  source: Source,
  retrieved: Retrieved & { reading: Readable },
  earlier: LastParts | undefined,
): Promise<NewVersion['change']> {
  const { reading } = retrieved;
  if (!source.progress.accepted || reading.items) return null;
  const { store, workers } = context;
  const { review } = (await sourceState(store, source.id, { evenRemoved: true })).own;
  const reference = isAccepted(review, reading.fingerprint)
    ? undefined
    : await store.archive.version(source.id, review.reference);
  const before = await store.archive.content(reference?.textHash ?? null);
  if (!reference || !before) return null;

  const places = { before: reference.places, after: reading.places };

  return {
    reference: reference.fingerprint,
    signature: (await compareWithinLimits(workers, before.toString(), reading.text, places)).signature,
    partnerEdit: await partnerEditBehind(context, source, reference, reading),
    onlyOurs: (await isOursSince(context, source, review.open, retrieved, earlier))
      ? await whatOfOursChanged(context, source, reference, retrieved, earlier)
      : null,
  };
}
