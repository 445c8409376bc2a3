import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test, vi } from 'vitest';
import { UNASSESSED } from '../../src/core/assessment.js';
import { DAY, iso } from '../../src/core/time.js';
import { MAX_BODY_BYTES } from '../../src/http/api/body.js';
import { insertMany } from '../../src/store/bulk.js';
import { claims, claimSources } from '../../src/store/schema.js';
import { addManual, checkByHand, claim, costs, PRICED, returns } from '../standing/support.js';
import { START } from '../support/clock.js';
import { ADMIN, ask, type Asking, originOf, put, putSource, READ, startApi, WRITE } from './support.js';

test('a portal publishes a claim, reads it, and sees it lapse with no tick', async () => {
  const world = await startApi();
  await world.watch('acme', costs('€9.99'), PRICED);
  const created = await put(world, 'shop%3Asummer', { sources: ['acme'], values: { price: 9.99 } });
  expect(created).toMatchObject({ status: 201, headers: { location: '/v1/claims/shop%3Asummer' } });
  const read = await ask(world, created.headers.location);
  expect(read.headers).toMatchObject({ etag: created.headers.etag, 'cache-control': 'private, no-cache' });
  expect(read.body).toEqual({
    claim: 'shop:summer',
    standing: 'confirmed',
    reason: null,
    validUntil: iso(START + 7 * DAY),
    listed: true,
    lastChecked: null,
    sources: ['acme'],
    values: { price: '9.99' },
    name: null,
    page: null,
    until: null,
    outdated: [],
    pageError: null,
  });
  expect((await ask(world, '/v1/sources/acme', { token: WRITE })).body).toEqual(await world.status('acme'));

  const edited = { ...read.body, lastChecked: iso(START), values: { price: '9.99 EUR' } };
  const ifUnchanged = { headers: { 'if-match': read.headers.etag } };
  const replaced = await put(world, 'shop:summer', edited, ifUnchanged);
  expect(replaced).toMatchObject({ status: 200, body: { lastChecked: null, values: edited.values } });
  expect((await put(world, 'shop:summer', read.body, ifUnchanged)).status).toBe(412);
  expect((await put(world, 'shop:summer', read.body, { headers: { 'if-none-match': '*' } })).status).toBe(412);

  const list = '/v1/claims?listed=true';
  const { headers } = await ask(world, list);
  expect(await ask(world, list, { method: 'HEAD' })).toMatchObject({
    body: '',
    headers: { etag: headers.etag, 'content-length': headers['content-length'] },
  });
  const again = () => ask(world, list, { headers: { 'if-none-match': `"other", W/${headers.etag}` } });
  world.clock.advance(7 * DAY - 1);
  expect(await again()).toMatchObject({ status: 304, body: '', headers: { etag: headers.etag } });
  world.clock.advance(1);
  expect(await again()).toMatchObject({ status: 200, body: { items: [], next: null } });
  expect((await ask(world, '/v1/claims?listed=false')).body.items).toMatchObject([{ reason: 'stale' }]);
});

test('without the right token, a claim that exists looks like one that does not', async () => {
  const world = await startApi();
  await addManual(world, 'acme');
  await claim(world, 'real', ['acme']);
  for (const [status, asking] of [
    [401, { token: null }],
    [401, { token: `${READ}x` }],
    [401, { token: null, headers: { authorization: `Basic ${READ}` } }],
    [401, { token: null, method: 'PUT', body: '{' }],
    [403, { token: READ, method: 'PUT', body: '{' }],
  ] as [number, Asking][]) {
    const [real, other] = [await ask(world, '/v1/claims/real', asking), await ask(world, '/v1/claims/none', asking)];
    expect(real).toMatchObject({ status, body: { status }, headers: { 'www-authenticate': expect.any(String) } });
    expect(other.body).toEqual(real.body);
  }
  for (const path of ['/v1/claims', '/v1/sources', '/v1/sources/acme'])
    expect((await ask(world, path, { token: null })).status).toBe(401);
});

