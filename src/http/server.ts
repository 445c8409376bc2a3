import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Refusal } from '../core/refusal.js';
import { SECOND } from '../core/time.js';
import type { Context } from '../flows/context.js';
import { apiRoutes } from './api/routes.js';
import type { ApiTokens } from './api/tokens.js';
import { HealthCheck, type Parts } from './health.js';
import { metricsOf } from './metrics.js';
import { type ApiResponse, Problem } from './response.js';
import { dispatch, type Routes } from './router.js';

/** How long a client may take to send its request. */
const REQUEST_TIMEOUT = 30 * SECOND;

export interface HttpOptions {
  port: number;
  host: string | undefined;
  /** Bolt's receiver, in HTTP mode. */
  slackEvents: RequestListener | undefined;
  tokens: ApiTokens;
  parts: Parts;
  secrets: string[];
}

export async function startHttpServer(
  context: Context,
  { port, host, slackEvents, tokens, parts, secrets }: HttpOptions,
): Promise<{ port: number; close(): Promise<void> }> {
  const health = new HealthCheck(context, parts, secrets);
  const routes: Routes = {
    ...apiRoutes(context, tokens),
    '/healthz': { GET: () => health.response() },
    '/metrics': { GET: metricsOf(context, parts) },
  };

  const server = createServer({ requestTimeout: REQUEST_TIMEOUT }, (request, response) => {
    if (slackEvents && request.method === 'POST' && request.url?.split('?')[0] === '/slack/events')
      slackEvents(request, response);
    else void respond(context, routes, request).then((reply) => send(response, reply));
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new Refusal('not_possible', `Cannot listen on PORT ${port}: ${(error as Error).message}`);
  });
  const bound = (server.address() as AddressInfo).port;
  context.log.info({ port: bound }, 'Listening');
  const stopWatching = health.watch();

  return {
    port: bound,
    close() {
      stopWatching();
      return new Promise((resolve) => server.close(() => resolve()).closeAllConnections());
    },
  };
}

async function respond({ log }: Context, routes: Routes, request: IncomingMessage): Promise<ApiResponse> {
  try {
    const url = URL.parse(request.url ?? '', 'http://localhost');
    if (!url) throw new Problem(400, 'The address of the request is malformed.');
    return await dispatch(routes, request, url);
  } catch (error) {
    if (error instanceof Problem) return error.response;
    log.error({ err: error }, 'An HTTP request failed');
    return new Problem(500, 'Smallprint failed to answer. Its log has the cause.').response;
  }
}

function send(response: ServerResponse, { status, headers, body }: ApiResponse): void {
  response.writeHead(status, {
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    ...(status !== 304 && status !== 204 && { 'content-length': Buffer.byteLength(body) }),
    ...headers,
  });
  response.end(body);
}
