import { z } from 'zod';

export type Mapping = Record<string, unknown>;

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined where the text is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether a setting says anything: other tools write out every key, mostly with an empty value. */
export function isSet(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.keys(value).length > 0;
  return Boolean(value);
}

/** YAML reads an unquoted 2026 as a number. */
export const looseText = z.union([z.string(), z.number().transform(String)], 'must be text');

/** One entry, a list of them, or nothing. */
export function listOf<Entry extends z.ZodType>(entry: Entry): z.ZodDefault<z.ZodType<z.output<Entry>[]>> {
  return z.preprocess((value) => [value ?? []].flat(), z.array(entry)).default([]);
}
