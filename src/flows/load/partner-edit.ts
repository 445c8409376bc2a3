import type { Readable } from '../../core/reading.js';
import type { Source, Version } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { readAgain } from '../../retrieve/retrieve.js';
import type { Context } from '../context.js';

/**
 * When the partner's rule was edited, if this is the first reading since, and the accepted response reads the same under
 * that rule. What the rule now leaves out may have changed, as a counter will have.
 */
export async function partnerEditBehind(
  context: Context,
  { id, spec, revision, response }: Source,
  reference: Version,
  reading: Readable,
): Promise<Instant | undefined> {
  const { store } = context;
  if (spec.partner === undefined || response?.revision === revision) return undefined;
  const edit = (await store.sources.revisions(id)).find((each) => each.revision === revision);
  const accepted = edit?.partner ? await store.archive.responses(reference) : null;
  const again = accepted && (await readAgain(context, spec, accepted));
  return again?.fingerprint === reading.fingerprint ? edit?.at : undefined;
}
