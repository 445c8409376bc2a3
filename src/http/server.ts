import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Refusal } from '../core/refusal.js';
import type { Context } from '../flows/context.js';

export interface HttpOptions {
  port: number;
  host: string | undefined;
  /** Bolt's receiver, in HTTP mode. */
  slackEvents: RequestListener | undefined;
}

export async function startHttpServer(
  context: Context,
  options: HttpOptions,
): Promise<{ port: number; close(): Promise<void> }> {
  const server = createServer((request, response) => {
    if (options.slackEvents && request.method === 'POST' && request.url === '/slack/events')
      options.slackEvents(request, response);
    else response.writeHead(404).end();
  });
  await once(server.listen(options.port, options.host), 'listening').catch((error: unknown) => {
    throw new Refusal('not_possible', `Cannot listen on PORT ${options.port}: ${(error as Error).message}`);
  });
  context.log.info({ port: (server.address() as AddressInfo).port }, 'Listening');
  return {
    port: (server.address() as AddressInfo).port,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
