import { randomBytes } from 'node:crypto';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import type { Handler } from '../../src/sandbox/site/server.js';
import { failureOf, redirect, textOf, useSite } from './support.js';

const setUp = useSite();
const TERMS = 'Cancel within 30 days. '.repeat(200);
const encoded = (coding: string, body: Uint8Array | string) => ({ headers: { 'content-encoding': coding }, body });

const endless: Handler = (_, response) => {
  const pour = () => {
    while (!response.destroyed && response.write(Buffer.alloc(16_384)));
  };
  response.on('drain', pour);
  pour();
};

it('says who it is, and what it wants', async () => {
  const { get, serve, requests } = setUp();
  serve('/', { headers: { 'content-type': 'text/plain', 'set-cookie': 'a=1' }, body: TERMS });
  await get('/');
  expect(await get('/', { language: 'de', accept: 'text/html' })).toMatchObject({ raw: { contentType: 'text/plain' } });
  for (const { headers } of requests()) expect(headers['user-agent']).toMatch(/^Smallprint\/\d+\.\d+\.\d+$/);
  expect(requests()[2].headers).toMatchObject({ 'accept-language': 'de', accept: 'text/html' });
  expect(requests()[2].headers).not.toHaveProperty('cookie');
});

describe.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['Deflate', deflateRawSync],
  ['br', brotliCompressSync],
  ['deflate, gzip', (body) => gzipSync(deflateSync(body))],
])('a body in %s', (coding, compress) => {
  it('is read up to the limit exactly', async () => {
    const { get, serve } = setUp({ maxBodyBytes: TERMS.length });
    serve('/fits', encoded(coding, compress(TERMS)));
    serve('/over', encoded(coding, compress(`${TERMS}.`)));
    expect(textOf(await get('/fits'))).toBe(TERMS);
    expect(failureOf(await get('/over')).reason).toBe('too_large');
  });

  it('is an error if it is cut short', async () => {
    const { get, serve } = setUp();
    serve('/', encoded(coding, compress(TERMS).subarray(0, -3)));
    expect(failureOf(await get('/')).reason).toBe('truncated');
  });
});

