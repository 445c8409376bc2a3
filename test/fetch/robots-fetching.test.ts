import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { DAY, MINUTE } from '../../src/core/time.js';
import { robotsAllow } from '../../src/fetch/robots/allow.js';
import { failureOf, redirect, silence, START, textOf, useSite } from './support.js';

const setUp = useSite();
const RULES = 'User-agent: Smallprint\nDisallow: /private\n';

describe('robots.txt', () => {
  it('keeps a page from being requested, also behind a redirect, whatever its content type', async () => {
    const { get, serve, paths } = setUp();
    serve('/robots.txt', { headers: { 'content-type': 'image/png' }, body: RULES });
    serve('/public', redirect('/private'));
    for (const path of ['/private', '/public']) {
      expect(failureOf(await get(path))).toMatchObject({ outcome: 'unreadable', reason: 'robots' });
    }
    expect(paths()).toEqual(['/robots.txt', '/public']);
  });

  it('never forbids itself', async () => {
    const { get, serve } = setUp();
    serve('/robots.txt', 'User-agent: *\nDisallow: /');
    expect(textOf(await get('/robots.txt'))).toContain('Disallow');
  });

  it('is kept for 24 hours, across restarts, unless a newer one is asked for', async () => {
    const { get, restart, url, clock, paths } = setUp({ hostGapMs: 0 });
    const timesRead = () => paths().filter((path) => path === '/robots.txt').length;
    await get('/');
    clock.advance(DAY - 1);
    await restart().fetch({ url: url('/'), robotsNotBefore: START });
    expect(timesRead()).toBe(1);
    clock.advance(1);
    await get('/');
    expect(timesRead()).toBe(2);
    clock.advance(1);
    await get('/', { robotsNotBefore: clock.now() });
    expect(timesRead()).toBe(3);
  });

  it.each([400, 401, 403, 404, 410])('allows all with a %i', async (status) => {
    const { get, serve } = setUp();
    serve('/robots.txt', { status, body: RULES });
    serve('/private', 'Terms');
    expect(textOf(await get('/private'))).toBe('Terms');
  });

  it.each([
    ['a 500', { status: 500 }],
    ['a 429', { status: 429 }],
    ['a 304', { status: 304 }],
    ['a loop', redirect('/robots.txt')],
    ['a redirect to plain HTTP', redirect('http://www.other.example/robots.txt')],
    ['half a body', (request) => request.socket.end('HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nUser')],
  ])('is unavailable after %s, and is left alone for five minutes', async (_, answer) => {
    const { get, serve, paths, clock } = setUp();
    serve('/robots.txt', answer);
    expect(await get('/a')).toMatchObject({ failure: { reason: 'robots_unavailable' }, status: null });
    serve('/robots.txt', '');
    serve('/b', 'Terms');
    expect(failureOf(await get('/b')).reason).toBe('robots_unavailable');
    expect(paths()).toEqual(['/robots.txt']);
    clock.advance(5 * MINUTE);
    expect(textOf(await get('/b'))).toBe('Terms');
  });

  it('is asked for again at once by a forced load', async () => {
    const { get, serve, clock } = setUp();
    serve('/robots.txt', { status: 503, headers: { 'retry-after': '5' } });
    expect(await get('/')).toMatchObject({ retryAt: START + 5000 });
    serve('/robots.txt', '');
    serve('/', 'Terms');
    clock.advance(1);
    expect(textOf(await get('/', { robotsNotBefore: clock.now() }))).toBe('Terms');
  });

  it('is unavailable after a timeout', async () => {
    const { get, serve } = setUp({ timeoutMs: 50 });
    serve('/robots.txt', silence);
    expect(failureOf(await get('/')).reason).toBe('robots_unavailable');
  });

  it.each([
    ['identity', (text: string) => text],
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
  ])('is cut at 500 KiB in %s, whatever the limit for pages', async (coding, compress) => {
    const { get, serve } = setUp({ maxBodyBytes: 1000 });
    const filler = '#'.repeat(499 * 1024);
    const body = compress(`${filler}\n${RULES}${filler}\nDisallow: /\n`);
    serve('/robots.txt', { headers: { 'content-encoding': coding }, body });
    serve('/', 'Terms');
    expect(failureOf(await get('/private')).reason).toBe('robots');
    expect(textOf(await get('/'))).toBe('Terms');
  });
});

describe('a robots.txt that redirects to another host', () => {
  it('applies to the first host, even when two hosts point at each other at once', async () => {
    const { fetcher, site, newHost, requests } = setUp();
    const [a, b] = [newHost(), newHost()];
    for (const [host, other] of [
      [a, b],
      [b, a],
    ]) {
      site.serve(`https://${host}/robots.txt`, redirect(`https://${other}/for-neighbour.txt`));
      site.serve(`https://${host}/for-neighbour.txt`, `User-agent: *\nDisallow: /${other}`);
    }
    const results = await Promise.all([a, b].map((host) => fetcher.fetch({ url: `https://${host}/${host}` })));
    expect(results.map((result) => failureOf(result).reason)).toEqual(['robots', 'robots']);
    expect([...requests(a), ...requests(b)].map(({ alongside }) => alongside)).toEqual([0, 0, 0, 0]);
  });

  it("waits for that host's turn", async () => {
    const { get, serve, site, newHost, hosts, clock, paths } = setUp();
    const other = newHost();
    await hosts.set(other, { notBefore: START + 10 * MINUTE, timeoutsInARow: 0, robots: null });
    serve('/robots.txt', redirect(site.serve(`https://${other}/robots.txt`, RULES)));
    for (let run = 0; run < 2; run++) expect(await get('/private')).toMatchObject({ until: START + 10 * MINUTE });
    clock.advance(10 * MINUTE);
    expect(failureOf(await get('/private')).reason).toBe('robots');
    expect(paths()).toEqual(['/robots.txt']);
  });

  it('passes the same address checks', async () => {
    let asked = '';
    const { get, serve, requests } = setUp(({ network }) => ({
      network: {
        ...network,
        resolve: (host) => network.resolve((asked = host)),
        isAllowed: () => asked !== 'inner.sites.example',
      },
    }));
    serve('/robots.txt', redirect('https://inner.sites.example/robots.txt'));
    expect(failureOf(await get('/')).reason).toBe('robots_unavailable');
    expect(requests('inner.sites.example')).toEqual([]);
  });
});

describe('the judge', () => {
  it('is not called where nothing is forbidden', async () => {
    const judgeRobots = vi.fn(robotsAllow);
    const { get, serve } = setUp({ judgeRobots });
    serve('/robots.txt', 'User-agent: *\nAllow: /\nCrawl-delay: 2\nUser-agent: other');
    serve('/', 'Terms');
    expect(textOf(await get('/'))).toBe('Terms');
    expect(judgeRobots).not.toHaveBeenCalled();
  });

  it('makes robots.txt unavailable by giving up', async () => {
    const { get, serve, paths } = setUp({ judgeRobots: () => Promise.reject(new Error('Out of time')) });
    serve('/robots.txt', RULES);
    expect(failureOf(await get('/')).reason).toBe('robots_unavailable');
    expect(paths()).toEqual(['/robots.txt']);
  });
});
