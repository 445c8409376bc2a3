import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Problem } from '../response.js';

export interface ApiTokens {
  read: string | undefined;
  write: string | undefined;
}

/** Refuses a request without the right. The write token may read too. */
export function authorise({ headers }: IncomingMessage, right: keyof ApiTokens, { read, write }: ApiTokens): void {
  if (read === undefined && write === undefined)
    throw refusal(401, 'The API is closed until SMALLPRINT_API_TOKEN or SMALLPRINT_API_WRITE_TOKEN is set.');
  const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  if (given === undefined) throw refusal(401, 'Send the header "Authorization: Bearer TOKEN".');

  const [reads, writes] = [isSame(given, read), isSame(given, write)];
  if (!reads && !writes) throw refusal(401, 'The token is not valid.', 'invalid_token');
  if (right === 'write' && !writes) throw refusal(403, 'This token may only read.', 'insufficient_scope');
}

/** Hashes are all of one length, so the time taken tells nothing of the token, not even how long it is. */
function isSame(given: string, token: string | undefined): boolean {
  const hash = (text: string): Buffer => createHash('sha256').update(text).digest();
  return token !== undefined && timingSafeEqual(hash(given), hash(token));
}

/** With the challenge of RFC 6750. */
function refusal(status: number, detail: string, error?: string): Problem {
  const challenge = `Bearer realm="Smallprint"${error === undefined ? '' : `, error="${error}"`}`;
  return new Problem(status, detail, { 'www-authenticate': challenge });
}
