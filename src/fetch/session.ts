import type { Failure } from '../core/outcome.js';
import { type Clock, DAY, type Instant, SECOND } from '../core/time.js';
import { Cookies } from './cookies.js';
import { failures } from './failures.js';
import type { Host, Hosts } from './hosts/hosts.js';
import { afterRequest, nextTurn, resumePointOf, withoutResumePoint, withResumePoint } from './hosts/politeness.js';
import { isRedirect, MAX_REDIRECTS, redirectTarget } from './redirects.js';
import type { Hop } from './types.js';
import { locationOf, retryAtOf } from './wire/headers.js';
import type { Exchange, HttpRequest, HttpResponse, Transport } from './wire/transport.js';

/** All the waits of one fetch together, unless the timeout is longer. It keeps a fetch within its lease. */
const MAX_TOTAL_WAIT = 30 * SECOND;
/** How long after its turn a deferred load may still go on where it stopped. */
const RESUMABLE_FOR = DAY;

export interface Dependencies {
  transport: Transport;
  hosts: Hosts;
  clock: Clock;
  timeoutMs: number;
  hostGapMs: number;
}

/** How to get one document, through whatever redirects. */
export interface DocumentRequest {
  url: string;
  /** Where redirects may lead. */
  hosts: string[] | 'any';
  cookies?: Cookies | undefined;
  request(url: URL): HttpRequest;
  /** Asked before each hop. */
  refusal?(url: URL): Promise<Failure | Deferred | null>;
  /** Where an answer that is no redirect sends a browser on to. */
  refresh?(url: URL, response: HttpResponse): Promise<string | null>;
}

export interface Deferred {
  kind: 'deferred';
  until: Instant;
}

/** How the request for a document ended, and at which address. */
export type FinalResponse = { url: URL; hops: Hop[] } & (Exchange | Deferred);

/** The requests of one fetch, each made in its host's turn. Every method rejects once the signal aborts. */
export class FetchSession {
  constructor(
    private readonly dependencies: Dependencies,
    readonly host: Host,
    readonly signal: AbortSignal,
    private readonly progress = { waitedMs: 0, asked: false },
  ) {}

  /** The same fetch, where it has come to another host. */
  onHost<T>(name: string, work: (session: FetchSession) => Promise<T>): Promise<T> {
    if (name === this.host.name) return work(this);
    const { dependencies, signal, progress } = this;
    return dependencies.hosts.use(name, (host) => work(new FetchSession(dependencies, host, signal, progress)));
  }

  /** Whether an earlier fetch of this address was deferred half-way. */
  resumes(url: string): boolean {
    return resumePointOf(this.host.state, url, this.dependencies.clock.now()) !== undefined;
  }

  async run(wanted: DocumentRequest): Promise<FinalResponse> {
    const { host, dependencies } = this;
    const point = resumePointOf(host.state, wanted.url, dependencies.clock.now());
    const final = await this.follow(wanted, new URL(point?.next ?? wanted.url), [...(point?.hops ?? [])]);

    const now = dependencies.clock.now();
    if (final.kind !== 'deferred') {
      if (host.state.bookmarks) host.state = withoutResumePoint(host.state, wanted.url, now);
    } else if (this.progress.asked) {
      const { hops, url, until } = final;
      host.state = withResumePoint(
        host.state,
        { url: wanted.url, hops, next: url.href, expiresAt: until + RESUMABLE_FOR },
        now,
      );
    }
    return final;
  }

