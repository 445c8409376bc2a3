import type { Failure } from '../core/outcome.js';
import { MB } from '../core/size.js';
import { type Clock, type Instant, SECOND, systemClock } from '../core/time.js';
import { pageOf, urlProblem } from '../core/url.js';
import { failures } from './failures.js';
import { Hosts, inProcessHostMemory } from './hosts/hosts.js';
import { type Network, publicNetwork } from './network.js';
import { refreshTarget } from './redirects.js';
import { robotsAllow } from './robots/allow.js';
import { RobotsGate } from './robots-gate.js';
import { FetchSession, type FinalResponse, retryAtFor } from './session.js';
import { Subresources } from './subresource.js';
import type { Fetcher, FetchRequest, FetchResult, HostMemory, RobotsJudge } from './types.js';
import { Dialler } from './wire/dial.js';
import { conditionsFor, header, locationOf, validatorsOf } from './wire/headers.js';
import { type HttpResponse, isSuccess, Transport } from './wire/transport.js';

export { nextTurn } from './hosts/politeness.js';

const PROBE_MS = 10 * SECOND;

export interface FetcherOptions {
  network?: Network | undefined;
  clock?: Clock | undefined;
  hosts?: HostMemory | undefined;
  /** For the page with all its redirects, and again for robots.txt. */
  timeoutMs?: number | undefined;
  hostGapMs?: number | undefined;
  /** On the wire, and again once decompressed. */
  maxBodyBytes?: number | undefined;
  judgeRobots?: RobotsJudge | undefined;
}

/** The one way to a watched site: guarded, polite and bounded. */
export function createFetcher({
  network = publicNetwork,
  clock = systemClock,
  hosts: memory = inProcessHostMemory(),
  timeoutMs = 30 * SECOND,
  hostGapMs = SECOND,
  maxBodyBytes = 20 * MB,
  judgeRobots = robotsAllow,
}: FetcherOptions = {}): Fetcher {
  const transport = new Transport(network);
  const hosts = new Hosts(memory);
  const robots = new RobotsGate(clock, judgeRobots);
  const dependencies = { transport, hosts, clock, timeoutMs, hostGapMs };
  const subresources = new Subresources(dependencies, robots, maxBodyBytes);
  const underWay = new Map<AbortController, Promise<unknown>>();
  let closed = false;

  async function load(session: FetchSession, request: FetchRequest): Promise<FetchResult> {
    const url = pageOf(request.url);
    // A load that was deferred has had its fresh robots.txt. Another would use up the turn that it waited for.
    const rulesSince = session.resumes(url) ? undefined : request.robotsNotBefore;
    const own = await robots.rules(session, rulesSince);
    if (own.kind === 'deferred') return { ...own, hops: [] };
    if (own.kind === 'unavailable') return unrequested(own.failure, own.retryAt);

    const final = await session.run({
      url,
      hosts: [session.host.name, ...(request.hosts ?? [])],
      cookies: request.cookies,
      async refusal(hop) {
        const isOwn = hop.hostname === session.host.name;
        const found = isOwn ? own : await session.onHost(hop.hostname, (there) => robots.rules(there, rulesSince));
        if (found.kind === 'rules') return robots.refusal(found.rules, hop, session.signal);
        return found.kind === 'deferred' ? found : found.failure;
      },
      request: (hop) => ({ url: hop, headers: headersFor(hop, request), maxBytes: maxBodyBytes, overflow: 'refuse' }),
      refresh: (hop, response) => refreshOf(hop.href, response, request),
    });
    return resultOf(final, request, clock.now());
  }

  /** Ends the work early, with `cutOff`, if its own signal aborts or the fetcher is closed. */
  async function unlessCutOff<Result>(
    own: AbortSignal | undefined,
    cutOff: Result,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    if (closed) return cutOff;
    const closing = new AbortController();
    const signal = own ? AbortSignal.any([own, closing.signal]) : closing.signal;
    const result = work(signal).catch((cause: unknown) => {
      if (signal.aborted) return cutOff;
      throw cause;
    });
    underWay.set(closing, result);
    return result.finally(() => underWay.delete(closing));
  }

  return {
    async fetch(request) {
      const problem = urlProblem(request.url);
      if (problem !== null) return unrequested(failures.forbiddenUrl(problem), null);
      return unlessCutOff<FetchResult>(request.signal, { kind: 'cut_off', hops: [] }, (signal) =>
        hosts.use(new URL(request.url).hostname, (host) =>
          host.fetches.run(signal, () => load(new FetchSession(dependencies, host, signal), request)),
        ),
      );
    },

    request: (request) =>
      unlessCutOff(request.signal, { kind: 'cut_off' }, (signal) => subresources.request(request, signal)),

    async isOffline(step, controls) {
      const names = [...controls, ...(network.canary === undefined ? [] : [network.canary])];
      const dialler = new Dialler(network);
      for (const name of names)
        if (await dialler.reaches(name, step, AbortSignal.timeout(Math.min(timeoutMs, PROBE_MS)))) return false;
      return names.length > 0;
    },

    async close() {
      closed = true;
      for (const closing of underWay.keys()) closing.abort();
      await Promise.allSettled(underWay.values());
      transport.close();
    },
  };
}

function headersFor(url: URL, { accept = '*/*', language, validators }: FetchRequest): Record<string, string> {
  return {
    accept,
    ...(language !== undefined && { 'accept-language': language }),
    ...conditionsFor(url.href, validators),
  };
}

async function refreshOf(url: string, response: HttpResponse, request: FetchRequest): Promise<string | null> {
  const { status, headers, body } = response;
  if (!isSuccess(status) && status !== 304) return null;
  const byHeader = refreshTarget(locationOf(headers, 'refresh') ?? '', url);
  if (byHeader !== null || !body?.length) return byHeader;
  const refreshes = (await request.refreshesOf?.({ body, contentType: header(headers, 'content-type'), url })) ?? [];
  return refreshes.map(({ content, base }) => refreshTarget(content, url, base ?? url)).find(Boolean) ?? null;
}

function unrequested(failure: Failure, retryAt: Instant | null): FetchResult {
  return { kind: 'failure', failure, status: null, raw: null, retryAt, hops: [] };
}

function resultOf(final: FinalResponse, { validators }: FetchRequest, now: Instant): FetchResult {
  const { hops } = final;
  if (final.kind === 'deferred') return { kind: 'deferred', until: final.until, hops };
  const { status } = final;
  if (final.kind === 'failure')
    return { kind: 'failure', failure: final.failure, status, raw: null, retryAt: null, hops };

  const { body, headers } = final;
  const url = final.url.href;
  const raw = body && { body, contentType: header(headers, 'content-type'), url };
  if (isSuccess(final.status) && raw)
    return { kind: 'response', status: final.status, raw, validators: validatorsOf(headers, url), hops };
  if (status === 304 && Object.keys(conditionsFor(url, validators)).length > 0) return { kind: 'not_modified', hops };

  const failure = failures.status(final.status);
  return { kind: 'failure', failure, status, raw: body?.length ? raw : null, retryAt: retryAtFor(final, now), hops };
}
