import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { createFetcher, type FetcherOptions } from '../../src/fetch/fetcher.js';
import { inProcessHostMemory } from '../../src/fetch/hosts/hosts.js';
import type { Fetcher, FetchResult } from '../../src/fetch/types.js';
import { SkippingClock } from '../../src/sandbox/clock.js';
import { type Handler, type Page, type Site, startSite } from '../../src/sandbox/site/server.js';

export const START = Date.parse('2026-03-02T09:00:00Z');

export const redirect = (location: string, status = 302): Page => ({ status, headers: { location } });
export const silence: Handler = () => undefined;

/** One loopback site for the file. Each call of the result gives a new fetcher, and a host of its own on that site. */
export function useSite() {
  let site: Site;
  let count = 0;
  const fetchers: Fetcher[] = [];
  beforeAll(async () => void (site = await startSite()));
  afterEach(() => Promise.all(fetchers.splice(0).map((fetcher) => fetcher.close())));
  afterAll(() => site.close());

  const newHost = () => `h${++count}.sites.example`;

  return (given: FetcherOptions | ((site: Site) => FetcherOptions) = {}) => {
    const host = newHost();
    const clock = new SkippingClock(START);
    const hosts = inProcessHostMemory();
    const restart = () => {
      const options = typeof given === 'function' ? given(site) : given;
      fetchers.push(createFetcher({ network: site.network, clock, hosts, ...options }));
      return fetchers.at(-1)!;
    };
    const fetcher = restart();
    const url = (path: string) => site.url(path, host);
    const requests = (name = host) => site.log.filter((request) => request.host === name);
    return {
      ...{ site, host, newHost, clock, hosts, fetcher, restart, url, requests },
      serve: (path: string, content: string | Page | Handler) => site.serve(url(path), content),
      get: (path: string, request = {}) => fetcher.fetch({ url: url(path), ...request }),
      paths: () => requests().map(({ path }) => path),
    };
  };
}

export function textOf(result: FetchResult) {
  if (result.kind !== 'response') return expect.fail(`Expected a response: ${JSON.stringify(result)}`);
  return Buffer.from(result.raw.body).toString();
}

export function failureOf(result: FetchResult) {
  if (result.kind !== 'failure') return expect.fail(`Expected a failure, not "${result.kind}"`);
  return result.failure;
}
