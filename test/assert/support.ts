import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { type Site, startSite } from '../../src/sandbox/site/server.js';

export const sha256 = (content) => createHash('sha256').update(content).digest('hex');
export const sha1 = (content) => createHash('sha1').update(content).digest('hex');

export function listening() {
  const warnings: string[] = [];
  return { warnings, logger: { warn: (text) => void warnings.push(text) } };
}

/** A folder for the test file; the result writes a file into it and gives its path. */
export function useFiles() {
  const folder = mkdtempSync(join(tmpdir(), 'smallprint-assert-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

/** A site on loopback; the result serves a page on a host of its own, and gives what it takes to fetch it. */
export function usePages() {
  let site: Site;
  let count = 0;
  beforeAll(async () => void (site = await startSite()));
  afterAll(() => site.close());
  return (page) => {
    const url = site.serve(site.url('/page', `h${++count}.sites.example`), page);
    return { site, url, via: { network: site.network, hostGapMs: 0 } };
  };
}
