import { z } from 'zod';
import { isIndex } from '../core/source.js';
import { standingReasons, standings } from '../core/standing.js';
import { warningsOf } from '../core/stored.js';
import { iso } from '../core/time.js';
import { type Warning, warningCodes } from '../core/warning.js';
import type { ClaimStatus } from '../flows/claims.js';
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

export const claimShape = z.object({
  claim: z.string(),
  ...standing,
  listed: z.boolean(),
  lastChecked,
  sources: z.array(z.string()),
  values: z.record(z.string(), z.string()),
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

export function claimJson({
  id,
  standing,
  reason,
  validUntil,
  listed,
  lastChecked,
  sources,
  values,
}: ClaimStatus): z.output<typeof claimShape> {
  return {
    claim: id,
    standing,
    reason,
    validUntil: iso(validUntil),
    listed,
    lastChecked: iso(lastChecked),
    sources,
    values,
  };
}
