import type { IncomingMessage } from 'node:http';
import { type ApiResponse, Problem } from './response.js';

export interface Call {
  request: IncomingMessage;
  url: URL;
  /** What stood for `{id}` in the route's path. */
  id: string;
}

type Handler = (call: Call) => ApiResponse | Promise<ApiResponse>;

/** Handlers by path and method. `{id}` may stand for a path's third segment. */
export type Routes = Record<string, Partial<Record<string, Handler>>>;

const ID_AT = 3;

export function dispatch(routes: Routes, request: IncomingMessage, url: URL): ApiResponse | Promise<ApiResponse> {
  const segments = url.pathname.split('/');
  const methods =
    routes[url.pathname] ?? routes[segments.map((segment, at) => (at === ID_AT ? '{id}' : segment)).join('/')];
  if (!methods) throw new Problem(404, 'There is nothing at this path. /v1/openapi.json lists the API.');

  // Node leaves the body out of an answer to HEAD.
  const handler = methods[request.method === 'HEAD' ? 'GET' : (request.method ?? '')];
  if (!handler) {
    const allow = Object.keys(methods).join(', ').replace('GET', 'GET, HEAD');
    throw new Problem(405, `This path takes only ${allow}.`, { allow });
  }
  return handler({ request, url, id: decoded(segments[ID_AT] ?? '') });
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new Problem(400, 'The path has a broken percent-encoding.');
  }
}
