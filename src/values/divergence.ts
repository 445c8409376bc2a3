import type { Divergence } from '../core/notices.js';
import type { FieldReading } from '../core/reading.js';
import type { Field } from '../core/rule.js';
import { isListed, MAX_VALUE_LENGTH, sameValue, tidy, types, valuesOf } from './values.js';

/** Null only if the source and the published value each have one reading, and those agree. */
export function divergence(
  field: Field,
  reading: FieldReading,
  published: string,
  language?: string,
): Divergence['kind'] | null {
  if (reading.state !== 'found') return reading.state;
  const ours = valuesOf(field.type, published, language);
  if (!ours.some((value) => sameValue(field.type, value, reading.value))) return 'differs';
  return ours.length > 1 ? 'ambiguous' : null;
}

/** Says why a value cannot be published for this field, or gives null. */
export function checkPublished(field: Field, value: string, language?: string): string | null {
  const text = tidy(value);
  if (text === '') return 'The value is empty.';
  if (text.length > MAX_VALUE_LENGTH) return `The value is longer than ${MAX_VALUE_LENGTH} characters.`;
  const [first, ...others] = valuesOf(field.type, text, language);
  if (first === undefined)
    return `“${text}” cannot be read as ${field.type}: write it like ${types[field.type].example}.`;
  if (others.length > 0) return `“${text}” can mean ${[first, ...others].join(' or ')}: write one of those.`;
  return isListed(field, first, language) ? null : `“${text}” is not one of: ${field.oneOf?.join(', ') ?? ''}.`;
}
