import { isIP } from 'node:net';

const MAX_URL_LENGTH = 2000;

/** Names the rule that an address breaks, or gives null if Smallprint may request it. */
export function urlProblem(address: string): string | null {
  if (!URL.canParse(address)) return 'is not a web address: write it like https://www.example.com/terms';
  const url = new URL(address);
  if (url.protocol !== 'https:') return 'must start with https://, since only HTTPS is fetched';
  if (url.username !== '' || url.password !== '') return 'must not hold credentials (a user name or password)';
  if (url.port !== '') return 'must not name a port';
  if (isIP(url.hostname.replace(/^\[|\]$/g, '')) !== 0) return 'must name a host, not an IP address';
  if (url.href.length > MAX_URL_LENGTH) return `must not be longer than ${MAX_URL_LENGTH} characters`;
  return null;
}

/** Completes an address as people type it, without its scheme. */
export function withScheme(typed: string): string {
  const address = typed.trim();
  return /^[a-z][a-z\d+.-]*:(?!\d)/i.test(address) ? address : `https://${address.replace(/^\/\//, '')}`;
}

/** The same for two addresses that lead to one request. */
export function pageOf(address: string): string {
  const url = new URL(address);
  url.hash = '';
  return url.href;
}
