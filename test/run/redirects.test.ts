import { expect, test } from 'vitest';
import { refreshTarget } from '../../src/fetch/redirects.js';
import { isFrontPage, unlessEnded } from '../../src/retrieve/gone.js';
import { publishSamples } from '../../src/sandbox/samples/index.js';
import { sendPage } from '../../src/sandbox/site/server.js';
import { redirect } from '../fetch/support.js';
import { readPage, rule } from '../read/reader/helpers.js';
import { terms } from '../support/world.js';
import { startRuns } from './support.js';

const meta = (content: string) => `<meta http-equiv="Refresh" content="${content}">`;

test.each([
  ['0;url=/new', '/new'],
  ["10, URL = '/new' x", '/new'],
  ['.5 /new', '/new'],
  ['3.9;"new"', '/new'],
  ['11;url=/new', null],
  ['5', null],
  ['5;', null],
  ['0;url=/old#top', null],
  ['soon;url=/new', null],
  ['0;url=javascript:go()', null],
])('the refresh "%s" leads to %s', (value, path) => {
  expect(refreshTarget(value, 'https://a.example/old')).toBe(path && `https://a.example${path}`);
});

test('front pages are told from others by their address', () => {
  const isFront = (path: string) => isFrontPage(new URL(path, 'https://a.example'));
  const fronts = ['/', '/en/', '/de-CH', '/en_us/home', '/ch/fr/', '/index.php', '/?from=ended', '/en.html', '/us'];
  const others = ['/offers', '/en/offers', '/?p=12', '/index.php?page_id=3', '/tv', '/en/tv', '/5g', '/faq'];
  expect(fronts.filter((path) => !isFront(path))).toEqual([]);
  expect(others.filter(isFront)).toEqual([]);
});

test('a refresh is a redirect, though the old terms stay', async () => {
  const world = await startRuns();
  const old = terms('30 days');
  await world.watch('acme', old);
  world.site.serve('/new', terms('14 days'));
  const outcomeOf = async (page: Parameters<typeof world.change>[1]) => (await world.change('acme', page)).outcome;

  expect(await outcomeOf(old + meta('0; url=/new'))).toBe('changed');
  expect(await outcomeOf(`${old}<noscript>${meta('0; url=/new')}</noscript>`)).toBe('unchanged');
  expect(await outcomeOf({ body: old, headers: { refresh: '5;url=/new' } })).toBe('changed');
  expect(await outcomeOf(old + meta('900; url=/new'))).toBe('unchanged');
  expect(await outcomeOf(`${old}<!-- ${meta('0; url=/new')} -->`)).toBe('unchanged');

  expect(await world.change('acme', old + meta('0; url=https://other.example/'))).toMatchObject({ reason: 'redirect' });
  world.clock.advance(1);
  world.site.serve('/robots.txt', 'User-agent: *\nDisallow: /new');
  expect(await world.change('acme', old + meta('0; url=/new'))).toMatchObject({ reason: 'robots' });
  expect(world.site.log.filter(({ host }) => host === 'other.example')).toEqual([]);
});

test('a redirect to the front page or a notice of the end looks gone, while a page that moved and changed is a change', async () => {
  const world = await startRuns({ mode: 'socket' });
  const samples = publishSamples(world.site);
  const { url, name, text } = samples.offer;
  await world.cli('source', 'add', 'acme', url, '--anchor', name);
  await world.check();
  await world.decide('acme', { kind: 'accept' });

  samples.setBreakage(url, 'front_page');
  const message = expect.stringContaining(`front page, ${new URL(url).origin}/.`);
  expect(await world.check()).toMatchObject([{ outcome: 'unreadable', reason: 'wrong_page', message }]);
  expect(JSON.stringify(await world.newest())).toMatch(/looks gone.*offer_ended/s);

  samples.setBreakage(url, null);
  await world.check();
  samples.edit(url, `# ${name}\nSorry, this offer has ended.\n${'Have a look at our other offers. '.repeat(8)}`);
  expect(await world.check()).toMatchObject([{ reason: 'wrong_page', message: expect.stringMatching(/has ended/) }]);
  expect(JSON.stringify(await world.newest())).toMatch(/offer has ended.*offer_ended/s);
  samples.edit(
    url,
    `# ${name}\nOnce the offer has ended, you keep it.\n${'Have a look at our other offers. '.repeat(8)}`,
  );
  expect(await world.check()).toMatchObject([{ outcome: 'changed' }]);

  samples.edit(url, text);
  samples.setBreakage(url, 'new_address');
  expect(await world.check()).toMatchObject([{ outcome: 'unchanged' }]);
  samples.edit(url, text.replace('29.90', '34.90'));
  expect(await world.check()).toMatchObject([{ outcome: 'changed', hops: [{ status: 302 }, { status: 200 }] }]);
  samples.setBreakage(url, 'other_host');
  expect(await world.check()).toMatchObject([{ reason: 'redirect' }]);
});

test('a site that sets a cookie and redirects to itself is read, and the cookie lasts for that load', async () => {
  const world = await startRuns();
  const setting = { status: 302, headers: { location: '/acme', 'set-cookie': 'seen=1; Path=/' } };
  await world.watch('acme', (request, response) =>
    sendPage(request.headers.cookie ? { body: terms('30 days') } : setting, request, response),
  );
  expect(await world.check()).toMatchObject([{ outcome: 'unchanged' }]);
  expect(world.requests().map(({ headers }) => headers.cookie)).toEqual([undefined, 'seen=1', undefined, 'seen=1']);
  for (const circle of [setting, redirect('/acme')])
    expect(await world.change('acme', circle)).toMatchObject({ message: expect.stringContaining('circle') });
});

test.each([
  'This offer is no longer available on Sundays.',
  'This offer is no longer valid at ticket machines. Please buy it online.',
  'Offer expired?',
])('a short page that says “%s” is a change, and has not ended', async (sentence) => {
  const reading = await readPage(`<h1>Weekend pass</h1><p>${sentence}</p><p>${'Our staff will help you. '.repeat(9)}`);
  expect(unlessEnded(reading, rule()).outcome).toBe('text');
});
