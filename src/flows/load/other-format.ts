import { FORMAT_NAMES } from '../../core/format.js';
import type { Readable } from '../../core/reading.js';
import { ruleSchema } from '../../core/rule.js';
import type { LastResponse, Source } from '../../core/stored.js';
import type { Failed } from '../../retrieve/types.js';
import type { Context } from '../context.js';
import { sourceState } from '../state/source-state.js';

const ANY_FORMAT = ruleSchema.parse({ watch: 'auto' });

/** Under `auto`, the failure for a response of another format than the reference's, unless a person has allowed it. */
export async function otherFormat(
  { store, workers }: Context,
  source: Source,
  last: LastResponse | null,
  { format, text }: Readable,
): Promise<Failed | null> {
  const { watch, allowFormat } = source.spec.rule;
  // The last response passed this same test.
  if (watch !== 'auto' || !source.progress.accepted || !format || [allowFormat, last?.format].includes(format))
    return null;
  const { review } = (await sourceState(store, source.id, { evenRemoved: true })).own;
  const accepted = await store.archive.raw(await store.archive.version(source.id, review.reference));
  const before = accepted && (await workers.run('formatUnder', accepted, ANY_FORMAT));
  if (!before || before === format) return null;
  const message =
    `The address gives ${FORMAT_NAMES[format]}, but the accepted version is ${FORMAT_NAMES[before]}. ` +
    `If that is the right document, have it read as a new version (allowFormat: ${format}).`;
  return {
    kind: 'failure',
    failure: { outcome: 'unreadable', reason: 'content_type', message, format },
    text,
    retryAt: null,
  };
}