test('with no token set, the API is closed', async () => {
  const world = await startApi({
    settings: { SMALLPRINT_API_TOKEN: '', SMALLPRINT_API_WRITE_TOKEN: '', SMALLPRINT_API_ADMIN_TOKEN: '' },
  });
  for (const token of [null, 'undefined'])
    expect((await ask(world, '/v1/claims', { token })).body).toMatchObject({
      status: 401,
      detail: expect.stringContaining('closed'),
    });
});

test('a bad request gets problem details that name the cause, and stores nothing', async () => {
  const world = await startApi();
  await world.add('acme', costs('€9.99'), PRICED);
  const good = { sources: ['acme'] };
  const raw = (body: Asking['body'], more: Asking = {}) => put(world, 'offer', null, { body, ...more });
  const huge = ' '.repeat(4 * MAX_BODY_BYTES);

  for (const [answer, status, cause] of [
    [await raw('{"sources": ['), 400, 'not JSON'],
    [await raw(''), 400, 'not JSON'],
    [await raw(new Uint8Array([0x22, 0xff, 0x22])), 400, 'UTF-8'],
    [await raw('['.repeat(100_000) + ']'.repeat(100_000)), 400, 'nested more than 8'],
    [await raw(huge), 413, '512 KiB'],
    [await raw(new Blob([huge]).stream(), { duplex: 'half' }), 413, '512 KiB'],
    [await put(world, 'offer', good, { headers: { 'content-type': 'text/plain' } }), 415, 'application/json'],
    [await put(world, 'offer', good, { headers: { 'content-encoding': 'gzip' } }), 415, 'uncompressed'],
    [await put(world, 'offer', null), 422, 'object'],
    [await put(world, 'offer', { sources: [] }), 422, 'sources: must name at least one'],
    [await put(world, 'offer', { sources: ['nobody'] }), 422, 'no source "nobody"'],
    [await put(world, 'offer', { ...good, value: {} }), 422, '"value"'],
    [await put(world, 'offer', { ...good, claim: 'other' }), 422, 'id in the path'],
    [await put(world, 'offer', { ...good, values: { price: 'cheap' } }), 422, 'price'],
    [await put(world, 'offer', { ...good, values: { price: [1] } }), 422, 'values.price'],
    [await put(world, 'a%20b', good), 422, 'id: must be'],
    [await ask(world, '/v1/claims?listed=yes'), 400, 'listed: must be true or false'],
    [await ask(world, '/v1/claims?listd=true'), 400, 'listd'],
    [await ask(world, '/v1/claims?limit=1001'), 400, 'from 1 to 1000'],
    [await ask(world, '/v1/sources?after=%00'), 400, 'after'],
    [await ask(world, '/v1/claims/%E0'), 400, 'percent'],
    [await ask(world, '/v1/claims/%00'), 404, 'such an id'],
    [await ask(world, '/v1/claims/offer'), 404, 'no claim "offer"'],
    [await ask(world, '/v1/sources/nobody'), 404, 'no source'],
    [await ask(world, '/v2/claims'), 404, 'nothing at this path'],
    [await ask(world, '/v1/claims/offer', { method: 'POST' }), 405, 'GET, HEAD, PUT'],
  ] as const) {
    expect(answer).toMatchObject({
      status,
      headers: { 'content-type': 'application/problem+json', 'cache-control': 'no-store' },
      body: { status, title: expect.any(String), detail: expect.stringContaining(cause) },
    });
  }
  expect(await world.context.store.claims.historyOf('acme')).toEqual([]);
  expect((await raw(`\ufeff${JSON.stringify(good)}`)).status).toBe(201);
});