describe('a body', () => {
  it('that would unpack to 10 GB is given up', async () => {
    const { get, serve } = setUp({ maxBodyBytes: 1024 * 1024 });
    const members = Array(1000).fill(gzipSync(Buffer.alloc(10_000_000)));
    serve('/', encoded('gzip, gzip', gzipSync(Buffer.concat(members))));
    expect(failureOf(await get('/'))).toMatchObject({ reason: 'too_large', message: expect.stringContaining('1 MB') });
  });

  it.each<[string, Handler, string]>([
    ['never ends', endless, 'too_large'],
    ['announces too much', (_, response) => response.writeHead(200, { 'content-length': 1e9 }).write('a'), 'too_large'],
    [
      'is too large on the wire',
      (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(randomBytes(99_999))),
      'too_large',
    ],
    [
      'is shorter than announced',
      (request) => request.socket.end('HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nHalf'),
      'truncated',
    ],
    [
      'is shorter than announced before a close',
      (request) => request.socket.end('HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 99\r\n\r\nHalf'),
      'truncated',
    ],
    [
      'lacks its last chunk',
      (request) => request.socket.end('HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nHalf\r\n'),
      'truncated',
    ],
    [
      'lacks its last chunk before a close',
      (request) =>
        request.socket.end('HTTP/1.1 200 OK\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nHalf\r\n'),
      'truncated',
    ],
    [
      'is a part',
      (_, response) => response.writeHead(206, { 'content-range': 'bytes 0-3/99' }).end('Half'),
      'truncated',
    ],
    [
      'is not what its encoding says',
      (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(TERMS),
      'truncated',
    ],
    ['is in zstd', (_, response) => response.writeHead(200, { 'content-encoding': 'zstd' }).end('x'), 'content_type'],
  ])('that %s fails, and the next page loads', async (_, handler, reason) => {
    const { get, serve } = setUp({ maxBodyBytes: 100_000 });
    serve('/bad', handler);
    serve('/good', TERMS);
    expect(await get('/bad')).toMatchObject({ failure: { reason }, raw: null });
    expect(textOf(await get('/good'))).toBe(TERMS);
  });

  it('that drips ends at the timeout', async () => {
    const { get, serve, hosts, host, clock } = setUp({ timeoutMs: 400 });
    await hosts.set(host, { notBefore: 0, timeoutsInARow: 0, robots: { rules: '', fetchedAt: clock.now() } });
    serve('/', (_, response) => {
      const drip = setInterval(() => response.write('.'), 20);
      response.on('close', () => clearInterval(drip));
    });
    expect(failureOf(await get('/')).reason).toBe('timeout');
  });

  it('that only the connection would end is an error after a reset', async () => {
    const { get, serve } = setUp();
    // Only the TCP socket under the TLS one can send a reset, and Node has no public way to it.
    serve('/', ({ socket }) =>
      socket.write('HTTP/1.0 200 OK\r\n\r\nHalf', () => setTimeout(() => socket['_parent'].resetAndDestroy(), 50)),
    );
    expect(failureOf(await get('/')).reason).toMatch(/truncated|connect/);
  });

  it('may end with the connection', async () => {
    const { get, serve } = setUp();
    serve('/', (request) => request.socket.end('HTTP/1.0 200 OK\r\n\r\nTerms'));
    expect(textOf(await get('/'))).toBe('Terms');
  });

  it('is read as it is under a made-up encoding', async () => {
    const { get, serve } = setUp();
    serve('/', encoded('UTF-8', TERMS));
    expect(textOf(await get('/'))).toBe(TERMS);
  });
});

describe('an error status', () => {
  it.each([
    [401, /login/],
    [403, /refuses access/],
    [404, /not found/],
    [410, /gone for good/],
    [429, /fewer requests/],
    [451, /HTTP 451/],
    [503, /fault of its own/],
  ])('%i has its sentence and its body', async (status, sentence) => {
    const { get, serve } = setUp();
    serve('/', { status, ...encoded('gzip', gzipSync('Just a moment')) });
    expect(await get('/')).toMatchObject({
      status,
      failure: { outcome: 'error', reason: 'status', message: expect.stringMatching(sentence) },
      raw: { body: Buffer.from('Just a moment') },
    });
  });

  it('stands even if its body cannot be read', async () => {
    const { get, serve } = setUp();
    serve('/', (request, response) => endless(request, response.writeHead(404)));
    expect(await get('/')).toMatchObject({ status: 404, failure: { reason: 'status' }, raw: null });
  });
});

describe('validators', () => {
  const lastModified = 'Mon, 02 Mar 2026 08:00:00 GMT';

  it('go only to the URL that issued them', async () => {
    const { get, serve, url, requests } = setUp();
    serve('/a', redirect('/b'));
    serve('/b', { body: TERMS, etag: 'W/"1"', headers: { 'last-modified': lastModified } });
    const validators = { url: url('/b'), etag: 'W/"1"', lastModified };
    expect(await get('/a')).toMatchObject({ validators });

    expect((await get('/a', { validators })).kind).toBe('not_modified');
    const sent = requests().map(({ headers }) =>
      [headers['if-none-match'], headers['if-modified-since']].filter(Boolean),
    );
    expect(sent.slice(-2)).toEqual([[], ['W/"1"', lastModified]]);
  });

  it('are null where the server gives none that could be sent', async () => {
    const { get, serve } = setUp();
    serve('/', { body: TERMS, etag: `"${'x'.repeat(2000)}"` });
    expect(await get('/')).toMatchObject({ kind: 'response', validators: null });
  });

  it('are needed for a 304 to count', async () => {
    const { get, serve, url } = setUp();
    serve('/', { status: 304 });
    for (const validators of [undefined, { url: url('/elsewhere'), etag: '"1"', lastModified: null }]) {
      expect(await get('/', { validators })).toMatchObject({ status: 304, failure: { reason: 'status' } });
    }
  });
});
