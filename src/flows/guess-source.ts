import type { SourceChanges } from '../core/declared.js';
import { ruleSchema } from '../core/rule.js';
import type { SourceSpec } from '../core/source.js';
import { clip } from '../core/words.js';
import type { Survey } from '../read/preview.js';
import type { Context } from './context.js';
import { recentPreview } from './recent-preview.js';

/** What a page suggests for a new source: the kind that fits, a name, an anchor and its documents. Nothing, if it does not load. */
export async function guessSource(context: Context, spec: SourceSpec, session: string): Promise<SourceChanges> {
  const { hosts } = spec.rule;
  const surveyAs = async (watch?: Survey['kind']): Promise<Survey | undefined> => {
    const { preview } = await recentPreview(context, { ...spec, rule: ruleSchema.parse({ watch, hosts }) }, session);
    return preview.kind === 'survey' ? preview.survey : undefined;
  };
  const first = await surveyAs();
  if (!first) return { rule: { hosts } };
  const watch = first.kind;
  const { name = '', anchor = null, minLength } = (watch === 'text' ? first : await surveyAs(watch))?.proposed ?? {};
  const follow = first.reading.outcome === 'text' && first.reading.format === 'html' ? ['documents'] : undefined;
  return {
    ...(name !== '' && { name: clip(name, 200) }),
    rule: { watch, anchors: anchor === null ? [] : [anchor], minLength, hosts, follow },
  };
}
