import type { Comparison } from '../core/comparison.js';
import type { Raw } from '../core/reading.js';
import { ruleSchema } from '../core/rule.js';
import { isManual, type SourceSpec } from '../core/source.js';
import type { Source } from '../core/stored.js';
import { pageOf } from '../core/url.js';
import { clip } from '../core/words.js';
import { compareWithinLimits } from './within-limits.js';
import type { Context } from './context.js';
import { cachedPreview } from './preview-cache.js';
import { type Preview, previewRaw } from './preview.js';

/** What a source would watch if it were saved like this. */
export interface Trial {
  /** Null for a manual source. */
  preview: Preview | null;
  /** For an edit that was tried on the stored response: what enters and leaves the watch. */
  effect: Comparison | null;
  /** Other sources at the same address. */
  twins: Source[];
}

export async function tryOut(context: Context, spec: SourceSpec, source: Source | undefined): Promise<Trial> {
  const onHost = await context.store.sources.onHosts([new URL(spec.url).hostname]);
  const twins = onHost.filter((other) => other.id !== source?.id && pageOf(other.spec.url) === pageOf(spec.url));
  if (isManual(spec)) return { preview: null, effect: null, twins };

  const stored = source && (await storedResponse(context, source, spec));
  if (!stored) return { preview: await cachedPreview(context, spec), effect: null, twins };
  const tried = await previewRaw(context, stored.raw, spec.rule, spec.language);
  const reading = tried.kind === 'survey' ? tried.survey.reading : null;
  const effect =
    reading?.outcome === 'text' && reading.text !== stored.text
      ? await compareWithinLimits(context.workers, stored.text, reading.text)
      : null;
  return { preview: tried, effect, twins };
}

/** A first guess at a source for an address: the kind that fits, and the name and anchor that its page suggests. */
export async function guess(context: Context, blank: SourceSpec): Promise<{ spec: SourceSpec; trial: Trial }> {
  const trial = await tryOut(context, blank, undefined);
  if (trial.preview?.kind !== 'survey') return { spec: blank, trial };
  const { raw, survey } = trial.preview;
  const kindFits = ruleSchema.parse({ watch: survey.kind });
  const fitting = survey.kind === blank.rule.watch ? trial.preview : await previewRaw(context, raw, kindFits);
  const { name = '', anchor = null, minLength } = fitting.kind === 'survey' ? fitting.survey.proposed : {};

  const rule = { ...kindFits, anchors: anchor === null ? [] : [anchor], ...(minLength !== undefined && { minLength }) };
  const spec = { ...blank, rule, ...(name !== '' && { name: clip(name, 200) }) };
  return { spec, trial: { ...trial, preview: await previewRaw(context, raw, rule) } };
}

/** Of no use for another address, or once the page has stopped being readable. */
async function storedResponse(
  { store }: Context,
  source: Source,
  spec: SourceSpec,
): Promise<{ raw: Raw; text: string } | null> {
  if (source.spec.url !== spec.url || source.spec.language !== spec.language || source.health.failures > 0) return null;
  const version = await store.archive.version(source.id, source.response?.version ?? null);
  const [raw, text] = [await store.archive.raw(version), await store.archive.content(version?.textHash ?? null)];
  return raw && text && { raw, text: text.toString() };
}
