import { z } from 'zod';
import type { Actor } from './records.js';
import { fieldName } from './rule.js';
import { slugSchema, typedText } from './source.js';
import type { Instant } from './time.js';

const MAX_SOURCES = 100;
const MAX_VALUES = 100;

/** Portals bring their own ids, so these are freer than a source's. */
export const claimIdSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w.:-]{0,199}$/, 'must be up to 200 letters, digits and . _ : -, such as acme-summer-offer');

export const claimSchema = z.strictObject({
  id: claimIdSchema,
  sources: z
    .array(slugSchema)
    .min(1, 'must name at least one source')
    .max(MAX_SOURCES)
    .overwrite((ids) => [...new Set(ids)].sort()),
  /** What we publish, by field. */
  values: z
    .record(fieldName, typedText(500))
    .refine((values) => Object.keys(values).length <= MAX_VALUES, `must not be more than ${MAX_VALUES}`)
    .default({}),
});

/** Something we publish that rests on one or more sources. */
export type Claim = z.output<typeof claimSchema>;

/** What a claim said from `at` on. No sources means that it was removed. */
export interface Publication extends Omit<Claim, 'id'> {
  claim: string;
  at: Instant;
  actor: Actor;
}
