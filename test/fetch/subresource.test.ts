import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { redirect, silence, useSite } from './support.js';

const setUp = useSite();

function start(options: Parameters<typeof setUp>[0] = {}) {
  const site = setUp(options);
  const ask = (path: string, request = {}) =>
    site.fetcher.request({ url: site.url(path), method: 'GET', headers: {}, body: null, ...request });
  return { ...site, ask };
}

it('passes a POST on under our own name, and follows no redirect', async () => {
  const { serve, ask, requests, paths } = start();
  serve('/data', async (request, response) =>
    response.setHeader('set-cookie', ['a=1', 'b=2']).end(await text(request)),
  );
  serve('/moved', redirect('/data'));

  const posted = await ask('/data', { method: 'POST', body: Buffer.from('plan'), headers: { host: 'other.example' } });
  expect(posted).toMatchObject({ status: 200, body: Buffer.from('plan') });
  expect(posted).toHaveProperty(
    'headers',
    expect.arrayContaining([
      ['set-cookie', 'a=1'],
      ['set-cookie', 'b=2'],
    ]),
  );
  expect(requests().at(-1)!.headers['user-agent']).toMatch(/^Smallprint\//);
  expect(await ask('/moved')).toMatchObject({ status: 302 });
  expect(paths()).toEqual(['/robots.txt', '/data', '/moved']);
});

it('asks for robots.txt once, obeys it, keeps no gap, and makes six requests at a time', async () => {
  const { serve, ask, requests, paths, clock } = start({ hostGapMs: 20_000 });
  serve('/robots.txt', { body: 'User-agent: *\nDisallow: /private' });
  const held = [];
  let count = 0;
  serve('/data', (_, response) => {
    held.push(response);
    if (++count >= 6) for (const waiting of held.splice(0)) waiting.end();
  });
  const before = clock.now();

  const [refused] = await Promise.all([ask('/private'), ...Array.from({ length: 12 }, () => ask('/data'))]);
  expect(refused).toMatchObject({ failure: { reason: 'robots' } });
  expect(paths()).toEqual(['/robots.txt', ...Array(12).fill('/data')]);
  expect(Math.max(...requests().map(({ alongside }) => alongside))).toBe(5);
  expect(clock.now() - before).toBeLessThan(20_000);
});

it('leaves a host alone once it has asked for a pause', async () => {
  const { serve, ask, paths } = start();
  serve('/data', { status: 429, headers: { 'retry-after': '600' } });
  expect(await ask('/data')).toMatchObject({ status: 429 });
  expect(await ask('/data')).toMatchObject({ kind: 'failure' });
  expect(paths()).toEqual(['/robots.txt', '/data']);
});

it('has the guards and limits of a page', async () => {
  const guarded = start((site) => ({ network: { ...site.network, isAllowed: () => false } }));
  expect(await guarded.ask('/data')).toMatchObject({ failure: { reason: 'address' } });
  expect(guarded.paths()).toEqual([]);

  const { serve, ask, site, fetcher } = start({ maxBodyBytes: 10, timeoutMs: 1000 });
  serve('/large', 'x'.repeat(11));
  serve('/silent', silence);
  expect(await ask('', { url: `https://127.0.0.1:${site.network.port}/` })).toMatchObject({
    failure: { reason: 'address' },
  });
  expect(await ask('/large')).toMatchObject({ failure: { reason: 'too_large' } });
  expect(await ask('/silent')).toMatchObject({ failure: { reason: 'timeout' } });
  const open = ask('/silent');
  await fetcher.close();
  expect(await open).toEqual({ kind: 'cut_off' });
});
