import { isUtf8 } from 'node:buffer';
import { DAY, type Instant, SECOND } from '../../core/time.js';

export const MAX_RETRY_AFTER = DAY;
const MAX_VALIDATOR_LENGTH = 1000;

export type Headers = Record<string, string | string[] | undefined>;

/** Of a repeated header, the last. */
export function header(headers: Headers, name: string): string | null {
  const value = [headers[name]].flat().at(-1)?.trim();
  return value === undefined || value === '' ? null : value;
}

/** Servers send addresses in raw UTF-8, while headers are read as Latin-1. */
export function locationOf(headers: Headers, name: 'location' | 'refresh' = 'location'): string | null {
  const location = header(headers, name);
  if (location === null) return null;
  const bytes = Buffer.from(location, 'latin1');
  return isUtf8(bytes)
    ? bytes.toString()
    : location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
}

export function retryAtOf(headers: Headers, now: Instant): Instant | null {
  const value = header(headers, 'retry-after');
  if (value === null) return null;
  // An HTTP date is in GMT, even in the one form that does not say so.
  const at = /^\d+(\.\d+)?$/.test(value)
    ? now + Number(value) * SECOND
    : Date.parse(/(GMT|UTC|[+-]\d{4})$/.test(value) ? value : `${value} GMT`);
  return at > now ? Math.ceil(Math.min(at, now + MAX_RETRY_AFTER)) : null;
}

export function validatorsOf(headers: Headers, url: string): Validators | null {
  const etag = sendable(header(headers, 'etag'));
  const lastModified = sendable(header(headers, 'last-modified'));
  return etag === null && lastModified === null ? null : { url, etag, lastModified };
}

/** The headers that make a request conditional; none, unless this very URL issued the validators. */
export function conditionsFor(url: string, validators: Validators | undefined): Record<string, string> {
  if (validators?.url !== url) return {};
  const { etag, lastModified } = validators;
  return {
    ...(etag !== null && { 'if-none-match': etag }),
    ...(lastModified !== null && { 'if-modified-since': lastModified }),
  };
}

function sendable(value: string | null): string | null {
  return value !== null && value.length <= MAX_VALIDATOR_LENGTH && /^[ -~\x80-\xff]+$/.test(value) ? value : null;
}

/** What lets a server answer 304. They are sent only to the URL that issued them. */
export interface Validators {
  url: string;
  etag: string | null;
  lastModified: string | null;
}
