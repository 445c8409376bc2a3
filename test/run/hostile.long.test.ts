import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SECOND } from '../../src/core/time.js';
import { WorkerPool } from '../../src/runtime/pool.js';
import type { Handler } from '../../src/sandbox/site/server.js';
import { terms } from '../support/world.js';
import { onHost, startRuns } from './support.js';

const drip: Handler = (_, response) => {
  const timer = setInterval(() => response.write('<p>'), 50);
  response.on('close', () => clearInterval(timer));
};

const cutOff: Handler = (_, response) => {
  response.writeHead(200, { 'content-type': 'text/html', 'content-length': 100_000 });
  response.write(terms('30 days'), () => response.destroy());
};

const CHALLENGE = `<!doctype html><title>Just a moment...</title><h1>www.acme.example</h1>
  <p>Verify you are human by completing the action below.</p><script src="/cdn-cgi/challenge-platform/x.js"></script>`;

const endings = (loads: { source: string; outcome: string; reason: string | null }[]) =>
  Object.fromEntries(loads.map(({ source, outcome, reason }) => [source, reason ?? outcome]));

describe('a hostile source fails alone', () => {
  test('whatever its server sends', async () => {
    const world = await startRuns({ settings: { SMALLPRINT_REQUEST_TIMEOUT_S: '3' } });
    const pages = {
      bomb: { body: gzipSync(Buffer.alloc(50 * 2 ** 20)), headers: { 'content-encoding': 'gzip' } },
      drip,
      cut: cutOff,
      loop: { status: 302, headers: { location: '/loop' } },
      nested: '<div>'.repeat(100_000) + terms('30 days'),
      challenge: { status: 403, body: CHALLENGE },
      forbidden: { status: 403, body: terms('Members only') },
    };
    for (const [id, page] of Object.entries(pages)) {
      await world.add(id, page, onHost(id));
      await world.add(`${id}-neighbour`, terms(id), onHost(id, 'terms'));
    }
    await world.add('pattern', terms(`${'a'.repeat(50_000)}!`), { rule: { dropLines: ['^(a+)+$'] } });

    expect(endings((await world.run()).loads)).toEqual({
      bomb: 'too_large',
      drip: 'timeout',
      cut: 'truncated',
      loop: 'redirect',
      nested: 'too_complex',
      challenge: 'challenge',
      forbidden: 'status',
      pattern: 'changed',
      ...Object.fromEntries(Object.keys(pages).map((id) => [`${id}-neighbour`, 'changed'])),
    });
  });

  test('robots.txt is obeyed, whether it is small or so large that a worker must match it', async () => {
    const world = await startRuns();
    const filler = Array.from({ length: 5000 }, (_, index) => `Disallow: /other/${index}\n`).join('');
    for (const [host, more] of Object.entries({ small: '', large: filler })) {
      world.site.serve(onHost(host, 'robots.txt').url, `User-agent: *\n${more}Disallow: /private`);
      for (const path of ['private', 'public']) await world.add(`${host}-${path}`, terms(path), onHost(host, path));
    }
    expect(endings((await world.run()).loads)).toEqual({
      'small-private': 'robots',
      'small-public': 'changed',
      'large-private': 'robots',
      'large-public': 'changed',
    });
  });

  test('when reading it passes the time limit, and so do none that wait behind it', async () => {
    const world = await startRuns();
    const workers = new WorkerPool(6 * SECOND);
    onTestFinished(() => workers.close());
    // JSON paths match with JavaScript's own patterns, which can take for ever.
    const json = { body: JSON.stringify([`${'a'.repeat(60)}!`]), headers: { 'content-type': 'application/json' } };
    await world.add('endless', json, {
      ...onHost('endless'),
      rule: { watch: 'json', select: '$[?match(@, "(a+)+")]' },
    });
    const others = Array.from({ length: 8 }, (_, index) => `other-${index}`);
    for (const id of others) await world.add(id, terms(id), onHost(id));

    expect(endings((await world.run({}, { workers })).loads)).toEqual({
      endless: 'too_complex',
      ...Object.fromEntries(others.map((id) => [id, 'changed'])),
    });
  });
});
