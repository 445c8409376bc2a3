import type { Failure } from '../core/outcome.js';
import { pageOf, urlProblem } from '../core/url.js';
import { failures } from './failures.js';

export const MAX_REDIRECTS = 5;
/** A later refresh is a timeout, or a page that reloads itself: a person has read the page by then. */
const MAX_REFRESH_SECONDS = 10;
/** The delay, and the address with or without `url=` and quotes (HTML, "shared declarative refresh steps"). */
const REFRESH = /^(\d+|(?=\.))[\d.]*(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))/is;

export function isRedirect(status: number): boolean {
  return [301, 302, 303, 307, 308].includes(status);
}

/** Where the value of a Refresh header or of a `<meta>` refresh sends a browser, if that is soon and elsewhere. */
export function refreshTarget(value: string, page: string, base = page): string | null {
  const [, seconds, doubleQuoted, quoted, bare] = REFRESH.exec(value.trim()) ?? [];
  const address = doubleQuoted ?? quoted ?? bare;
  const target = address ? URL.parse(address, base) : null;
  if (!target || !/^https?:$/.test(target.protocol) || Number(seconds) > MAX_REFRESH_SECONDS) return null;
  return pageOf(target.href) === page ? null : target.href;
}

/** Where a redirect leads, or why we do not go there. */
export function redirectTarget(from: URL, location: string | null, hosts: string[] | 'any'): URL | Failure {
  const target = location === null ? null : URL.parse(location, from.href);
  if (!target) return failures.redirectToNowhere();
  target.hash = '';

  const problem = urlProblem(target.href);
  // The message is stored and shown, so it must not repeat a password.
  target.username = target.password = '';
  if (problem !== null) return failures.forbiddenRedirect(target.href, problem);
  return hosts === 'any' || hosts.includes(target.hostname) ? target : failures.movedAway(target);
}
