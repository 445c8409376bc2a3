import { type AddressInfo, createServer } from 'node:net';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { isPublicAddress } from '../../src/fetch/addresses.js';
import { failureOf, redirect, textOf, useSite } from './support.js';

const setUp = useSite();
const loopback = { address: '127.0.0.1', family: 4 };
afterEach(() => vi.unstubAllEnvs());

describe('the address', () => {
  it.each([
    ['http://a.example/', /https/],
    ['https://user:secret@a.example/', /credentials/],
    ['https://a.example:8443/', /port/],
    ['https://127.0.0.1/', /IP address/],
    ['https://0x7f.1/', /IP address/],
    ['terms', /not a web address/],
  ])('%s is refused before any look-up', async (url, rule) => {
    const resolve = vi.fn();
    const { fetcher } = setUp((site) => ({ network: { ...site.network, resolve } }));
    expect(failureOf(await fetcher.fetch({ url }))).toMatchObject({
      reason: 'address',
      message: expect.stringMatching(rule),
    });
    expect(resolve).not.toHaveBeenCalled();
  });

  it('is not connected to if it is not public', async () => {
    const { get, paths } = setUp((site) => ({ network: { ...site.network, isAllowed: isPublicAddress } }));
    expect(failureOf(await get('/')).reason).toBe('address');
    expect(paths()).toEqual([]);
  });

  it('is refused if any one of several is not allowed', async () => {
    const resolve = async () => [loopback, { address: '::ffff:127.0.0.1', family: 6 }];
    const isAllowed = (address: string) => address === loopback.address;
    const { get, paths } = setUp((site) => ({ network: { ...site.network, resolve, isAllowed } }));
    expect(failureOf(await get('/')).reason).toBe('address');
    expect(paths()).toEqual([]);
  });

  it('is looked up once for each request, and checked again on each hop', async () => {
    let lookUps = 0;
    const resolve = async () => (lookUps++, [loopback]);
    const { get, serve, paths } = setUp((site) => ({
      network: { ...site.network, resolve, isAllowed: () => lookUps < 3 },
    }));
    serve('/a', redirect('/b'));
    expect(failureOf(await get('/a')).reason).toBe('address');
    expect(paths()).toEqual(['/robots.txt', '/a']);
    expect(lookUps).toBe(3);
  });

  it.each([
    ['ENOTFOUND', /was not found/],
    ['EAI_AGAIN', /could not be looked up/],
  ])('that fails with %s is a dns error', async (code, sentence) => {
    const resolve = () => Promise.reject(Object.assign(new Error(), { code }));
    const { get } = setUp((site) => ({ network: { ...site.network, resolve } }));
    expect(failureOf(await get('/'))).toMatchObject({ reason: 'dns', message: expect.stringMatching(sentence) });
  });

  it('ends at the timeout if the resolver never answers', async () => {
    const { get } = setUp((site) => ({
      timeoutMs: 20,
      network: { ...site.network, resolve: () => new Promise(() => {}) },
    }));
    expect(failureOf(await get('/')).message).toMatch(/within 0.02 s/);
  });
});

