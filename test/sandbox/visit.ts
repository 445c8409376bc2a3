import { once } from 'node:events';
import { get } from 'node:https';
import { buffer } from 'node:stream/consumers';
import type { Network } from '../../src/fetch/network.js';

/** A plain HTTPS request, with the certificate verified, that owes nothing to the product's fetcher. */
export async function visit(network: Network, address: string, headers = {}) {
  const { hostname, pathname, search } = new URL(address);
  const [{ address: host }] = await network.resolve(hostname);
  const { port, ca } = network;
  const options = { host, port, ca, servername: hostname, path: pathname + search, agent: false };
  const [response] = await once(get({ ...options, headers: { host: hostname, ...headers } }), 'response');
  const bytes = await buffer(response);
  return { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
}
