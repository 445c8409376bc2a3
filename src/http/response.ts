import { type OutgoingHttpHeaders, STATUS_CODES } from 'node:http';
import { z } from 'zod';

export interface ApiResponse {
  status: number;
  headers: OutgoingHttpHeaders;
  body: string;
}

export const PROBLEM_TYPE = 'application/problem+json';

export const problemShape = z.object({
  type: z.literal('about:blank'),
  title: z.string(),
  status: z.int(),
  detail: z.string().describe('The cause, for a person.'),
});

export function json(status: number, data: object, headers: OutgoingHttpHeaders = {}): ApiResponse {
  return { status, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(data) };
}

/** Ends a request with the problem details of RFC 9457. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
    private readonly headers: OutgoingHttpHeaders = {},
  ) {
    super(detail);
  }

  get response(): ApiResponse {
    const { status, message: detail, headers } = this;
    const problem: z.output<typeof problemShape> = {
      type: 'about:blank',
      title: STATUS_CODES[status] ?? 'Error',
      status,
      detail,
    };
    return json(status, problem, { ...headers, 'content-type': PROBLEM_TYPE });
  }
}
