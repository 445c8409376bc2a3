import { CookieJar } from 'tough-cookie';
import type { Headers } from './wire/headers.js';

/** As browsers do (RFC 6265, 6.1). */
const MAX_COOKIE_LENGTH = 4096;
const MAX_COOKIES_AN_ANSWER = 50;

/** The cookies of one load. Each host has its own jar, so that not even a Domain attribute takes one to another. */
export class Cookies {
  private readonly jars = new Map<string, CookieJar>();

  /** The value of the Cookie header; empty if there is nothing to send. */
  headerFor(url: URL): string {
    return this.jars.get(url.hostname)?.getCookieStringSync(url.href) ?? '';
  }

  /** As `Set-Cookie` lines, for a browser that takes over. */
  linesFor(url: URL): string[] {
    return this.jars.get(url.hostname)?.getSetCookieStringsSync(url.href, { allPaths: true }) ?? [];
  }

  take(url: URL, headers: Headers): void {
    const lines = [headers['set-cookie'] ?? []].flat().filter(({ length }) => length <= MAX_COOKIE_LENGTH);
    if (lines.length === 0) return;
    const jar = this.jars.get(url.hostname) ?? new CookieJar(undefined, { looseMode: true });
    this.jars.set(url.hostname, jar);
    for (const line of lines.slice(0, MAX_COOKIES_AN_ANSWER)) jar.setCookieSync(line, url.href, { ignoreError: true });
  }
}
