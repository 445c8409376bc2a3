import { afterAll, beforeAll, expect } from 'vitest';
import { type BrowserOptions, createBrowser } from '../../src/browser/browser.js';
import type { Browser, Rendering } from '../../src/browser/types.js';
import { ruleSchema } from '../../src/core/rule.js';
import { createFetcher } from '../../src/fetch/fetcher.js';
import type { Fetcher } from '../../src/fetch/types.js';
import { read } from '../../src/read/read.js';
import { type Site, startSite } from '../../src/sandbox/site/server.js';
import { findChromium } from '../support/browser.js';

export const HOST = 'www.acme.example';

export const script = (body: string) => ({ body, headers: { 'content-type': 'text/javascript' } });
export const styles = (body: string) => ({ body, headers: { 'content-type': 'text/css' } });

/** A loopback site and a fetcher for the file, and browsers that are closed with it. */
export function useBrowsers() {
  const parts = {} as { site: Site; fetcher: Fetcher };
  const browsers: Browser[] = [];
  beforeAll(async () => {
    parts.site = await startSite();
    parts.fetcher = createFetcher({ network: parts.site.network, hostGapMs: 0 });
  });
  afterAll(async () => {
    await Promise.all(browsers.map((browser) => browser.close()));
    await parts.fetcher.close();
    await parts.site.close();
  });

  return Object.assign(parts, {
    open(options: Partial<BrowserOptions> = {}) {
      const fetcher = { request: (request) => parts.fetcher.request(request) };
      const browser = createBrowser({ program: { path: findChromium()! }, fetcher, ...options });
      browsers.push(browser);
      const show = (html: string, { cookies = [], hosts = [HOST] } = {}) => {
        const raw = {
          body: Buffer.from(`<!doctype html>${html}`),
          contentType: 'text/html; charset=utf-8',
          url: `https://${HOST}/page`,
        };
        return browser.render({ raw: { ...raw, cookies }, hosts });
      };
      return { ...browser, show };
    },
  });
}

export function rendered(rendering: Rendering) {
  return rendering.kind === 'rendered' ? rendering : expect.fail(`Not rendered: ${JSON.stringify(rendering)}`);
}

export function failureOf(rendering: Rendering) {
  if (rendering.kind !== 'failure') return expect.fail(`Expected a failure, not "${rendering.kind}"`);
  expect(rendering.failure).toMatchObject({ outcome: 'error', reason: 'browser' });
  return rendering.failure.message;
}

export async function linesOf(rendering: Rendering) {
  const reading = await read(rendered(rendering).raw, ruleSchema.parse({ select: 'body', minLength: 1 }));
  return reading.text.split('\n');
}
