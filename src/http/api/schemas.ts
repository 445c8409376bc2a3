import { z } from 'zod';
import { claimIdSchema, claimSchema } from '../../core/claim.js';
import { eventTypes } from '../../core/events.js';
import { fieldName } from '../../core/rule.js';
import { sourceSchema, typedText } from '../../core/source.js';
import { standings } from '../../core/standing.js';

export const DEFAULT_PAGE = 100;
const MAX_PAGE = 1000;

const limits = `must be a whole number from 1 to ${MAX_PAGE}`;

// Strict, because a mistyped `listed` would otherwise put lapsed offers on a portal.
const pageQuery = z.strictObject({
  limit: z.coerce
    .number(limits)
    .int(limits)
    .min(1, limits)
    .max(MAX_PAGE, limits)
    .default(DEFAULT_PAGE)
    .describe('The most items on a page.'),
  after: claimIdSchema.optional().describe('The id after which the page starts. `next` sets it.'),
});

export const sourcesQuery = pageQuery.extend({
  standing: z
    .enum(standings, `must be one of ${standings.join(', ')}`)
    .optional()
    .describe('Only those that stand so.'),
  partner: typedText(500).optional().describe('Only this partner’s sources, or the claims that rest on them.'),
});

export const eventsQuery = pageQuery.extend({
  after: z
    .string()
    .regex(/^\d{1,15}$/, 'must be the id of an event')
    .transform(Number)
    .optional()
    .describe('The id of the last event that you have dealt with. Without it, the oldest that is kept comes first.'),
});

export const claimsQuery = sourcesQuery.extend({
  listed: z
    .enum(['true', 'false'], 'must be true or false')
    .transform((text) => text === 'true')
    .optional()
    .describe('Only the claims that may be shown, or only those that may not.'),
});

/** A third decimal gets a fourth, or a German source would read 1.299 as a thousand and more. */
const numeral = z.number().transform((value) => String(value).replace(/\.\d{3}$/, '$&0'));

const KEPT = 'If left out it is kept, and null removes it.';
const ignored = z.unknown().optional().describe('Ignored, so that an answer to GET can be sent back.');

export const claimBody = z.strictObject({
  sources: claimSchema.shape.sources.describe('The ids of the sources that it rests on.'),
  values: z
    .record(fieldName, z.union([z.string(), numeral], 'must be text or a number'))
    .default({})
    .describe('What you publish, by field. It replaces all earlier values.'),
  name: z.string().nullish().describe(`What editors call it. ${KEPT}`),
  page: z.string().nullish().describe(`Your own page that states it. The next run reads it. ${KEPT}`),
  until: z.string().nullish().describe(`Its last day in the team’s time zone, such as 2026-05-31. ${KEPT}`),
  claim: z.string().optional().describe('If given, the id in the path.'),
  standing: ignored,
  reason: ignored,
  validUntil: ignored,
  listed: ignored,
  lastChecked: ignored,
  outdated: ignored,
  pageError: ignored,
});

/** An entry of `source export`. Its id is the one in the path. */
export const sourceBody = z.strictObject({ ...sourceSchema.shape, id: sourceSchema.shape.id.optional() });

export const eventShape = z.object({
  id: z.int().describe('It rises with each event, with gaps.'),
  type: z.enum(eventTypes),
  timestamp: z.iso.datetime(),
  data: z.looseObject({ source: z.string().optional(), claim: z.string().optional() }),
});

export const diffShape = z.object({
  source: z.string(),
  key: z.string().nullable(),
  pin: z.string(),
  reference: z.string().nullable(),
  candidate: z.string().nullable(),
  diff: z.string().nullable().describe('Unified. Null if nothing is open, a text is gone, or it is too large.'),
});

export const historyShape = z.looseObject({
  source: z.string(),
  at: z.iso.datetime(),
  event: z.string().describe('`revision`, `edit`, `load`, `reply`, or the kind of a decision or check.'),
});
