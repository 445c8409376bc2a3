// Renders a restless page many times, and counts its fingerprints: npx tsx bench/browser/steady.ts [times, 20]
import assert from 'node:assert/strict';
import { createBrowser } from '../../src/browser/browser.js';
import { ruleSchema } from '../../src/core/rule.js';
import { createFetcher } from '../../src/fetch/fetcher.js';
import { read } from '../../src/read/read.js';
import { startSite } from '../../src/sandbox/site/server.js';
import { RESTLESS_PAGE, serveLateData } from '../../test/browser/restless-page.js';
import { findChromium } from '../../test/support/browser.js';

const site = await startSite();
serveLateData(site, () => Math.random() * 1500);
const fetcher = createFetcher({ network: site.network, hostGapMs: 0 });
const browser = createBrowser({ program: { path: findChromium()! }, fetcher });
const raw = { body: Buffer.from(RESTLESS_PAGE), contentType: 'text/html; charset=utf-8', url: site.url('/page') };

const texts = await Promise.all(
  Array.from({ length: Number(process.argv[2] ?? 20) }, async () => {
    const rendering = await browser.render({ raw, hosts: [new URL(raw.url).hostname] });
    assert.equal(rendering.kind, 'rendered');
    return (await read(rendering.raw, ruleSchema.parse({ minLength: 1 }))).text;
  }),
).finally(() => Promise.all([browser.close(), fetcher.close(), site.close()]));

const different = new Set(texts);
console.log(`${[...different].join('\n--\n')}\n\n${texts.length} renderings, ${different.size} different.`);
process.exitCode = different.size === 1 ? 0 : 1;
