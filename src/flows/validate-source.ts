import { z } from 'zod';
import type { SourceChanges } from '../core/declared.js';
import { resolveSource } from '../core/partner.js';
import { type Rule, ruleSchema } from '../core/rule.js';
import { sourceSchema, type SourceSpec } from '../core/source.js';
import { validate } from '../core/validate.js';
import { tasks } from './tasks.js';

const readingSchema = z.object({ rule: ruleSchema, language: sourceSchema.shape.language });

/** Refuses what could never be watched. A rule's size is bounded, so compiling it needs no worker. */
export async function validateSource(changes: SourceChanges): Promise<SourceSpec> {
  const { spec } = resolveSource(changes, undefined);
  await tasks.checkRule(spec.rule);
  return spec;
}

export async function validateReading(
  rule: Record<string, unknown>,
  language?: string,
): Promise<{ rule: Rule; language?: string }> {
  const reading = validate(readingSchema, { rule: present(rule), language });
  await tasks.checkRule(reading.rule);
  return reading;
}

function present(keys: object): object {
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== null && value !== undefined));
}
