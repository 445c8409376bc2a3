import type { IncomingMessage } from 'node:http';
import { fingerprint } from '../../core/fingerprint.js';
import { type ApiResponse, json } from '../response.js';

/**
 * A cache may keep an answer, but must ask before each use. So none outlives its `validUntil`, nor a check that
 * unlists a claim long before then.
 */
const ASK_EACH_TIME = 'private, no-cache';

export function etagOf(data: object): string {
  return `"${fingerprint(JSON.stringify(data)).slice(0, 32)}"`;
}

/** The data, or a 304 if the client has it already. */
export function unlessKnown({ headers }: IncomingMessage, data: object): ApiResponse {
  const caching = { etag: etagOf(data), 'cache-control': ASK_EACH_TIME, vary: 'Authorization' };
  return names(headers['if-none-match'], caching.etag)
    ? { status: 304, headers: caching, body: '' }
    : json(200, data, caching);
}

/** Whether a write may replace `current`, which is null if there is nothing yet. */
export function preconditionsHold({ headers }: IncomingMessage, current: object | null): boolean {
  const etag = current && etagOf(current);
  const { 'if-match': must, 'if-none-match': mustNot } = headers;
  return (must === undefined || names(must, etag)) && !names(mustNot, etag);
}

/** Proxies that compress an answer mark its tag as weak, and it is still ours. */
function names(header: string | undefined, etag: string | null): boolean {
  const tags = header?.split(',').map((tag) => tag.trim().replace(/^W\//, '')) ?? [];
  return etag !== null && (tags.includes('*') || tags.includes(etag));
}
