import type { Failure } from '../core/outcome.js';
import { urlProblem } from '../core/url.js';
import { failures } from './failures.js';
import type { Hop } from './types.js';

export const MAX_REDIRECTS = 5;

export function isRedirect(status: number): boolean {
  return [301, 302, 303, 307, 308].includes(status);
}

/** Where the last of the hops leads, or why we do not go there. */
export function redirectTarget(from: URL, location: string | null, hops: Hop[], mayLeaveHost: boolean): URL | Failure {
  if (location === null || !URL.canParse(location, from.href)) return failures.redirectToNowhere();
  const target = new URL(location, from);
  target.hash = '';

  const problem = urlProblem(target.href);
  // The message is stored and shown, so it must not repeat a password.
  target.username = target.password = '';
  if (problem !== null) return failures.forbiddenRedirect(target.href, problem);
  if (!mayLeaveHost && target.hostname !== from.hostname) return failures.movedAway(target);
  if (hops.some(({ url }) => url === target.href)) return failures.redirectLoop();
  return hops.length > MAX_REDIRECTS ? failures.tooManyRedirects(MAX_REDIRECTS) : target;
}