  private async follow(wanted: DocumentRequest, start: URL, hops: Hop[]): Promise<FinalResponse> {
    // The hops share one timeout, or a chain of slow redirects could take six.
    const time = { leftMs: this.dependencies.timeoutMs };
    const { cookies = new Cookies() } = wanted;
    // To come back to an address with new cookies is no circle.
    const visit = (url: URL): string => `${url.href} ${cookies.headerFor(url)}`;
    const visited = new Set(hops.map(({ url }) => visit(new URL(url))));
    for (let url = start; ;) {
      const failed = (failure: Failure, status: number | null): FinalResponse => ({
        kind: 'failure',
        failure,
        status,
        url,
        hops,
      });
      const refusal = await wanted.refusal?.(url);
      if (refusal) return 'until' in refusal ? { ...refusal, url, hops } : failed(refusal, null);

      visited.add(visit(url));
      const result = await this.askInTurn(withCookies(wanted.request(url), cookies), time);
      if (result.kind !== 'deferred' && result.status !== null) hops.push({ url: url.href, status: result.status });
      if (result.kind !== 'answer') return { ...result, url, hops };
      cookies.take(url, result.headers);

      const { status } = result;
      const location = isRedirect(status) ? locationOf(result.headers) : await wanted.refresh?.(url, result);
      if (!isRedirect(status) && !location) return { ...result, url, hops };
      const target = redirectTarget(url, location ?? null, wanted.hosts);
      if (!(target instanceof URL)) return failed(target, status);
      if (visited.has(visit(target))) return failed(failures.redirectLoop(), status);
      if (hops.length > MAX_REDIRECTS) return failed(failures.tooManyRedirects(MAX_REDIRECTS), status);
      url = target;
    }
  }

  private askInTurn(request: HttpRequest, time: { leftMs: number }): Promise<Exchange | Deferred> {
    return this.onHost(request.url.hostname, ({ host }) =>
      host.requests.run(this.signal, async () => (await this.awaitTurn(host)) ?? this.ask(host, request, time)),
    );
  }

  private async awaitTurn(host: Host): Promise<Deferred | null> {
    const { clock, timeoutMs } = this.dependencies;
    const now = clock.now();
    const until = nextTurn(host.state, now);
    const wait = until - now;
    if (wait > timeoutMs || this.progress.waitedMs + wait > Math.max(timeoutMs, MAX_TOTAL_WAIT))
      return { kind: 'deferred', until };
    this.progress.waitedMs += wait;
    if (wait > 0) await clock.sleep(wait, this.signal);
    return null;
  }

  private async ask(host: Host, request: HttpRequest, time: { leftMs: number }): Promise<Exchange> {
    const { transport, clock, timeoutMs, hostGapMs } = this.dependencies;
    const lookup = await transport.lookUp(request, this.signal);
    this.signal.throwIfAborted();
    this.progress.asked = true;

    // Real time, whatever the clock says: it is real sockets that hang.
    const started = performance.now();
    const limit = new AbortController();
    const stop = (): void => limit.abort();
    const timer = setTimeout(stop, Math.max(time.leftMs, 0));
    this.signal.addEventListener('abort', stop);
    const exchange = await transport.exchange(request, lookup, limit.signal).finally(() => {
      clearTimeout(timer);
      this.signal.removeEventListener('abort', stop);
    });
    time.leftMs -= performance.now() - started;

    const at = clock.now();
    const timedOut = exchange.kind === 'failure' && limit.signal.aborted && !this.signal.aborted;
    const how = timedOut ? 'timeout' : exchange.kind === 'answer' ? 'answer' : 'other';
    host.state = afterRequest(
      host.state,
      { at, how, retryAt: exchange.kind === 'answer' ? retryAtFor(exchange, at) : null },
      hostGapMs,
    );
    this.signal.throwIfAborted();
    return timedOut ? { ...exchange, failure: failures.timeout(host.name, timeoutMs) } : exchange;
  }
}

function withCookies(request: HttpRequest, cookies: Cookies): HttpRequest {
  const cookie = cookies.headerFor(request.url);
  return cookie === '' ? request : { ...request, headers: { ...request.headers, cookie } };
}

/** Retry-After, where it means something: with an error or a redirect. */
export function retryAtFor({ status, headers }: HttpResponse, now: Instant): Instant | null {
  return status >= 400 || isRedirect(status) ? retryAtOf(headers, now) : null;
}
