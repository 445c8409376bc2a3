import { LRUCache } from 'lru-cache';
import { MB } from '../core/size.js';
import type { SourceSpec } from '../core/source.js';
import { type Instant, MINUTE, SECOND } from '../core/time.js';
import type { Context } from './context.js';
import { preview, type Preview, previewRaw } from './preview.js';

/** A preview, and when its page was asked for. */
export interface DatedPreview {
  preview: Preview;
  at: Instant;
}

const KEPT_FOR = { survey: 5 * MINUTE, failure: 10 * SECOND };

const recent = new LRUCache<string, DatedPreview>({
  maxSize: 32 * MB,
  sizeCalculation: (known) => 1000 + (known.preview.kind === 'survey' ? known.preview.raw.body.length : 0),
});

/** While somebody works on a rule, the site is asked once and not for each try. Another `session` asks anew. */
export async function recentPreview(context: Context, spec: SourceSpec, session: string): Promise<DatedPreview> {
  const key = [session, spec.url, spec.language].join(' ');
  const known = recent.get(key);
  if (known && Math.abs(context.clock.now() - known.at) < KEPT_FOR[known.preview.kind]) {
    if (known.preview.kind === 'failure') return known;
    return { ...known, preview: await previewRaw(context, known.preview.raw, spec.rule, spec.language) };
  }
  const fresh = { preview: await preview(context, spec), at: context.clock.now() };
  recent.set(key, fresh);
  return fresh;
}
