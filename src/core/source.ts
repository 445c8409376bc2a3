import { z } from 'zod';
import { MAX_INTERVAL, MIN_INTERVAL, parseInterval } from './interval.js';
import { ruleSchema } from './rule.js';
import { CHANNEL_ID, personOrGroupSchema } from './slack-ids.js';
import { DAY } from './time.js';
import { urlProblem } from './url.js';
import { storable } from './words.js';

export const slugSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9._-]{0,74}$/, 'must be up to 75 lower-case letters, digits and hyphens, such as acme-summer');

/** Text that a person typed, made fit for the database. */
export function typedText(max: number): z.ZodString {
  return z
    .string()
    .overwrite((text) => storable(text).trim())
    .min(1, 'must not be empty')
    .max(max, `must not be longer than ${max} characters`);
}

export const urlSchema = z
  .string()
  .trim()
  .superRefine((address, context) => {
    const problem = urlProblem(address);
    if (problem !== null) context.addIssue({ code: 'custom', message: problem });
  })
  .transform((address) => new URL(address).href);

export const timeOfDaySchema = z
  .string()
  .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'must be a time of day, such as 06:00')
  .overwrite((time) => time.padStart(5, '0'));

const intervalSchema = z.string().superRefine((text, context) => {
  const ms = parseInterval(text);
  if (ms === null) context.addIssue({ code: 'custom', message: 'must be an interval, such as 30m, 6h, 1d or 2w' });
  else if (ms < MIN_INTERVAL) context.addIssue({ code: 'custom', message: 'must be at least 5 minutes' });
  else if (ms > MAX_INTERVAL) context.addIssue({ code: 'custom', message: 'must be at most 366 days' });
});

const days = z.int('must be a whole number of days').min(1, 'must be at least 1').max(3650, 'must be at most 3650');

function isLanguageTag(tag: string): boolean {
  try {
    return /^[a-z]{2,3}(-|$)/i.test(tag) && Intl.getCanonicalLocales(tag).length === 1;
  } catch {
    return false;
  }
}

/** Everything that people say about a source. This is also the shape of an entry in `source export`. */
export const sourceSchema = z
  .strictObject({
    id: slugSchema,
    url: urlSchema,
    name: typedText(500).optional(),
    partner: typedText(500).optional(),
    tags: z.array(typedText(100)).max(50).default([]),
    owner: personOrGroupSchema.optional(),
    channel: z.string().regex(CHANNEL_ID, 'must be the Slack id of a channel (C…)').optional(),
    language: z.string().refine(isLanguageTag, 'must be a language tag, such as de or en-GB').optional(),
    runbook: typedText(3000).optional(),
    every: intervalSchema.default('1d'),
    at: timeOfDaySchema.optional(),
    reviewDays: days.default(14),
    freshDays: days.optional(),
    checkDays: days.optional(),
    approvals: z.literal([1, 2], 'must be 1 or 2').optional(),
    paused: z.boolean().default(false),
    rule: ruleSchema.prefault({}),
  })
  .refine(({ at, every }) => at === undefined || (parseInterval(every) ?? 0) % DAY === 0, {
    path: ['at'],
    error: 'needs an interval of whole days',
  });

export type SourceSpec = z.output<typeof sourceSchema>;

/** Never fetched: only checks by hand vouch for it. */
export function isManual(spec: Pick<SourceSpec, 'rule'>): boolean {
  return spec.rule.watch === 'manual';
}

/** Its keys are reviewed one by one, in place of its text. */
export function isIndex({ rule }: Pick<SourceSpec, 'rule'>): boolean {
  return rule.watch === 'sentinels';
}

/** An id made from a name or an address. */
export function slugify(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/^https:\/\/(www\.)?|\p{M}/gu, '')
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 60)
    .replace(/^-|-$/g, '');
}

/** The wanted id, or it with the first number that makes it free. */
export function freeId(wanted: string, taken: ReadonlySet<string>): string {
  let id = wanted;
  for (let n = 2; taken.has(id); n++) id = `${wanted.slice(0, 65)}-${n}`;
  return id;
}
