import type { TLSSocket } from 'node:tls';
import { expect, test } from 'vitest';
import { useSite } from './support.js';

const setUp = useSite();

test('a TLS session is resumed with the host that gave it, and with no other', async () => {
  const { site, host, newHost, fetcher } = setUp();
  const resumed: boolean[] = [];
  for (const name of [host, host, newHost()]) {
    const url = site.serve(site.url('/terms', name), (request, response) => {
      resumed.push((request.socket as TLSSocket).isSessionReused());
      response.setHeader('connection', 'close').end('Terms');
    });
    expect(await fetcher.fetch({ url })).toMatchObject({ kind: 'response' });
  }
  expect(resumed).toEqual([false, true, false]);
});
