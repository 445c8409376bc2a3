import { z } from 'zod';
import {
  type Declared,
  keysOf,
  NOTHING_DECLARED,
  onlyKeys,
  type SourceChanges,
  withChanges,
} from '../core/declared.js';
import { inherit, type Partner } from '../core/partner.js';
import { type Rule, ruleSchema } from '../core/rule.js';
import { sourceSchema, type SourceSpec } from '../core/source.js';
import { validate } from '../core/validate.js';
import { tasks } from './tasks.js';

export type { SourceChanges };

const readingSchema = z.object({ rule: ruleSchema, language: sourceSchema.shape.language });

/** A source that could be watched. */
export interface CheckedSource {
  declared: Declared;
  /** With what it inherits, and the defaults. */
  spec: SourceSpec;
}

/** Refuses what could never be watched. A rule's size is bounded, so compiling it needs no worker. */
export async function checkSource(changes: SourceChanges): Promise<SourceSpec> {
  const { spec } = resolveSource(changes, undefined);
  await tasks.checkRule(spec.rule);
  return spec;
}

/** Checks the shape of what a source declares, and joins it with its partner's. */
export function resolveSource(input: SourceChanges, partner: Partner | undefined): CheckedSource {
  const given = withChanges(NOTHING_DECLARED, input);
  const keys = keysOf(given);
  const own = validate(sourceSchema, given);
  const declared = withChanges(
    NOTHING_DECLARED,
    onlyKeys(own, (key) => key in keys),
  );
  return { declared, spec: partner ? validate(sourceSchema, inherit(declared, partner)) : own };
}

export async function checkReading(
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
