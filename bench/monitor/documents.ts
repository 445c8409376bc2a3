// Pages that each follow two PDFs, beside as many plain pages as that makes requests.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openApp } from '../../src/app.js';
import { configFrom } from '../../src/config.js';
import { chunks } from '../../src/core/lists.js';
import { HOUR } from '../../src/core/time.js';
import { run } from '../../src/flows/run.js';
import { putSources } from '../../src/flows/sources.js';
import type { Reader } from '../../src/retrieve/types.js';
import { ShiftedClock } from '../../src/sandbox/clock.js';
import { makePdf } from '../../src/sandbox/samples/index.js';
import { type Site, startSite } from '../../src/sandbox/site/server.js';
import { median, millisecondsOf, repeat, whole } from './figures.js';
import { urlOf } from './pages.js';
import { type Report, say } from './report.js';
import type { Setup } from './setup.js';

const ACTOR = { via: 'cli', name: 'Benchmark', user: 'bench' } as const;
const CLAUSES = Array.from({ length: 200 }, (_, n) => `${n + 1}. The customer may cancel within ${n + 14} days.`);

export async function documents({ sources, pagesAHost, runs }: Setup, report: Report) {
  const followed = await unchangedRun(sources, pagesAHost, 2, runs);
  const plain = await unchangedRun(3 * sources, 3 * pagesAHost, 0, runs);
  const what = `${whole(sources)} pages with two documents each, unchanged`;
  report.target(`${what}: documents parsed`, 'none', whole(followed.reads), Number(followed.reads === 0));
  const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
  report.target(
    `${what}: time`,
    `at most that of ${whole(3 * sources)} pages`,
    `${seconds(followed.ms)} against ${seconds(plain.ms)}`,
    plain.ms / followed.ms,
  );
}

/** In this process with its sites, and without the gap, which would hide all else. */
async function unchangedRun(sources: number, pagesAHost: number, documentsEach: number, runs: number) {
  say(`Preparing ${whole(sources)} pages with ${documentsEach} documents each`);
  const [site, clock] = [await startSite(), new ShiftedClock()];
  const folder = mkdtempSync(join(tmpdir(), 'smallprint-bench-'));
  const settings = { SMALLPRINT_DATA_DIR: folder, SMALLPRINT_HOST_GAP_MS: '0', SMALLPRINT_RUN_BUDGET_S: '3600' };
  const app = await openApp(configFrom(settings), { clock, network: site.network });
  let reads = 0;
  const reader: Reader = {
    ...app.context.reader,
    read(...args) {
      reads++;
      return app.context.reader.read(...args);
    },
  };
  const context = { ...app.context, reader };
  try {
    const inputs = Array.from({ length: sources }, (_, index) => ({
      id: `s${index}`,
      url: publish(site, urlOf(index, pagesAHost), documentsEach),
      every: '1h',
      rule: { follow: documentsEach > 0 ? ['documents'] : [] },
    }));
    for (const some of chunks(inputs, 500)) await context.store.write((tx) => putSources(context, tx, some, ACTOR));
    const loadAll = async () => {
      clock.advance(HOUR);
      site.hangUp();
      await run(context, { onLoad: ({ reason }) => assert.equal(reason, null) });
      const requests = site.log.splice(0).filter(({ path }) => path !== '/robots.txt');
      assert.equal(requests.length, sources * (1 + documentsEach), 'requests');
    };
    await loadAll();
    assert.equal(reads, sources * (1 + documentsEach), 'parts read at first');
    reads = 0;
    return { ms: median(await repeat(runs, () => millisecondsOf(loadAll))), reads };
  } finally {
    await Promise.all([app.close(), site.close()]);
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Half of the documents have an ETag, and the others send the same bytes again. */
function publish(site: Site, url: string, documentsEach: number) {
  const links = Array.from({ length: documentsEach }, (_, n) => {
    const pdf = { headers: { 'content-type': 'application/pdf' }, body: makePdf([url, ...CLAUSES]), etag: n === 0 };
    return `<p><a href="${site.serve(`${url}-${n}.pdf`, pdf)}">Conditions, part ${n + 1}</a></p>`;
  });
  return site.serve(url, `<title>Offer</title><main><h1>Offer</h1><p>${CLAUSES.join(' ')}</p>${links.join('')}</main>`);
}
