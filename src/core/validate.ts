import type { z } from 'zod';
import { Refusal } from './refusal.js';

/** Parses outside input, and refuses it with the name of each key at fault. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const { issues } = result.error;
  const causes = issues.slice(0, 5).map((issue) => {
    // Of a key, zod says only that it is invalid, and keeps the cause inside.
    const { message } = (issue.code === 'invalid_key' && issue.issues[0]) || issue;
    return issue.path.length ? `${issue.path.join('.')}: ${message}` : message;
  });
  const names = issues[0]?.path.filter((step) => typeof step === 'string') ?? [];
  throw new Refusal('invalid', causes.join('; '), names[0] === 'rule' ? names[1] : names[0]);
}
