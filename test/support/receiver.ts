import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';

/** Plain HTTP on loopback, as an operator's own service is. */
export async function startService(answer: (body: Buffer, request: IncomingMessage, response: ServerResponse) => void) {
  const server = createServer((request, response) =>
    // A caller that is killed leaves its request unfinished.
    buffer(request).then(
      (body) => answer(body, request, response),
      () => response.destroy(),
    ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => void server.close().closeAllConnections(),
  };
}

/** A webhook's receiver that takes only what the specification's own library verifies. */
export async function startReceiver() {
  const secret = `whsec_${Buffer.from('a made-up key of thirty-two byte').toString('base64')}`;
  const state = { status: 204, requests: 0, received: [] as { id: number; type: string; data }[] };
  const { url, close } = await startService((body, { headers }, response) => {
    state.requests += 1;
    try {
      const event = new Webhook(secret).verify(body, headers as Record<string, string>);
      if (state.status < 300) state.received.push(event as never);
      response.writeHead(state.status, { location: '/elsewhere' }).end();
    } catch {
      response.writeHead(401).end();
    }
  });
  return Object.assign(state, { close, settings: { SMALLPRINT_WEBHOOK_URL: url, SMALLPRINT_WEBHOOK_SECRET: secret } });
}
