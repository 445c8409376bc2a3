import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { HOUR } from '../../src/core/time.js';
import { sweepIfDue } from '../../src/flows/sweep/sweep.js';
import { unpacked } from '../evidence/unpack.js';
import { findChromium, lacksChromium } from '../support/browser.js';
import { scratchFolder } from '../support/databases.js';
import { NO_IMPACT, startWorld, terms } from '../support/world.js';
import { styles } from './support.js';

const FILL = `<script>fetch('/price').then((answer) => answer.ok ? answer.text() : '').then((text) => (price.textContent = text))</script>`;
const OFFER = `${terms('<span id=price></span>')}<link rel=stylesheet href=/look.css>${FILL}`;
const SHELL = `<!doctype html><title>Acme</title><noscript>You need to enable JavaScript to run this app.</noscript><div id=root></div>
  <script>root.innerHTML = ${JSON.stringify(terms('The plan costs €29 a month.').replace(/^.*<main>/, '<main>'))}</script>`;

async function start(settings = {}) {
  const world = await startWorld({ settings: { SMALLPRINT_BROWSER: findChromium()!, ...settings } });
  world.site.serve('/price', 'The plan costs €29 a month.');
  world.site.serve('/look.css', styles(''));
  return world;
}

describe.skipIf(lacksChromium())('a source that is read in the browser', () => {
  it('has one card for a new price, with screenshots, and none for data that fails', async () => {
    const world = await start({ SMALLPRINT_ARCHIVE_CAP_MB: '0', SMALLPRINT_KEEP_DECIDED: 'false' });
    const { site, slack } = world;
    const load = async () => (await world.check('acme'))[0];
    await world.watch('acme', { body: OFFER, etag: true }, { rule: { render: true } });

    site.serve('/price', 'The plan costs €39 a month.');
    const before = slack.messages().length;
    expect(await load()).toMatchObject({ outcome: 'changed' });
    const [card, ...others] = slack.messages().slice(before);
    expect(others).toEqual([]);
    expect(slack.textOf(card)).toMatch(/€29.*€39/);
    const pictures = slack.files(card).filter(({ name }) => name.endsWith('.jpg'));
    expect(pictures.map(({ name }) => name)).toEqual(['acme-accepted.jpg', 'acme-observed.jpg']);
    expect(pictures[0].bytes).not.toEqual(pictures[1].bytes);
    await world.decide('acme', NO_IMPACT);

    const out = join(scratchFolder(), 'acme.zip');
    await world.cli('evidence', 'acme', '--out', out);
    const pack = await unpacked(readFileSync(out));
    expect(pack.names).toEqual(expect.arrayContaining([1, 2].map((n) => `screenshots/screenshot-000${n}.jpg`)));
    expect(pack.read('timeline.html')).toContain('As a browser showed it');

    const { archive } = world.context.store;
    const shots = (await archive.versions(['acme'])).map(({ screenshotHash }) => screenshotHash);
    world.clock.advance(2 * HOUR);
    await sweepIfDue(world.context, {});
    expect((await Promise.all(shots.map((hash) => archive.content(hash)))).filter(Boolean)).toEqual([
      pictures[1].bytes,
    ]);
    expect(await world.cli('verify')).toMatchObject({ status: 0 });

    site.serve('/price', { status: 503 });
    const failure = { outcome: 'error', reason: 'incomplete', message: expect.stringContaining('/price (HTTP 503') };
    expect([await load(), await load(), await load()]).toMatchObject([failure, failure, failure]);
    expect(await load()).toMatchObject({ outcome: 'changed' });
    expect(slack.textOf(await slack.message('did not get all that it asked for: '))).toMatch(/€39[^]*HTTP 503/);
  });

  it('takes data that is screened, or newly forbidden, for a failure', async () => {
    const world = await start();
    const failure = (cause: string) => [{ reason: 'incomplete', message: expect.stringContaining(cause) }];
    await world.watch('acme', OFFER, { rule: { render: true } });
    world.site.serve('/price', '<title>Just a moment...</title><h1>Checking your browser before accessing</h1>');
    expect(await world.check()).toMatchObject(failure('/price (a verification screen)'));
    world.site.serve('/robots.txt', 'User-agent: *\nDisallow: /price');
    world.clock.advance(HOUR);
    expect(await world.check()).toMatchObject(failure('/price (forbidden by robots.txt)'));
  });

  it('has its card even if the screenshot fails', async () => {
    const world = await start();
    // Pictures come only for the screenshot.
    world.site.serve('/logo', {
      body: '<svg xmlns="http://www.w3.org/2000/svg"/>',
      headers: { 'content-type': 'image/svg+xml' },
    });
    await world.add('acme', `${OFFER}<img src=/logo onload="location.reload()">`, { rule: { render: true } });
    await world.check('acme');
    const card = await world.newest();
    expect(world.slack.textOf(card)).toContain('€29');
    expect(world.slack.files(card).map(({ name }) => name)).toEqual([expect.stringMatching(/\.txt$/)]);
  });

  it('sees what an outside style sheet does, and takes a navigation for a redirect', async () => {
    const world = await start();
    const url = world.site.serve('/acme', { body: OFFER, headers: { 'set-cookie': 'visit=1' } });
    const preview = async (address = url) => (await world.cli('preview', address, '--render', '--json')).rows[0];

    world.site.serve('/look.css', styles('#price { text-decoration: line-through }'));
    expect((await preview()).text).toContain('~~The plan costs €29 a month.~~');
    expect(world.site.log.find(({ path }) => path === '/price')!.headers.cookie).toBe('visit=1');
    world.site.serve('/look.css', styles('#price { display: none }'));
    const goTo = (target: string) => world.site.serve('/old', `<script>location = '${target}'</script>`);
    expect((await preview(goTo('/acme'))).text).toContain('The plan costs €29 a month. [hidden]');

    expect(await preview(goTo('https://www.other.example/acme'))).toMatchObject({ reason: 'redirect' });
    expect(world.site.log.filter(({ host }) => host === 'www.other.example')).toEqual([]);
  });

  it('is chosen by the preview, and offered after a first load that lacks something', async () => {
    const world = await start();
    const { slack, site, ada } = world;
    await ada.command(`/monitor add ${site.serve('/plans', OFFER)}`);
    const dialog = await ada.dialog('This page needs a browser');
    expect(slack.textOf(dialog)).toContain('€29');
    await ada.submit();
    expect((await world.cli('source', 'list', '--json')).rows).toMatchObject([{ rule: { render: true } }]);

    // Saving has started a tick, which must not load the next source too.
    await world.tick();
    await world.add('shell', SHELL);
    await world.check('shell');
    expect(site.log.filter(({ path }) => path === '/shell')).toHaveLength(1);
    expect((await world.status('shell')).warnings).toMatchObject([{ code: 'needs_browser' }]);
    await ada.click(await slack.message('Read it in a browser'), 'Read it in a browser');
    await expect.poll(async () => (await world.status('shell')).warnings).toEqual([]);
    await world.tick();
    expect(await world.status('shell')).toMatchObject({ candidate: expect.any(String), warnings: [] });
    expect(slack.textOf(await world.newest())).toContain('The plan costs €29 a month.');
    expect((await world.cli('source', 'list', '--json')).rows[1]).toMatchObject({ rule: { render: true } });
  });

  it('reads our own page in it where a script brings a figure, and never takes a failure for a mended page', async () => {
    const world = await start();
    const { site } = world;
    await world.watch('acme', terms('The plan costs €29 a month.'));
    // Nothing in its plain text hints at a missing price.
    const page = site.serve('/ours', terms('Delivery is €5. <span id=price></span>') + FILL);
    await world.cli('claim', 'set', 'plan', '--source', 'acme', '--page', page);
    const claim = async () => (await world.cli('claim', 'list', '--json')).rows[0];
    const outdated = [{ was: '€29', where: 'page', quote: 'The plan costs €29 a month.' }];

    await world.change('acme', terms('The plan costs €39 a month.'));
    expect(await claim()).toMatchObject({ outdated, pageError: null });
    site.serve('/price', { status: 503 });
    await world.check('acme');
    expect(await claim()).toMatchObject({ outdated, pageError: expect.stringContaining('HTTP 503') });

    // Once the plain text has every figure, the browser is spared.
    site.serve('/price', 'Welcome.');
    await world.check('acme');
    expect(await claim()).toMatchObject({ outdated: [], pageError: null });
    const before = site.log.length;
    await world.check('acme');
    expect(
      site.log
        .slice(before)
        .map(({ path }) => path)
        .filter((path) => path !== '/robots.txt'),
    ).toEqual(['/acme', '/ours']);
  });

  it('passes doctor, which says what it could not test', async () => {
    const world = await start();
    await world.add('plain', terms());
    const { rows } = await world.cli('doctor', '--json');
    expect(rows.filter(({ check }) => check.startsWith('browser'))).toMatchObject([
      { check: 'browser', result: 'ok' },
      { check: 'browser seal', result: 'ok', message: expect.stringContaining('were not tried') },
      { check: 'browser sandbox', result: process.getuid?.() === 0 ? 'skipped' : 'ok' },
    ]);
  });
});
