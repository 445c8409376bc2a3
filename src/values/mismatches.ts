import type { Mismatch } from '../core/assessment.js';
import type { FieldReading } from '../core/reading.js';
import type { SourceSpec } from '../core/source.js';
import { sameValue, valuesOf } from './values.js';

/**
 * The values that differ from their fields in the accepted text. One that has taken an open change over does not, and
 * one that differed `before` is no better for its field having gone.
 */
export function mismatchesOf(
  { rule, language }: SourceSpec,
  values: Record<string, string>,
  readings: Record<'accepted' | 'observed', Record<string, FieldReading>>,
  before: Mismatch[],
): Omit<Mismatch, 'candidate'>[] {
  return Object.entries(rule.fields).flatMap(([field, { type }]) => {
    const [published, accepted] = [own(values, field), own(readings.accepted, field)];
    if (published === undefined || !accepted) return [];
    const isRead = accepted.state === 'found' || accepted.state === 'ambiguous';
    const known = isRead ? accepted : before.find((one) => one.field === field && one.published === published);
    if (!known) return [];
    const theirs = [accepted, own(readings.observed, field)].flatMap((reading) =>
      reading?.state === 'found' ? [reading.value] : reading?.state === 'ambiguous' ? reading.values : [],
    );
    const agrees = valuesOf(type, published, language).some((ours) => theirs.some((one) => sameValue(type, ours, one)));
    return agrees ? [] : [{ field, published, written: known.written, ...(!isRead && { lost: true as const }) }];
  });
}

function own<Value>(record: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}
