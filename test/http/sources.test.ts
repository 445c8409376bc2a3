import { expect, test } from 'vitest';
import { claim, returns } from '../standing/support.js';
import { ADMIN, ask, putSource, READ, startApi, WRITE } from './support.js';

test('the admin token adds, replaces and removes a source, and no other does', async () => {
  const world = await startApi();
  const url = world.site.serve('/terms', returns(30));
  const remove = async (token = ADMIN, headers = {}) =>
    (await ask(world, '/v1/sources/acme', { method: 'DELETE', token, headers })).status;
  const exported = async () => (await world.cli('source', 'export', '--json')).rows;

  for (const token of [READ, WRITE])
    expect([(await putSource(world, 'acme', { url }, { token })).status, await remove(token)]).toEqual([403, 403]);
  for (const [body, cause] of [
    [{ url: 'http://a.example/' }, /https/],
    [{ url, evry: '1d' }, /evry/],
    [{ url, id: 'other' }, /path/],
    [{ url, rule: { select: 'p[[' } }, /p\[\[/],
    [{ url, rule: { reviewed: { csv: 'fees.csv', column: 'a' } } }, /file on the server/],
    [[], /object/],
  ] as const)
    expect(await putSource(world, 'acme', body)).toMatchObject({
      status: 422,
      body: { detail: expect.stringMatching(cause) },
    });
  expect(await exported()).toEqual([]);

  const created = await putSource(world, 'acme', { url, name: 'Terms', rule: { watch: 'markup', select: 'main' } });
  expect(created).toMatchObject({
    status: 201,
    headers: { location: '/v1/sources/acme' },
    body: await world.status('acme'),
  });
  const ifUnchanged = { headers: { 'if-match': created.headers.etag } };
  expect((await putSource(world, 'acme', { url, every: '6h' }, ifUnchanged)).status).toBe(200);
  expect(await exported()).toEqual([{ id: 'acme', url, every: '6h', rule: { watch: 'markup' } }]);
  expect([
    (await putSource(world, 'acme', { url }, ifUnchanged)).status,
    await remove(ADMIN, ifUnchanged.headers),
  ]).toEqual([412, 412]);

  await claim(world, 'offer', ['acme']);
  expect(await remove()).toBe(409);
  await world.cli('claim', 'remove', 'offer');
  expect([await remove(), await remove()]).toEqual([204, 404]);
  expect((await ask(world, '/v1/sources/acme/history')).body.items.at(-1)).toMatchObject({
    what: 'removed',
    by: 'The portal',
  });
});

test('the API cannot lower the count of approvals by itself', async () => {
  const world = await startApi();
  const url = world.site.url('/terms');
  await putSource(world, 'acme', { url, approvals: 2 });
  const count = async () => (await world.context.store.sources.byId('acme'))!.spec.approvals;
  await putSource(world, 'acme', { url });
  expect(await count()).toBe(2);
  await ask(world, '/v1/sources/acme', { method: 'DELETE', token: ADMIN });
  expect([(await putSource(world, 'acme', { url, approvals: 1 })).status, await count()]).toEqual([201, 2]);
});

test('a source’s diff and history are those of the commands, and lists are filtered page by page', async () => {
  const world = await startApi();
  for (const [id, partner] of Object.entries({ a: 'Acme', b: 'Bolt', c: 'Acme', d: 'Acme' }))
    await world.watch(id, returns(30), { partner });
  await world.change('c', returns(14));

  for (const part of ['diff', 'history']) {
    expect((await ask(world, `/v1/sources/c/${part}`)).body).toEqual({
      items: (await world.cli(part, 'c', '--json')).rows,
    });
    expect((await ask(world, `/v1/sources/none/${part}`)).status).toBe(404);
  }
  const first = (await ask(world, '/v1/sources?partner=acme&standing=confirmed&limit=1')).body;
  expect([first, (await ask(world, first.next)).body]).toMatchObject([
    { items: [{ source: 'a' }] },
    { items: [{ source: 'd' }], next: null },
  ]);
  expect((await ask(world, '/v1/sources?standing=fine')).status).toBe(400);
});
