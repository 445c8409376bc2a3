import { LRUCache } from 'lru-cache';
import { MB } from '../core/size.js';
import type { SourceSpec } from '../core/source.js';
import { type Instant, MINUTE, SECOND } from '../core/time.js';
import type { Responses } from '../retrieve/types.js';
import type { Context } from './context.js';
import { preview, type Preview } from './preview.js';

/** A preview, and when its page was asked for. */
export interface DatedPreview {
  preview: Preview;
  at: Instant;
}

const KEPT_FOR = { survey: 5 * MINUTE, failure: 10 * SECOND };

const recent = new LRUCache<string, DatedPreview>({
  maxSize: 96 * MB,
  sizeCalculation: (known) => 1000 + (known.preview.kind === 'survey' ? sizeOf(known.preview.responses) : 0),
});

/** While somebody works on a rule, the site is asked once and not for each try. Another `session` asks anew. */
export async function recentPreview(context: Context, spec: SourceSpec, session: string): Promise<DatedPreview> {
  const key = [session, spec.url, spec.language, spec.rule.hosts, spec.rule.render].join(' ');
  const known = recent.get(key);
  if (known && Math.abs(context.clock.now() - known.at) < KEPT_FOR[known.preview.kind]) {
    if (known.preview.kind === 'failure') return known;
    const { page, documents } = known.preview.responses;
    const again = await preview(context, spec, { page, documents });
    if (again.kind === 'survey') {
      const responses = { page, documents: new Map([...documents, ...again.responses.documents]) };
      recent.set(key, { ...known, preview: { ...again, responses } });
    }
    return { ...known, preview: again };
  }
  const fresh = { preview: await preview(context, spec), at: context.clock.now() };
  recent.set(key, fresh);
  return fresh;
}

function sizeOf({ page, documents }: Responses): number {
  return [page, ...documents.values()].reduce((sum, { body }) => sum + body.length, 0);
}
