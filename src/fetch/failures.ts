import { STATUS_CODES } from 'node:http';
import type { ErrorReason, Failure } from '../core/outcome.js';
import { MB } from '../core/size.js';
import { SECOND } from '../core/time.js';

const MAX_QUOTED_LENGTH = 200;

const certificateFaults: Record<string, string> = {
  CERT_HAS_EXPIRED: 'its certificate has expired',
  CERT_NOT_YET_VALID: 'its certificate is not valid yet',
  ERR_TLS_CERT_ALTNAME_INVALID: 'its certificate is for another name',
  DEPTH_ZERO_SELF_SIGNED_CERT: 'its certificate is self-signed',
  SELF_SIGNED_CERT_IN_CHAIN: 'its certificate is not from a trusted authority',
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: 'its certificate is not from a trusted authority',
  UNABLE_TO_VERIFY_LEAF_SIGNATURE:
    'its certificate comes without an intermediate certificate that links it to a trusted authority (a browser may hide that)',
};

/** The code that Node or undici gave an error. */
export function codeOf(cause: unknown): string {
  return cause instanceof Error && 'code' in cause && typeof cause.code === 'string' ? cause.code : 'unknown cause';
}

function error(reason: ErrorReason, message: string): Failure {
  return { outcome: 'error', reason, message };
}

function quoted(text: string): string {
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
}

function size(bytes: number): string {
  return bytes < MB ? `${bytes} bytes` : `${Number((bytes / MB).toFixed(1))} MB`;
}

function statusSentence(status: number): string {
  const answer = `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (status === 404) return `The page was not found (${answer}). Has it moved, or has the offer ended?`;
  if (status === 410) return `The site says that the page is gone for good (${answer}). Has the offer ended?`;
  if (status === 401) return `The page asks for a login (${answer}), and Smallprint never logs in. Check it by hand.`;
  if (status === 403)
    return `The site refuses access (${answer}). Ask its owner to allow Smallprint, or check by hand.`;
  if (status === 429) return `The site asks for fewer requests (${answer}). If this lasts, load its pages less often.`;
  if (status === 304) return `The site answered "not modified" (HTTP 304) unasked, so no page came.`;
  if (status >= 500) return `The site has a fault of its own (${answer}). That usually passes.`;
  return `The site answered ${answer} instead of the page. Does the address open in a browser?`;
}

/** Every way in which a fetch can fail, worded for an editor. */
export const failures = {
  forbiddenUrl: (problem: string) => error('address', `The address ${problem}.`),
  privateAddress: (host: string) =>
    error('address', `${host} leads to an address that is not on the public internet, so it is not requested.`),
  dns: (host: string, code: string) =>
    code === 'ENOTFOUND' || code === 'ENODATA'
      ? error('dns', `The name ${host} was not found. Is it misspelt, or has the site closed?`)
      : error('dns', `The name ${host} could not be looked up (${code}). That usually passes.`),
  connect: (host: string, code: string) =>
    error('connect', `${host} could not be reached (${code}). Is the site down?`),
  noAnswer: (host: string, code: string) =>
    error('connect', `${host} took the request but gave no proper answer (${code}). Is the site down?`),
  tls: (host: string, code: string) =>
    error('tls', `No secure connection to ${host}: ${certificateFaults[code] ?? code}. Only its owner can mend that.`),
  timeout: (host: string, ms: number) =>
    error('timeout', `${host} did not finish its answer within ${ms / SECOND} s. Is the site overloaded?`),
  status: (status: number) => error('status', statusSentence(status)),

  tooLarge: (limit: number) =>
    error('too_large', `The page is larger than the limit of ${size(limit)}. Is there a smaller one with this text?`),
  headersTooLarge: (limit: number) => error('too_large', `The site sent more than ${size(limit)} of headers.`),
  truncated: () => error('truncated', 'The page broke off before its end, so it was not read. That usually passes.'),
  damaged: () => error('truncated', 'The page came compressed, and was cut short or damaged, so it was not read.'),
  unknownCompression: (name: string): Failure => ({
    outcome: 'unreadable',
    reason: 'content_type',
    message: `The page came compressed in a way that Smallprint did not ask for (${quoted(name)}). Check it by hand.`,
  }),

  movedAway: ({ hostname, href }: URL): Failure => ({
    ...error('redirect', `The page moved to ${hostname}: change the address? It now leads to ${quoted(href)}`),
    host: hostname,
  }),
  forbiddenRedirect: (target: string, problem: string) =>
    error('redirect', `The site redirects to ${quoted(target)}, but an address ${problem}.`),
  redirectToNowhere: () => error('redirect', 'The site redirects without saying where to.'),
  redirectLoop: () => error('redirect', 'The site redirects in a circle. Does the page need a login?'),
  tooManyRedirects: (limit: number) =>
    error('redirect', `The site redirects more than ${limit} times. Use the address at which a browser ends up.`),

  disallowed: ({ hostname, pathname }: URL): Failure => ({
    outcome: 'unreadable',
    reason: 'robots',
    message: `The robots.txt of ${hostname} forbids ${quoted(pathname)}. Ask its owner to allow Smallprint, or check by hand.`,
  }),
  robotsUnavailable: (host: string, cause: string) =>
    error('robots_unavailable', `The robots.txt of ${host} could not be read, so the page was not requested. ${cause}`),
} satisfies Record<string, (...details: never[]) => Failure>;

/** Carries a failure up from the depths of a request. It never leaves the fetcher. */
export class RequestFailed extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}
