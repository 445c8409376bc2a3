import { LRUCache } from 'lru-cache';
import type { Failure } from '../core/outcome.js';
import { type Clock, DAY, type Instant, MINUTE } from '../core/time.js';
import { abortable } from './abortable.js';
import { failures } from './failures.js';
import { withRobots } from './hosts/politeness.js';
import { PRODUCT_TOKEN } from './identity.js';
import { forbidsAnything, MAX_ROBOTS_BYTES, rulesFor } from './robots/rules.js';
import { type Deferred, type FetchSession, type FinalResponse, retryAtFor } from './session.js';
import type { RobotsJudge } from './types.js';
import { isSuccess } from './wire/transport.js';

const ROBOTS_LIFE = DAY;
/** For so long, a robots.txt that was unavailable is not asked for again on behalf of the host's other pages. */
const OUTAGE_LIFE = 5 * MINUTE;
const MAX_OUTAGES = 10_000;
/** A little more than is read, since compression can make bytes longer. */
const MAX_DOWNLOAD_BYTES = MAX_ROBOTS_BYTES + 12 * 1024;

interface Unavailable {
  kind: 'unavailable';
  failure: Failure;
  retryAt: Instant | null;
}

type Rules = { kind: 'rules'; rules: string } | Unavailable;

/** Gets each host's robots.txt when it is due, and says what it forbids. */
export class RobotsGate {
  private readonly outages = new LRUCache<string, Unavailable & { at: Instant }>({ max: MAX_OUTAGES });

  constructor(
    private readonly clock: Clock,
    private readonly judge: RobotsJudge,
  ) {}

  /** Of several who ask at once, one fetches the file. */
  rules(session: FetchSession, notBefore = -Infinity): Promise<Rules | Deferred> {
    return session.host.robots.run(session.signal, () => this.currentRules(session, notBefore));
  }

  private async currentRules(session: FetchSession, notBefore: Instant): Promise<Rules | Deferred> {
    const { host } = session;
    const now = this.clock.now();
    const holds = (since: Instant, life: number): boolean => since >= notBefore && since <= now && now < since + life;

    const outage = this.outages.get(host.name);
    if (outage && holds(outage.at, OUTAGE_LIFE)) return outage;
    const { robots } = host.state;
    if (robots && holds(robots.fetchedAt, ROBOTS_LIFE)) return { kind: 'rules', rules: robots.rules };

    const final = await session.run({
      url: `https://${host.name}/robots.txt`,
      hosts: 'any',
      request: (url) => ({
        url,
        headers: { accept: 'text/plain, */*' },
        maxBytes: MAX_DOWNLOAD_BYTES,
        overflow: 'cut',
      }),
    });
    if (final.kind === 'deferred') return { kind: 'deferred', until: final.until };

    const at = this.clock.now();
    const result = interpret(final, host.name, at);
    this.outages.delete(host.name);
    if (result.kind === 'rules') host.state = withRobots(host.state, result.rules, at);
    else if (result.failure.reason === 'robots_unavailable') this.outages.set(host.name, { ...result, at });
    return result;
  }

  async refusal(rules: string, url: URL, signal: AbortSignal): Promise<Failure | null> {
    if (!forbidsAnything(rules) || url.pathname === '/robots.txt') return null;
    try {
      return (await abortable(Promise.resolve(this.judge(rules, url.href)), signal)) ? null : failures.disallowed(url);
    } catch {
      signal.throwIfAborted();
      return failures.robotsUnavailable(url.hostname, 'Its rules took too long to apply.');
    }
  }
}

/** What an answer means, by RFC 9309, 2.3.1. */
function interpret(final: Exclude<FinalResponse, Deferred>, host: string, now: Instant): Rules {
  if (final.kind === 'failure') {
    const { failure, url } = final;
    const hostIsDown = url.hostname === host && ['dns', 'address', 'connect', 'tls'].includes(failure.reason);
    return {
      kind: 'unavailable',
      failure: hostIsDown ? failure : failures.robotsUnavailable(host, failure.message),
      retryAt: null,
    };
  }
  const { status, body } = final;
  if (isSuccess(status) && body) return { kind: 'rules', rules: rulesFor(PRODUCT_TOKEN, body) };
  if (status >= 400 && status < 500 && status !== 429) return { kind: 'rules', rules: '' };
  const failure = failures.robotsUnavailable(host, failures.status(status).message);
  return { kind: 'unavailable', failure, retryAt: retryAtFor(final, now) };
}
