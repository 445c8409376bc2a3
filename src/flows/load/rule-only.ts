import type { Raw, Readable } from '../../core/reading.js';
import type { Difference } from '../../core/review/groups.js';
import { type Rule, ruleSchema } from '../../core/rule.js';
import type { Source, Version } from '../../core/stored.js';
import { READER_VERSION } from '../../read/version.js';
import type { Context } from '../context.js';
import { readWithinLimits } from '../within-limits.js';

const WHOLE_PAGE = ruleSchema.parse({ select: 'body', minLength: 1 });

/** Our rule or our reader, if the reference's response and the new one agree under the old way of reading and the new. */
export async function whatOfOursChanged(
  { store, workers }: Context,
  source: Source,
  reference: Version,
  newRaw: Raw,
  reading: Readable,
): Promise<Difference['onlyOurs']> {
  const sameReader = reference.reader === READER_VERSION;
  const sameRule = reference.revision === source.revision;
  if (sameReader && sameRule) return null;
  const oldRaw = await store.archive.raw(reference);
  const old = (await store.sources.revisions(source.id)).find(({ revision }) => revision === reference.revision);
  if (!oldRaw || !old) return null;

  const read = async (raw: Raw, rule: Rule, language?: string | null): Promise<Readable | null> => {
    const result = await readWithinLimits(workers, raw, rule, language);
    return result.outcome === 'text' ? result : null;
  };
  const agreedBefore = async (): Promise<boolean> => {
    if (Buffer.compare(oldRaw.body, newRaw.body) === 0) return true;
    if (sameReader) return (await read(newRaw, old.rule, old.language))?.fingerprint === reference.fingerprint;
    // The old reader cannot be run any more. What it kept and this one drops must still stand on the page.
    const [before, after] = [await read(oldRaw, WHOLE_PAGE), await read(newRaw, WHOLE_PAGE)];
    const accepted = (await store.archive.content(reference.textHash))?.toString() ?? '';
    return !before || !after
      ? before === after
      : standAsTheyStood(linesOnlyIn(accepted, reading.text), before.text, after.text);
  };
  if ((await read(oldRaw, source.spec.rule, source.spec.language))?.fingerprint !== reading.fingerprint) return null;
  return (await agreedBefore()) ? (sameRule ? 'reader' : 'rule') : null;
}

/** Two readers may space and mark a line differently, so only its letters and digits count. */
function linesOf(text: string): string[] {
  return text
    .replace(/[^\p{L}\p{N}\n]/gu, '')
    .split('\n')
    .filter(Boolean);
}

function linesOnlyIn(text: string, other: string): Set<string> {
  const others = new Set(linesOf(other));
  return new Set(linesOf(text).filter((line) => !others.has(line)));
}

/** Whether each of the lines that a page had is still there, between the same neighbours. */
function standAsTheyStood(lines: Set<string>, before: string, after: string): boolean {
  const settings = (page: string): string =>
    linesOf(page)
      .flatMap((line, index, all) => (lines.has(line) ? [all[index - 1], line, all[index + 1]] : []))
      .join('\n');
  return settings(before) === settings(after);
}
