import { readdirSync, readFileSync } from 'node:fs';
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
      const show = (html: string, page = {}) => {
        const raw = { body: Buffer.from(`<!doctype html>${html}`), contentType: 'text/html; charset=utf-8', url: `https://${HOST}/page` };
        return browser.render({ raw, cookies: [], hosts: [HOST], ...page });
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

/** The living processes of this machine. Linux only. */
export function processes() {
  return readdirSync('/proc').flatMap((name) => {
    try {
      const [state, parent] = readFileSync(`/proc/${Number(name)}/stat`, 'utf8').replace(/^.*\) /s, '').split(' ');
      return state === 'Z' ? [] : [{ pid: Number(name), parent: Number(parent) }];
    } catch {
      return [];
    }
  });
}

/** The drivers that this process started, and all that they started. */
export function browserProcesses() {
  const all = processes();
  const childrenOf = (id: number) =>
    all.filter(({ parent }) => parent === id).flatMap(({ pid }) => {
      try {
        return [{ pid, command: readFileSync(`/proc/${pid}/cmdline`, 'utf8') }];
      } catch {
        return [];
      }
    });
  const found = childrenOf(process.pid).filter(({ command }) => command.includes('driver/main'));
  for (const { pid } of found) found.push(...childrenOf(pid));
  return found;
}
