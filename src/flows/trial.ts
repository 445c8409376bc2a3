import { isDeepStrictEqual } from 'node:util';
import type { Comparison } from '../core/comparison.js';
import { hasFailed } from '../core/documents.js';
import { REJECTED } from '../core/load.js';
import type { Places, Readable } from '../core/reading.js';
import { isManual, type SourceSpec } from '../core/source.js';
import type { Source } from '../core/stored.js';
import type { Instant } from '../core/time.js';
import { addressKey } from '../core/url.js';
import type { Fix } from '../core/warning.js';
import type { Responses } from '../retrieve/types.js';
import type { Context } from './context.js';
import { fixesFor } from './fixes.js';
import { preview as previewOf } from './preview.js';
import { type DatedPreview, recentPreview } from './recent-preview.js';
import { sourceState } from './state/source-state.js';
import { compareWithinLimits } from './within-limits.js';

/** What a source would watch if it were saved like this. */
export interface Trial {
  /** Null for a manual source. */
  page: DatedPreview | null;
  /** For an edit of the rule: what enters and leaves the watch. */
  effect: Comparison | null;
  /** Other sources at the same address. */
  twins: Source[];
  /** For a new source: the removed ones that had its address. */
  removed: Source[];
}

/** `session` is the same for all tries in one dialog. */
export async function tryOut(
  context: Context,
  spec: SourceSpec,
  source: Source | undefined,
  session: string,
): Promise<Trial> {
  const onHost = await context.store.sources.onHosts([new URL(spec.url).hostname], { evenRemoved: !source });
  const others = onHost.filter(
    (other) => other.id !== source?.id && addressKey(other.spec.url) === addressKey(spec.url),
  );
  return {
    ...(isManual(spec) ? { page: null, effect: null } : await readUnder(context, spec, source, session)),
    twins: others.filter(({ removedAt }) => removedAt === null),
    removed: others.filter(({ removedAt }) => removedAt !== null),
  };
}

async function readUnder(
  context: Context,
  spec: SourceSpec,
  source: Source | undefined,
  session: string,
): Promise<Pick<Trial, 'page' | 'effect'>> {
  const stored = source && (await storedResponse(context, source, spec));
  if (!stored) {
    const page = await recentPreview(context, spec, session);
    return { page: source ? await unlessRejected(context, source, page) : page, effect: null };
  }
  // The copy cannot show what has changed since in the parts that were not watched, and another rule may take those in.
  if (!stored.isLatest && !isDeepStrictEqual(spec.rule, source.spec.rule)) {
    const before = await recentPreview(context, source.spec, session);
    const page = await recentPreview(context, spec, session);
    return { page, effect: await effectOf(context, readingIn({ page: before }), page) };
  }
  const page = { preview: await previewOf(context, spec, stored.responses), at: stored.at };
  return { page, effect: await effectOf(context, stored, page) };
}

interface PlacedText {
  text: string;
  places?: Places | null | undefined;
}

async function effectOf(
  { workers }: Context,
  before: PlacedText | null,
  page: DatedPreview,
): Promise<Comparison | null> {
  const after = readingIn({ page });
  return before && after && before.text !== after.text
    ? compareWithinLimits(workers, before.text, after.text, { before: before.places, after: after.places })
    : null;
}

export function readingIn({ page }: Pick<Trial, 'page'>): Readable | null {
  const reading = page?.preview.kind === 'survey' ? page.preview.survey.reading : null;
  return reading?.outcome === 'text' ? reading : null;
}

/** What would get past a redirect that was refused, or a document that failed. */
export function fixesIn({ page }: Trial): Map<string, Fix> {
  const preview = page?.preview;
  if (preview?.kind === 'survey') return fixesFor(preview.documents.filter(hasFailed), undefined);
  return fixesFor([], preview?.failure.host);
}

/** A load would fail on a text that somebody set aside as the wrong page. */
async function unlessRejected({ store }: Context, { id }: Source, page: DatedPreview): Promise<DatedPreview> {
  const { preview } = page;
  if (preview.kind !== 'survey' || preview.survey.reading.outcome !== 'text') return page;
  const { fingerprint, text } = preview.survey.reading;
  if (!(await sourceState(store, id)).own.review.wrongPages.includes(fingerprint)) return page;
  return { ...page, preview: { ...preview, survey: { ...preview.survey, reading: { ...REJECTED, text } } } };
}

/** Of no use for another address, or once the page has stopped being readable. */
async function storedResponse(
  { store }: Context,
  source: Source,
  spec: SourceSpec,
): Promise<(PlacedText & { responses: Responses; at: Instant; isLatest: boolean }) | null> {
  const { failures, latest } = source.health;
  if (source.spec.url !== spec.url || source.spec.language !== spec.language || failures > 0 || !latest) return null;
  const revisions = await store.sources.revisions(source.id);
  if (revisions.find(({ revision }) => revision === source.response?.revision)?.url !== spec.url) return null;
  const version = await store.archive.version(source.id, source.response?.version ?? null);
  if (version?.rendered && !spec.rule.render) return null;
  const [responses, text] = [
    await store.archive.responses(version),
    await store.archive.content(version?.textHash ?? null),
  ];
  if (!version || !responses || !text) return null;
  // A text keeps the copy with which it first came. What is not watched may have changed since.
  const isLatest = version.bodyHash === source.response?.bodyHash;
  return {
    responses,
    text: text.toString(),
    places: version.places,
    at: isLatest ? latest.at : version.firstSeenAt,
    isLatest,
  };
}
