import type { Raw, Readable } from '../../core/reading.js';
import { type Rule, ruleSchema } from '../../core/rule.js';
import type { Source, Version } from '../../core/stored.js';
import { READER_VERSION } from '../../read/version.js';
import { readWithinLimits } from '../within-limits.js';
import type { Context } from '../context.js';

const WHOLE_PAGE = ruleSchema.parse({ select: 'body', minLength: 1 });

/** True only if the reference's response and the new one agree under the old rule and under the new. */
export async function onlyTheRuleChanged(
  { store, workers }: Context,
  source: Source,
  reference: Version,
  newRaw: Raw,
  reading: Readable,
): Promise<boolean> {
  const sameReader = reference.reader === READER_VERSION;
  if (sameReader && reference.revision === source.revision) return false;
  const oldRaw = await store.archive.raw(reference);
  const old = (await store.sources.revisions(source.id)).find(({ revision }) => revision === reference.revision);
  if (!oldRaw || !old) return false;

  const versionOf = async (raw: Raw, rule: Rule, language?: string | null): Promise<string | null> => {
    const result = await readWithinLimits(workers, raw, rule, language);
    return result.outcome === 'text' ? result.fingerprint : null;
  };
  if ((await versionOf(oldRaw, source.spec.rule, source.spec.language)) !== reading.fingerprint) return false;
  if (Buffer.compare(oldRaw.body, newRaw.body) === 0) return true;
  if (sameReader) return (await versionOf(newRaw, old.rule, old.language)) === reference.fingerprint;

  // The old reader cannot be run any more, and may have kept what this one drops. So all of the page must agree.
  const wholeOld = await versionOf(oldRaw, WHOLE_PAGE);
  return wholeOld !== null && wholeOld === (await versionOf(newRaw, WHOLE_PAGE));
}