test('10,000 claims are paged with two queries a page', async () => {
  const world = await startApi();
  const { db } = world.context.store.database;
  for (let n = 0; n < 10; n++) {
    await addManual(world, `source-${n}`);
    if (n > 0) await checkByHand(world, `source-${n}`);
  }
  const ids = Array.from({ length: 10_000 }, (_, n) => `offer-${String(n).padStart(4, '0')}`);
  const rows = ids.map((id) => ({ id, values: {} }));
  const links = ids.map((id, n) => ({ claim: id, source: `source-${n % 10}` }));
  await insertMany(db, claims, rows);
  await insertMany(
    db,
    claimSources,
    links.map((link) => ({ ...link, assessment: UNASSESSED })),
  );
  // Every query that drizzle sends passes through here.
  const queries = vi.spyOn(db._.session, 'prepareQuery');

  const walk = async (first: string) => {
    const seen: string[] = [];
    for (let next: string | null = first; next !== null;) {
      queries.mockClear();
      const { body } = await ask(world, next);
      expect(queries).toHaveBeenCalledTimes(2);
      expect(body.items).not.toEqual([]);
      seen.push(...body.items.map((item: Record<string, string>) => item.claim ?? item.source));
      next = body.next;
    }
    return seen;
  };
  expect(await walk('/v1/claims?listed=true&limit=1000')).toEqual(ids.filter((_, n) => n % 10 > 0));
  expect(await walk('/v1/claims?after=offer-9799')).toEqual(ids.slice(9800));
  expect(await walk('/v1/sources?limit=3')).toHaveLength(10);
});

test('answers fit the OpenAPI file', async () => {
  const world = await startApi();
  await world.watch('acme', returns(30));
  const { body: document } = await ask(world, '/v1/openapi.json', { token: null });
  expect(document.openapi).toBe('3.1.0');
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const fits = (schema: object, data: unknown) => ajv.validate({ ...schema, components: document.components }, data);

  const sent = { sources: ['acme'], values: { prénom: 'Ada' } };
  expect(fits({ $ref: '#/components/schemas/ClaimBody' }, sent)).toBe(true);
  const source = { url: 'https://a.example/', rule: { select: ['main'] } };
  expect(fits({ $ref: '#/components/schemas/SourceBody' }, source)).toBe(true);
  for (const [path, method, { status, headers, body }] of [
    ['/v1/claims/{id}', 'put', await put(world, 'offer', sent)],
    ['/v1/claims/{id}', 'put', await put(world, 'offer', {})],
    ['/v1/claims/{id}', 'get', await ask(world, '/v1/claims/offer')],
    ['/v1/claims', 'get', await ask(world, '/v1/claims')],
    ['/v1/sources', 'get', await ask(world, '/v1/sources')],
    ['/v1/sources/{id}', 'get', await ask(world, '/v1/sources/acme')],
    ['/v1/sources/{id}', 'put', await putSource(world, 'other', source)],
    ['/v1/sources/{id}', 'delete', await ask(world, '/v1/sources/acme', { method: 'DELETE', token: ADMIN })],
    ['/v1/sources/{id}/diff', 'get', await ask(world, '/v1/sources/acme/diff')],
    ['/v1/sources/{id}/history', 'get', await ask(world, '/v1/sources/acme/history')],
    ['/v1/events', 'get', await ask(world, '/v1/events')],
  ] as const) {
    const { schema } = document.paths[path][method].responses[status].content[headers['content-type']];
    expect([fits(schema, body), fits(schema, {})], `${method} ${path}`).toEqual([true, false]);
  }
});

test("the manual's portal hides lapsed offers and prints the last-checked date", async () => {
  const world = await startApi();
  for (const id of ['checked', 'lapsed']) {
    await addManual(world, id);
    await claim(world, id, [id], { price: '9.99 EUR' });
  }
  await checkByHand(world, 'checked');
  const [, portal] = /```js\n(.*?)\n```/s.exec(readFileSync('docs/claims.md', 'utf8'))!;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', portal], {
    env: { SMALLPRINT_URL: originOf(world), SMALLPRINT_API_TOKEN: READ },
  });
  expect(stdout).toBe('checked: 9.99 EUR, last checked 2026-03-02\n');
});
