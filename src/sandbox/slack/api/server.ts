import { createServer, type IncomingMessage, type Server } from 'node:http';
import { readBody } from '../../loopback.js';
import { ApiMisuse, RateLimited, SlackError } from '../errors.js';
import type { Workspace } from '../workspace.js';
import { MAX_UPLOAD_BYTES } from './files.js';
import { type ApiResponse, jsonResponse, type Route, routeOf } from './routes.js';

function refusal(route: Route, error: SlackError): ApiResponse {
  const body = {
    ok: false,
    error: error.code,
    ...(error.detail && { response_metadata: { messages: [error.detail] } }),
  };
  if (error instanceof RateLimited) return jsonResponse(body, 429, { 'retry-after': error.retryAfterSeconds });
  return jsonResponse(body, route.refusalStatus);
}

/** Null stands for a cut connection. */
async function answerTo(workspace: Workspace, route: Route): Promise<ApiResponse | null> {
  const { method, args } = route;
  const log = (error: string | null): void => {
    workspace.calls.push({ method, args, error });
    workspace.changes.announce();
  };
  const failWith = <Result>(error: string, result: Result): Result => {
    log(error);
    return result;
  };
  const perform = async (): Promise<ApiResponse> => {
    try {
      const answer = await route.run();
      log(null);
      return answer;
    } catch (error) {
      if (!(error instanceof SlackError)) throw error;
      if (error instanceof ApiMisuse) workspace.violate('refused', method, error.message);
      return failWith(error.code, refusal(route, error));
    }
  };

  if (workspace.isDown) return failWith('down', null);
  const fault = workspace.faults.take(method);
  switch (fault?.kind) {
    case undefined:
      return perform();
    case 'rate_limit':
      return failWith('ratelimited', refusal(route, new RateLimited(fault.retryAfter)));
    case 'refuse':
      return failWith(fault.error, refusal(route, new SlackError(fault.error)));
    case 'server_error':
      return failWith('server_error', { status: fault.status, body: '<h1>Server error</h1>' });
    case 'drop':
      if (!fault.stored) return failWith('dropped', null);
      await perform();
      return null;
    case 'hang': {
      const answer = fault.stored ? await perform() : failWith('hanging', null);
      await fault.released;
      return answer ?? perform();
    }
  }
}

async function handle(workspace: Workspace, request: IncomingMessage): Promise<ApiResponse | null> {
  const body = await readBody(request, 2 * MAX_UPLOAD_BYTES);
  if (!body) return { status: 413, body: 'Too large' };
  const route = routeOf(workspace, new URL(request.url ?? '/', workspace.origin), request.headers, body);
  return route ? answerTo(workspace, route) : { status: 404, body: 'Not found' };
}

export function createApiServer(workspace: Workspace): Server {
  // Idle connections stay open, so that no call meets one that is just closing.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    handle(workspace, request).then(
      (answer) => (answer ? response.writeHead(answer.status, answer.headers).end(answer.body) : response.destroy()),
      (error: unknown) => response.writeHead(500).end(String(error)),
    );
  });
  return server.on('upgrade', (request: IncomingMessage, stream, head) => {
    if (workspace.isDown) stream.destroy();
    else workspace.dispatcher.sockets.upgrade(request, stream, head);
  });
}
