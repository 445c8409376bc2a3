import type { SourceChanges } from '../core/declared.js';
import { ruleSchema } from '../core/rule.js';
import type { SourceSpec } from '../core/source.js';
import { clip } from '../core/words.js';
import type { Survey } from '../read/preview.js';
import type { Context } from './context.js';
import { recentPreview } from './recent-preview.js';

/** What a page suggests for a new source: a name, an anchor, its documents, and `bytes` if it has no text. */
export async function guessSource(context: Context, spec: SourceSpec, session: string): Promise<SourceChanges> {
  const { hosts } = spec.rule;
  const surveyAs = async (watch: Survey['kind']): Promise<Survey | undefined> => {
    const { preview } = await recentPreview(context, { ...spec, rule: ruleSchema.parse({ watch, hosts }) }, session);
    return preview.kind === 'survey' ? preview.survey : undefined;
  };
  const first = await surveyAs('auto');
  if (!first) return { rule: { watch: 'auto', hosts } };
  const watch = first.kind === 'bytes' ? 'bytes' : 'auto';
  const { name = '', anchor = null, minLength } = (watch === 'auto' ? first : await surveyAs(watch))?.proposed ?? {};
  const follow = first.reading.outcome === 'text' && first.reading.format === 'html' ? ['documents'] : undefined;
  return {
    ...(name !== '' && { name: clip(name, 200) }),
    rule: { watch, anchors: anchor === null ? [] : [anchor], minLength, hosts, follow },
  };
}
