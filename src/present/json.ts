import { z } from 'zod';
import { declared } from '../core/claim.js';
import { isIndex } from '../core/source.js';
import { standingReasons, standings } from '../core/standing.js';
import { warningsOf } from '../core/stored.js';
import { iso } from '../core/time.js';
import { type Warning, warningCodes } from '../core/warning.js';
import type { ClaimStatus } from '../flows/views/claims.js';
import type { SourceStatus } from '../flows/views/status.js';

// The JSON that programs rely on, the same on the command line and over HTTP.

const time = z.iso.datetime().nullable();
const version = z.string().nullable().describe('A fingerprint: the SHA-256 of the text.');

const standing = {
  standing: z.enum(standings),
  reason: z.enum(standingReasons).nullable(),
  validUntil: time.describe('When it lapses if nothing else happens; null once it has.'),
};
const lastChecked = time.describe('When a person last compared our data with the source.');

const warningShape = z.object({ code: z.enum(warningCodes), message: z.string() });

export const sourceShape = z.object({
  source: z.string(),
  url: z.string(),
  ...standing,
  reference: version,
  observed: version,
  observedAt: time,
  candidate: version,
  pin: z.string(),
  reviewDue: time,
  lastChecked,
  warnings: z.array(warningShape).describe('What the last reading could not see, less what was dismissed.'),
  keys: z
    .array(z.object({ key: z.string(), pin: z.string(), reviewDue: time }))
    .optional()
    .describe('Of an index: those that await review.'),
});

const outdatedShape = z.object({
  source: z.string(),
  was: z.string(),
  now: z.string().nullable().describe('What took its place, if that can be told.'),
  where: z.string().describe('The name of the value that states it, or `page`.'),
  quote: z.string().describe('The sentence, or the value.'),
});

export const claimShape = z.object({
  claim: z.string(),
  ...standing,
  listed: z.boolean(),
  lastChecked,
  sources: z.array(z.string()),
  values: z.record(z.string(), z.string()),
  name: z.string().nullable(),
  page: z.string().nullable().describe('Our own page that states it.'),
  until: z.iso.date().nullable().describe('Its last day, in the team’s time zone.'),
  outdated: z.array(outdatedShape).describe('Each figure that a change removed, and that the claim still states.'),
  pageError: z
    .string()
    .nullable()
    .describe('Why it is not known what the page states. `outdated` may then lack entries.'),
});

export function warningsJson(warnings: Warning[]): z.output<typeof warningShape>[] {
  return warnings.map(({ code, message }) => ({ code, message }));
}

export function sourceJson(status: SourceStatus): z.output<typeof sourceShape> {
  const { source, standing, reason, pin } = status;
  const { reference, observed, open } = status.own.review;
  const keys = status.keys.map(({ subject, ...key }) => ({
    key: subject.key ?? '',
    pin: key.pin,
    reviewDue: iso(key.reviewDue),
  }));
  return {
    source: source.id,
    url: source.spec.url,
    standing,
    reason,
    validUntil: iso(status.validUntil),
    reference,
    observed: observed?.version ?? null,
    observedAt: iso(observed?.at ?? null),
    candidate: open?.version ?? null,
    pin,
    reviewDue: iso(status.reviewDue),
    lastChecked: iso(source.lastCheck?.at ?? null),
    warnings: warningsJson(warningsOf(source)),
    ...((isIndex(source.spec) || keys.length > 0) && { keys }),
  };
}

export function claimJson(claim: ClaimStatus): z.output<typeof claimShape> {
  const { id, standing, reason, validUntil, listed, lastChecked, outdated, pageError } = claim;
  return {
    claim: id,
    standing,
    reason,
    validUntil: iso(validUntil),
    listed,
    lastChecked: iso(lastChecked),
    ...declared(claim),
    outdated: outdated.map(({ source, was, now, value, quote }) => ({
      source,
      was: was.text,
      now,
      where: value ?? 'page',
      quote,
    })),
    pageError,
  };
}
