// Measures renderings beside bare playwright-core, and a bot that renders for long: the figures of docs/browser.md.
// npm run build && npx tsx bench/browser/main.ts [pages, 100] [renderings, 500]
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { openApp } from '../../src/app.js';
import { createBrowser } from '../../src/browser/browser.js';
import { LEAN_FLAGS } from '../../src/browser/flags.js';
import { configFrom } from '../../src/config.js';
import { HOUR } from '../../src/core/time.js';
import { createFetcher } from '../../src/fetch/fetcher.js';
import { addSource } from '../../src/flows/sources.js';
import { ShiftedClock } from '../../src/sandbox/clock.js';
import { startSite } from '../../src/sandbox/site/server.js';
import { startSlack } from '../../src/sandbox/slack/index.js';
import { findChromium } from '../../test/support/browser.js';
import { processes } from '../../test/support/processes.js';
import { percentile, table, whole } from '../monitor/figures.js';
import { acksDuring } from '../monitor/latency.js';
import { ask, bareEnvironment, stopwatch } from '../monitor/processes.js';

const [pages = 100, renderings = 500] = process.argv.slice(2).map(Number);
const QUIET_S = 0.5;
const SOURCES = 10;
const path = findChromium()!;
const site = await startSite();

/** An offer that a script builds from data, with a style sheet: four requests. */
function publish(index: number) {
  const at = (file: string) => site.url(`/${index}/${file}`, `h${index % SOURCES}.bench.example`);
  const clauses = Array.from(
    { length: 20 },
    (_, n) => `Clause ${n} of offer ${index}: the fee of €${n}.99 is refunded.`,
  );
  site.serve(at('data'), { body: JSON.stringify(clauses) });
  site.serve(at('look.css'), { body: 'p { margin: 4px }', headers: { 'content-type': 'text/css' } });
  site.serve(at('app.js'), {
    body: `fetch('data').then((answer) => answer.json()).then((clauses) =>
      (document.querySelector('main').innerHTML = '<h1>Offer</h1>' + clauses.map((text) => '<p>' + text + '</p>').join('')))`,
    headers: { 'content-type': 'text/javascript' },
  });
  return site.serve(
    at('page'),
    '<!doctype html><title>Offer</title><link rel=stylesheet href=look.css><main></main><script src=app.js></script>',
  );
}

/** In MB, of the chosen children of a process and all that they have started. Memory that processes share counts once. */
function memoryBelow(root: number, isChosen: (command: string) => boolean = () => true) {
  const all = processes();
  const tree = all.filter(({ parent, command }) => parent === root && isChosen(command)).map(({ pid }) => pid);
  for (const pid of tree) tree.push(...all.filter(({ parent }) => parent === pid).map((child) => child.pid));
  return tree.reduce((sum, pid) => {
    try {
      const isCompiler = readFileSync(`/proc/${pid}/comm`, 'utf8').includes('esbuild');
      return (
        sum +
        (isCompiler ? 0 : Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))![1]) / 1024)
      );
    } catch {
      return sum;
    }
  }, 0);
}

function bare() {
  const toSite = `--host-resolver-rules=MAP *.bench.example 127.0.0.1:${site.network.port}, MAP * ~NOTFOUND`;
  let browser: Browser | undefined;
  return {
    isItsProcess: (command: string) => command.includes('--remote-debugging-pipe'),
    async show(url: string) {
      browser ??= await chromium.launch({ executablePath: path, args: [toSite, ...LEAN_FLAGS, '--disable-quic'] });
      const page = await browser.newPage({ ignoreHTTPSErrors: true });
      await page.goto(url);
      await page.waitForSelector('h1');
      return page.content().finally(() => page.close());
    },
    close: () => browser?.close(),
  };
}

function ours() {
  const fetcher = createFetcher({ network: site.network, hostGapMs: 0 });
  const browser = createBrowser({ program: { path }, fetcher });
  return {
    isItsProcess: (command: string) => command.includes('driver/main'),
    async show(url: string) {
      const fetched = await fetcher.fetch({ url });
      assert.equal(fetched.kind, 'response');
      const rendering = await browser.render({ raw: { ...fetched.raw, url }, hosts: [new URL(url).hostname] });
      assert.equal(rendering.kind, 'rendered');
      return Buffer.from(rendering.raw.body).toString();
    },
    close: () => browser.close().then(() => fetcher.close()),
  };
}

