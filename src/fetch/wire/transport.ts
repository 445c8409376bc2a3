import type { Dispatcher } from 'undici';
import type { Failure } from '../../core/outcome.js';
import { MB } from '../../core/size.js';
import { SECOND } from '../../core/time.js';
import { codeOf, failures, RequestFailed } from '../failures.js';
import { USER_AGENT } from '../identity.js';
import type { Network } from '../network.js';
import { ACCEPT_ENCODING, type Body, readBody } from './body.js';
import { Connection, IdleConnections, MAX_HEADER_BYTES } from './connection.js';
import { Dialler, type Lookup } from './dial.js';
import { header, type Headers } from './headers.js';

/** The body of a redirect or an error is only an aside: the status has said what matters. */
const MAX_ASIDE_BYTES = 2 * MB;
const MAX_ASIDE_MS = 3 * SECOND;

export interface HttpRequest {
  url: URL;
  /** GET unless given. */
  method?: string;
  headers: Record<string, string>;
  body?: Uint8Array | null;
  maxBytes: number;
  /** What becomes of a body over the limit. */
  overflow: 'refuse' | 'cut';
}

export interface HttpResponse {
  kind: 'answer';
  status: number;
  headers: Headers;
  /** Null only with a status other than 2xx, where it could not be read. */
  body: Buffer | null;
}

export type Exchange = HttpResponse | { kind: 'failure'; failure: Failure; status: number | null };

export function isSuccess(status: number): boolean {
  return status >= 200 && status < 300;
}

/** Makes single requests. It follows no redirect and keeps no gap. */
export class Transport {
  private readonly dialler: Dialler;
  private readonly idle = new IdleConnections();

  constructor(network: Network) {
    this.dialler = new Dialler(network);
  }

  /** The first step of an exchange. It may have to wait, so the request's time counts from its end. */
  lookUp({ url }: HttpRequest, signal: AbortSignal): Promise<Lookup> {
    return this.dialler.lookUp(url.hostname, signal);
  }

  /** Ends soon after the signal aborts, with a failure that the caller knows better than we do. */
  async exchange(request: HttpRequest, lookup: Lookup, signal: AbortSignal): Promise<Exchange> {
    let status: number | null = null;
    try {
      const { connection, response } = await this.send(request, lookup, signal);
      status = response.statusCode;
      return {
        kind: 'answer',
        status,
        headers: response.headers,
        body: await this.receive(connection, response, request),
      };
    } catch (cause) {
      if (cause instanceof RequestFailed) return { kind: 'failure', failure: cause.failure, status };
      throw cause;
    }
  }

  close(): void {
    this.idle.close();
  }

  private async send(
    { url, method = 'GET', headers: own, body = null }: HttpRequest,
    lookup: Lookup,
    signal: AbortSignal,
  ): Promise<{ connection: Connection; response: Dispatcher.ResponseData }> {
    const host = url.hostname;
    const headers = { 'user-agent': USER_AGENT, 'accept-encoding': ACCEPT_ENCODING, ...own };
    const options = { method, path: url.pathname + url.search, headers, body, signal };
    const addresses = await this.dialler.addressesOf(lookup, signal);

    const used = this.idle.take(host, addresses);
    if (used) {
      // A server may drop an idle connection at any moment, silently or with a 408. That is no fault of the page.
      const response = await used.request(options).catch(() => null);
      if (response && response.statusCode !== 408) return { connection: used, response };
      response?.body.on('error', () => undefined);
      used.close();
      if (signal.aborted) throw new RequestFailed(failures.noAnswer(host, 'aborted'));
    }

    const connection = new Connection(host, await this.dialler.open(host, addresses, signal));
    try {
      return { connection, response: await connection.request(options) };
    } catch (cause) {
      connection.close();
      const code = codeOf(cause);
      throw new RequestFailed(
        code === 'UND_ERR_HEADERS_OVERFLOW'
          ? failures.headersTooLarge(MAX_HEADER_BYTES)
          : failures.noAnswer(host, code),
      );
    }
  }

  private async receive(
    connection: Connection,
    response: Dispatcher.ResponseData,
    request: HttpRequest,
  ): Promise<Buffer | null> {
    // Closing the connection fails a body that nobody reads any more.
    response.body.on('error', () => undefined);
    let body: Body | null = null;
    try {
      body = isSuccess(response.statusCode)
        ? await readContent(connection, response, request)
        : await readAside(response, request);
      return body?.bytes ?? null;
    } finally {
      if (body?.overLimit === false) this.idle.keep(connection);
      else connection.close();
    }
  }
}

async function readContent(
  connection: Connection,
  { statusCode, headers, body: wire }: Dispatcher.ResponseData,
  { maxBytes, overflow }: HttpRequest,
): Promise<Body> {
  const length = header(headers, 'content-length');
  if (overflow === 'refuse' && Number(length) > maxBytes) throw new RequestFailed(failures.tooLarge(maxBytes));
  if (statusCode === 206 && !isWholeRange(headers)) throw new RequestFailed(failures.truncated());

  const body = await readBody(wire, codingOf(headers), maxBytes);
  if (body.overLimit && overflow === 'refuse') throw new RequestFailed(failures.tooLarge(maxBytes));
  // Where only the connection's end marks the body's end, undici takes a reset for one.
  const unframed = length === null && header(headers, 'transfer-encoding') === null;
  if (unframed && connection.wasReset && !body.overLimit) throw new RequestFailed(failures.truncated());
  return body;
}

async function readAside(
  { headers, body: wire }: Dispatcher.ResponseData,
  { maxBytes }: HttpRequest,
): Promise<Body | null> {
  const timer = setTimeout(() => wire.destroy(), MAX_ASIDE_MS);
  const body = await readBody(wire, codingOf(headers), Math.min(maxBytes, MAX_ASIDE_BYTES)).catch(() => null);
  clearTimeout(timer);
  return body?.overLimit === false ? body : null;
}

function codingOf(headers: Headers): string {
  return [headers['content-encoding'] ?? ''].flat().join(',');
}

function isWholeRange(headers: Headers): boolean {
  const [, last, total] = /^bytes 0-(\d+)\/(\d+)$/.exec(header(headers, 'content-range') ?? '') ?? [];
  return Number(last) + 1 === Number(total);
}
