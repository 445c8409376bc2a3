import type { ServerResponse } from 'node:http';
import { afterAll, expect, it } from 'vitest';
import { networkFor, startSite } from '../../src/sandbox/site/server.js';
import { visit } from './visit.js';

const site = await startSite();
afterAll(() => site.close());

it.each(['acme.example', 'a.sites.example', 'b.c.sites.example'])('serves verified HTTPS for %s', async (host) => {
  const url = site.serve(site.url('/terms', host), `Terms of ${host}`);
  expect(await visit(site.network, url)).toMatchObject({ status: 200, text: `Terms of ${host}` });
  site.remove(url);
  expect((await visit(site.network, url)).status).toBe(404);
});

it('is trusted only through its own authority, and reaches nothing else', async () => {
  await expect(visit({ ...site.network, ca: undefined }, site.url('/'))).rejects.toThrow(/certificate/);
  await expect(site.network.resolve('partner.test')).rejects.toMatchObject({ code: 'ENOTFOUND' });
  expect(['127.0.0.1', '127.0.0.2', '192.0.2.1'].filter(site.network.isAllowed)).toEqual(['127.0.0.1']);
});

it('can be reached through a network rebuilt from JSON', async () => {
  const network = networkFor(JSON.parse(JSON.stringify(site.network)));
  expect((await visit(network, site.serve('/json', 'here'))).text).toBe('here');
});

it('answers 304 only while the entity tag holds', async () => {
  const url = site.serve('/tagged', { body: 'one', etag: true });
  const conditional = { 'if-none-match': (await visit(site.network, url)).headers.etag };
  expect((await visit(site.network, url, conditional)).status).toBe(304);
  site.serve(url, { body: 'two', etag: true });
  expect((await visit(site.network, url, conditional)).text).toBe('two');
});

it('logs which requests to a host were open at once', async () => {
  const held: ServerResponse[] = [];
  const url = site.serve('https://busy.example/', (_, response) => {
    if (held.push(response) >= 2) held.forEach((each) => each.end());
  });
  await Promise.all([visit(site.network, url), visit(site.network, url)]);
  await visit(site.network, url);
  expect(site.log.filter(({ host }) => host === 'busy.example').map(({ alongside }) => alongside)).toEqual([0, 1, 0]);
});
