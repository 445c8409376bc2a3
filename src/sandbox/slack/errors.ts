import type { z } from 'zod';

/** One of Slack's `{ok: false, error}` answers. */
export class SlackError extends Error {
  override readonly name = 'SlackError';

  constructor(
    readonly code: string,
    readonly detail = '',
  ) {
    super(detail ? `${code}: ${detail}` : code);
  }
}

/** A refusal that a correct app never meets, so it is also recorded as a violation. */
export class ApiMisuse extends SlackError {}

/** Parses what an app sent, or refuses it with Slack's `code` and the path of each fault. */
export function parseOr<Value>(code: string, schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${message} [/${path.join('/')}]`);
  throw new ApiMisuse(code, faults.join('; '));
}

/** Answered with HTTP 429. */
export class RateLimited extends SlackError {
  constructor(readonly retryAfterSeconds: number) {
    super('ratelimited');
  }
}

/** Something that Slack would not let a person do, or that the app did not answer. */
export class ImpossibleAction extends Error {
  override readonly name = 'ImpossibleAction';
}
