import pLimit, { type LimitFunction } from 'p-limit';
import type { Failure } from '../core/outcome.js';
import { urlProblem } from '../core/url.js';
import { failures } from './failures.js';
import type { Host } from './hosts/hosts.js';
import { nextTurn } from './hosts/politeness.js';
import { crawlDelayOf } from './robots/rules.js';
import type { RobotsGate } from './robots-gate.js';
import { type Dependencies, FetchSession, retryAtFor } from './session.js';
import type { SubresourceRequest, SubresourceResult } from './types.js';
import type { HttpRequest } from './wire/transport.js';

/** As many as a browser makes. */
const AT_ONCE_A_HOST = 6;
/** The transport's own to set. */
const CONNECTION_HEADER = /^(?:host|connection|keep-alive|content-length|transfer-encoding|expect|te|upgrade)$/;

/**
 * Single requests for what a page loads. They pass the same checks of address and robots.txt as a page, and heed a
 * host that has asked for a pause, but keep no gap: to the site they are part of one visit.
 */
export class Subresources {
  private readonly queues = new WeakMap<Host, LimitFunction>();

  constructor(
    private readonly dependencies: Dependencies,
    private readonly robots: RobotsGate,
    private readonly maxBytes: number,
  ) {}

  /** Rejects once the signal aborts. */
  async request(wanted: SubresourceRequest, signal: AbortSignal): Promise<SubresourceResult> {
    const problem = urlProblem(wanted.url);
    if (problem !== null) return { kind: 'failure', failure: failures.forbiddenUrl(problem) };
    const url = new URL(wanted.url);
    const headers = Object.fromEntries(
      Object.entries(wanted.headers).filter(([name]) => !CONNECTION_HEADER.test(name)),
    );
    const { method, body } = wanted;

    return this.dependencies.hosts.use(url.hostname, async (host) => {
      const inTurn = this.queues.get(host) ?? pLimit(AT_ONCE_A_HOST);
      this.queues.set(host, inTurn);
      const session = new FetchSession(this.dependencies, host, signal);
      const permission = await this.robots.rules(session, wanted.robotsNotBefore);
      if (permission.kind === 'deferred') return paused(host);
      const failure =
        permission.kind === 'rules' ? await this.robots.refusal(permission.rules, url, signal) : permission.failure;
      if (failure) return { kind: 'failure', failure };
      const request: HttpRequest = { url, method, headers, body, maxBytes: this.maxBytes, overflow: 'refuse' };
      return inTurn(() => this.send(host, request, signal));
    });
  }

  private async send(host: Host, request: HttpRequest, signal: AbortSignal): Promise<SubresourceResult> {
    const { transport, clock, timeoutMs, hostGapMs } = this.dependencies;
    const usualWait = Math.max(hostGapMs, crawlDelayOf(host.state.robots?.rules ?? ''));
    if (nextTurn(host.state, clock.now()) > clock.now() + usualWait) return paused(host);

    const lookup = await transport.lookUp(request, signal);
    const timeUp = AbortSignal.timeout(timeoutMs);
    const exchange = await transport.exchange(request, lookup, AbortSignal.any([signal, timeUp]));
    signal.throwIfAborted();
    if (exchange.kind === 'failure')
      return { kind: 'failure', failure: timeUp.aborted ? failures.timeout(host.name, timeoutMs) : exchange.failure };

    const retryAt = retryAtFor(exchange, clock.now()) ?? 0;
    if (retryAt > host.state.notBefore) host.state = { ...host.state, notBefore: retryAt };
    const headers = Object.entries(exchange.headers).flatMap(([name, values = []]) =>
      [values].flat().map((value): [string, string] => [name, value]),
    );
    return { kind: 'response', status: exchange.status, headers, body: exchange.body ?? new Uint8Array() };
  }
}

function paused({ name }: Host): { kind: 'failure'; failure: Failure } {
  return {
    kind: 'failure',
    failure: { outcome: 'error', reason: 'timeout', message: `${name} is being given a pause.` },
  };
}