/**
 * One page after the other, so that the wait for quiet can be taken off. The two take turns, so that whatever else the
 * machine does slows both alike. Starting the browser counts.
 */
async function sideBySide() {
  const sides = [bare(), ours()].map((side) => ({ ...side, seconds: 0, memory: 0 }));
  for (const [index, url] of urls.slice(0, pages).entries()) {
    for (const side of sides) {
      const stop = stopwatch();
      assert.match(await side.show(url), /€19\.99/);
      side.seconds += stop().wall;
      if (index % 10 === 0) side.memory = Math.max(side.memory, memoryBelow(process.pid, side.isItsProcess));
    }
  }
  for (const side of sides) await side.close();
  return sides;
}

/** The built bot, in a process of its own, renders the same sources over and over while somebody clicks. */
async function endurance() {
  const folder = mkdtempSync(join(tmpdir(), 'smallprint-bench-'));
  const clock = new ShiftedClock();
  const settings = { SMALLPRINT_DATA_DIR: folder, SMALLPRINT_HOST_GAP_MS: '0', SMALLPRINT_BROWSER: path };
  const app = await openApp(configFrom(settings));
  for (const [index, url] of urls.slice(0, SOURCES).entries())
    await addSource(
      app.context,
      { id: `s${index}`, url, every: '15m', rule: { render: true } },
      { via: 'cli', name: 'Benchmark', user: 'bench' },
    );
  await app.close();

  const slack = await startSlack({ clock });
  const BENCH = JSON.stringify({ program: resolve('dist'), port: site.network.port, ca: site.network.ca, offset: 0 });
  const env = { ...bareEnvironment, ...settings, ...slack.env(), PORT: '0', BENCH };
  const bot = fork(new URL('../monitor/launch-smallprint.js', import.meta.url), { env, execArgv: [] });
  const rounds: { bot: number; browsers: number }[] = [];
  try {
    await ask(bot, {});
    site.log.length = 0;
    const acks = await acksDuring(slack, async () => {
      for (let round = 1; round <= renderings / SOURCES; round++) {
        const { resident, tally } = await ask<{ resident: number; tally: { failing: number } }>(bot, {
          tickAt: (round * HOUR) / 4,
          tally: true,
        });
        assert.equal(tally.failing, 0);
        rounds.push({ bot: resident, browsers: memoryBelow(bot.pid!) });
      }
    });
    assert.equal(site.log.filter((request) => request.path.endsWith('/data')).length, rounds.length * SOURCES);
    return { rounds, acks };
  } finally {
    bot.disconnect();
    await once(bot, 'exit');
    await slack.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

const urls = Array.from({ length: Math.max(pages, SOURCES) }, (_, index) => publish(index));
const [theirs, own] = await sideBySide();
const working = own.seconds - pages * QUIET_S;
console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}, load average ${loadavg()[1].toFixed(1)}.\n`,
);
console.log(
  table(
    [`${pages} pages`, 'Seconds', 'Without the wait for quiet', 'MB, with its driver'],
    [
      [
        'playwright-core',
        theirs.seconds.toFixed(1),
        theirs.seconds.toFixed(1),
        `${whole(theirs.memory)}, driver not counted`,
      ],
      [
        'Smallprint',
        own.seconds.toFixed(1),
        `${working.toFixed(1)} (${(working / theirs.seconds).toFixed(2)} times)`,
        whole(own.memory),
      ],
    ],
  ),
);

const { rounds, acks } = await endurance();
await site.close();
const fifth = Math.ceil(rounds.length / 5);
const fifths = Array.from({ length: Math.ceil(rounds.length / fifth) }, (_, index) =>
  rounds.slice(index * fifth, (index + 1) * fifth),
);
const mean = (values: number[]) => whole(values.reduce((sum, value) => sum + value) / values.length);
console.log(
  `\n${table(
    ['Renderings up to', 'The bot, mean MB', 'Its browsers, mean MB'],
    fifths.map((some, index) => [
      whole((index * fifth + some.length) * SOURCES),
      mean(some.map(({ bot }) => bot)),
      mean(some.map(({ browsers }) => browsers)),
    ]),
  )}\n\nOf ${acks.length} clicks and commands meanwhile, half were acknowledged in ${whole(percentile(acks, 0.5))} ms and 99% in ${whole(percentile(acks, 0.99))} ms, at a load average of ${loadavg()[1].toFixed(1)}.`,
);
