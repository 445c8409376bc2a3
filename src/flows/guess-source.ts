import type { SourceChanges } from '../core/declared.js';
import { ruleSchema } from '../core/rule.js';
import type { SourceSpec } from '../core/source.js';
import { clip } from '../core/words.js';
import type { Survey } from '../read/preview.js';
import { betterInBrowser } from './browser-need.js';
import type { Context } from './context.js';
import type { Preview } from './preview.js';
import { recentPreview } from './recent-preview.js';

/** What a page suggests for a new source: a name, an anchor, its documents, the browser, and `bytes` if it has no text. */
export async function guessSource(context: Context, spec: SourceSpec, session: string): Promise<SourceChanges> {
  const { hosts } = spec.rule;
  const previewOf = async (tried: SourceSpec): Promise<Preview> =>
    (await recentPreview(context, tried, session)).preview;
  const watching = (watch: Survey['kind']): SourceSpec => ({ ...spec, rule: ruleSchema.parse({ watch, hosts }) });
  const plain = await previewOf(watching('auto'));
  if (plain.kind !== 'survey') return { rule: { watch: 'auto', hosts } };
  const rendered = await betterInBrowser(context, watching('auto'), plain, previewOf);
  const first = (rendered ?? plain).survey;
  const watch = first.kind === 'bytes' ? 'bytes' : 'auto';
  const fitting = watch === 'auto' ? (rendered ?? plain) : await previewOf(watching(watch));
  const { name = '', anchor = null, minLength } = fitting.kind === 'survey' ? fitting.survey.proposed : {};
  const follow = first.reading.outcome === 'text' && first.reading.format === 'html' ? ['documents'] : undefined;
  return {
    ...(name !== '' && { name: clip(name, 200) }),
    rule: {
      watch,
      anchors: anchor === null ? [] : [anchor],
      minLength,
      hosts,
      follow,
      ...(rendered && { render: true }),
    },
  };
}
