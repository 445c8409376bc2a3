import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Problem } from '../response.js';

/** Each includes those before it. */
const RIGHTS = ['read', 'write', 'admin'] as const;

export type Right = (typeof RIGHTS)[number];
export type ApiTokens = Record<Right, string | undefined>;

/** Refuses a request without the right. */
export function authorise({ headers }: IncomingMessage, right: Right, tokens: ApiTokens): void {
  if (RIGHTS.every((each) => tokens[each] === undefined))
    throw refusal(401, 'The API is closed until SMALLPRINT_API_TOKEN or SMALLPRINT_API_WRITE_TOKEN is set.');
  const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  if (given === undefined) throw refusal(401, 'Send the header "Authorization: Bearer TOKEN".');

  const level = RIGHTS.map((each) => isSame(given, tokens[each])).lastIndexOf(true);
  if (level === -1) throw refusal(401, 'The token is not valid.', 'invalid_token');
  if (level < RIGHTS.indexOf(right)) {
    const why = right === 'admin' ? 'Only SMALLPRINT_API_ADMIN_TOKEN may change sources.' : 'This token may only read.';
    throw refusal(403, why, 'insufficient_scope');
  }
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