describe('the connection', () => {
  it('needs a trusted certificate, whatever the environment says', async () => {
    vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
    const { get, paths } = setUp((site) => ({ network: { ...site.network, ca: undefined } }));
    expect(failureOf(await get('/'))).toMatchObject({
      reason: 'tls',
      message: expect.stringMatching(/without an intermediate certificate/),
    });
    expect(paths()).toEqual([]);
  });

  it.each([
    ['speaks no TLS', 'tls', (socket) => socket.end('HTTP/1.1 400 Bad Request\r\n\r\n')],
    ['hangs up', 'connect', (socket) => socket.resetAndDestroy()],
    ['never shakes hands', 'robots_unavailable', () => undefined],
  ])('to a server that %s fails as %s', async (_, reason, behave) => {
    const server = createServer((socket) => socket.on('error', () => {}).once('data', () => behave(socket)));
    await new Promise<void>((done) => server.listen(0, loopback.address, done));
    const { port } = server.address() as AddressInfo;
    const { get } = setUp((site) => ({
      timeoutMs: reason === 'robots_unavailable' ? 100 : 9000,
      network: { ...site.network, port },
    }));
    expect(failureOf(await get('/')).reason).toBe(reason);
    // This waits for the socket, so it also shows that we closed ours.
    await new Promise((done) => server.close(done));
  });

  it('is used again', async () => {
    const { get, serve } = setUp();
    serve('/a', redirect('/port'));
    serve('/port', (request, response) => response.end(String(request.socket.remotePort)));
    expect(textOf(await get('/a'))).toBe(textOf(await get('/a')));
  });

  it.each([
    ['dropped', (request) => request.socket.destroy()],
    ['timed out with a 408', (_, response) => response.writeHead(408).end('Too late')],
  ])('is opened anew when the server has %s the old one', async (_, stale) => {
    const { get, serve } = setUp();
    const seen = new WeakSet();
    serve('/', (request, response) => {
      if (seen.has(request.socket)) return stale(request, response);
      seen.add(request.socket);
      return response.end('Terms');
    });
    for (let load = 0; load < 3; load++) expect(textOf(await get('/'))).toBe('Terms');
  });

  it.each([
    ['hangs up', (request) => request.socket.destroy(), 'connect'],
    ['speaks no HTTP', (request) => request.socket.end('SSH-2.0\r\n'), 'connect'],
    ['sends endless headers', (_, response) => response.setHeader('x', 'x'.repeat(70_000)).end(), 'too_large'],
  ])('fails when the server %s', async (_, handler, reason) => {
    const { get, serve } = setUp();
    serve('/', handler);
    expect(failureOf(await get('/')).reason).toBe(reason);
  });
});

describe('redirects', () => {
  it.each([301, 302, 303, 307, 308])('follow a %i and are logged', async (status) => {
    const { get, serve, url } = setUp();
    serve('/old/a', redirect('../new?x=1#top', status));
    serve('/new', 'Terms');
    expect(await get('/old/a#part')).toMatchObject({
      raw: { url: url('/new?x=1') },
      hops: [
        { url: url('/old/a'), status },
        { url: url('/new?x=1'), status: 200 },
      ],
    });
  });

  it('are followed five times and no more', async () => {
    const { get, serve } = setUp();
    for (let step = 0; step < 6; step++) serve(`/${step}`, redirect(`/${step + 1}`));
    serve('/6', 'Terms');
    expect(textOf(await get('/1'))).toBe('Terms');
    expect(failureOf(await get('/0')).message).toMatch(/more than 5 times/);
  });

  it('read a Location in raw UTF-8', async () => {
    const { get, serve } = setUp();
    serve('/', (request) =>
      request.socket.end('HTTP/1.1 302 Found\r\nLocation: /geschäft\r\nContent-Length: 0\r\n\r\n'),
    );
    serve('/geschäft', 'Terms');
    expect(textOf(await get('/'))).toBe('Terms');
  });

  it.each([
    ['https://www.other.example/terms', /moved to www.other.example: change the address\?/],
    ['//www.HOST/', /moved to www\./],
    ['http://HOST/a', /https/],
    ['https://HOST:8443/', /port/],
    ['https://user:hunter2@HOST/', /^(?!.*hunter2).*credentials/],
    ['https://127.0.0.1/', /IP address/],
    ['data:text/html,hello', /https/],
    ['https://[', /without saying where/],
    ['', /without saying where/],
    ['/', /circle/],
  ])('to "%s" are refused', async (location, sentence) => {
    const { get, serve, host, site } = setUp();
    const before = site.log.length;
    serve('/', redirect(location.replace('HOST', host)));
    expect(failureOf(await get('/'))).toMatchObject({ reason: 'redirect', message: expect.stringMatching(sentence) });
    expect(site.log.slice(before).map(({ path }) => path)).toEqual(['/robots.txt', '/']);
  });
});
