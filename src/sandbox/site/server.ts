import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { Network } from '../../fetch/network.js';
import { listenOnLoopback } from '../loopback.js';
import { createAuthority } from './authority.js';
import { isSampleHost, networkFor } from './network.js';

export { networkFor };

export interface Page {
  /** 200 unless given. */
  status?: number;
  /** The content type is HTML in UTF-8 unless given. */
  headers?: OutgoingHttpHeaders;
  body?: string | Uint8Array;
  /** An entity tag with its quotes, or true for one that follows the body. A request that quotes it gets a 304. */
  etag?: string | boolean;
}

export type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

export interface LoggedRequest {
  url: string;
  host: string;
  /** With the query. */
  path: string;
  headers: IncomingHttpHeaders;
  /** Starts and ends are numbered on one counter, so two requests overlap if each started before the other ended. */
  started: number;
  ended: number | null;
  /** How many other requests to this host were open when it started. */
  alongside: number;
  /** Null until the request ends, and if no answer was begun. */
  status: number | null;
}

export interface Site {
  network: Network;
  /** The address of a path, on the site's default host unless another is named. */
  url(path: string, host?: string): string;
  /** Serves HTML, a page or a handler at an address or a path, and returns the address. All else is a 404. */
  serve(url: string, content: string | Page | Handler): string;
  remove(url: string): void;
  log: LoggedRequest[];
  /** Cuts every open connection. */
  hangUp(): void;
  close(): Promise<void>;
}

export interface SiteOptions {
  /** The default host. Hosts such as `a.sites.example` and `b.sites.example` share a certificate, so they are cheap. */
  host?: string;
  port?: number;
  /** How long an idle connection stays open. */
  keepAliveMs?: number;
}

const NOT_FOUND: Page = { status: 404, body: '<!doctype html><title>Not found</title><h1>404 Not Found</h1>' };

export function sendPage(page: Page, request: IncomingMessage, response: ServerResponse): void {
  const { status = 200, headers = {}, body = '' } = page;
  const etag = page.etag === true ? `"${createHash('sha256').update(body).digest('hex').slice(0, 16)}"` : page.etag;
  response.setHeader('content-type', 'text/html; charset=utf-8');
  for (const [name, value] of Object.entries(headers)) if (value !== undefined) response.setHeader(name, value);
  if (etag) response.setHeader('etag', etag);

  const notModified = status === 200 && Boolean(etag) && request.headers['if-none-match'] === etag;
  response.statusCode = notModified ? 304 : status;
  response.end(notModified ? undefined : body);
}

/** Real HTTPS on loopback for every host name under `.example`. */
export async function startSite(options: SiteOptions = {}): Promise<Site> {
  const { host: defaultHost = 'www.acme.example', port, keepAliveMs = 5000 } = options;
  const authority = await createAuthority();
  const contents = new Map<string, Page | Handler>();
  const log: LoggedRequest[] = [];
  const openByHost = new Map<string, number>();
  let moment = 0;

  const url = (path: string, host = defaultHost): string => new URL(path, `https://${host}`).href;
  const keyOf = (address: string): string => url(address).replace(/#.*/, '');

  function record(request: IncomingMessage, response: ServerResponse): LoggedRequest {
    const { headers, url: path = '/' } = request;
    const host = (headers.host ?? '').replace(/:\d+$/, '').toLowerCase();
    const alongside = openByHost.get(host) ?? 0;
    const address = `https://${host}${path}`;
    const entry: LoggedRequest = {
      url: address,
      host,
      path,
      headers,
      started: ++moment,
      ended: null,
      alongside,
      status: null,
    };
    log.push(entry);
    openByHost.set(host, alongside + 1);

    const end = (): void => {
      if (entry.ended !== null) return;
      entry.ended = ++moment;
      entry.status = response.headersSent ? response.statusCode : null;
      openByHost.set(host, (openByHost.get(host) ?? 1) - 1);
    };
    response.once('finish', end).once('close', end);
    return entry;
  }

  const server = createServer(
    {
      keepAliveTimeout: keepAliveMs,
      SNICallback(host, done) {
        if (isSampleHost(host)) authority.contextFor(host).then((context) => done(null, context), done);
        else done(new Error(`The sample site has no certificate for ${host}`));
      },
    },
    (request, response) => {
      const address = record(request, response).url;
      const content = contents.get(address) ?? contents.get(address.replace(/\?.*/, '')) ?? NOT_FOUND;
      if (typeof content === 'function') content(request, response);
      else sendPage(content, request, response);
    },
  );
  const listening = await listenOnLoopback(server, port);

  return {
    network: networkFor({ port: listening.port, ca: authority.certificate }),
    url,
    serve(address, content) {
      contents.set(keyOf(address), typeof content === 'string' ? { body: content } : content);
      return url(address);
    },
    remove: (address) => void contents.delete(keyOf(address)),
    log,
    hangUp: () => listening.hangUp(),
    close: () => listening.close(),
  };
}
