import { setTimeout as sleep } from 'node:timers/promises';
import { createBrowser } from '../browser/browser.js';
import { findProgram } from '../browser/program.js';
import { failuresInWords } from '../core/document-words.js';
import { hasFailed } from '../core/documents.js';
import type { Failure } from '../core/outcome.js';
import { Refusal } from '../core/refusal.js';
import { incompleteFailure } from '../core/rendering.js';
import type { Rule } from '../core/rule.js';
import { MINUTE, systemClock } from '../core/time.js';
import { urlProblem } from '../core/url.js';
import { createFetcher } from '../fetch/fetcher.js';
import { inProcessHostMemory } from '../fetch/hosts/hosts.js';
import { type Network, publicNetwork } from '../fetch/network.js';
import type { HostMemory } from '../fetch/types.js';
import { refreshesOf } from '../read/html/refresh.js';
import { read } from '../read/read.js';
import { recogniseChallenge } from '../read/wrong-page/index.js';
import { retrieve } from '../retrieve/retrieve.js';
import type { Reader, Target } from '../retrieve/types.js';
import type { Read } from './check-reading.js';
import { SourceError } from './errors.js';
import type { FetchOptions } from './types.js';

/** How long a call waits for a host that has asked for a pause, by Crawl-delay or Retry-After. */
const MAX_WAIT_MS = 5 * MINUTE;

/** Kept from call to call, so that many assertions on one host share its robots.txt and take turns. */
interface Politeness {
  hosts: HostMemory;
  latestCall: Map<string, Promise<unknown>>;
}
const politenessByNetwork = new WeakMap<Network, Politeness>();

const reader: Reader = { read, refreshesOf, recogniseChallenge: (raw) => Promise.resolve(recogniseChallenge(raw)) };

/** The response as the rule reads it, or an error: a verification screen is no answer either. */
export async function download(url: string, rule: Rule, options: FetchOptions): Promise<Read> {
  const problem = urlProblem(url);
  if (problem !== null) throw new Refusal('invalid', `The address ${problem}.`, 'url');
  const { network = publicNetwork } = options;
  const politeness: Politeness = politenessByNetwork.get(network) ?? {
    hosts: inProcessHostMemory(),
    latestCall: new Map(),
  };
  politenessByNetwork.set(network, politeness);

  const { hostname } = new URL(url);
  const run = (): Promise<Read> => retrieveOnce({ url, rule, language: options.language }, options, politeness.hosts);
  const call = (politeness.latestCall.get(hostname) ?? Promise.resolve()).then(run);
  const ignore = (): void => undefined;
  politeness.latestCall.set(hostname, call.then(ignore, ignore));
  return call;
}

async function retrieveOnce(target: Target, options: FetchOptions, hosts: HostMemory): Promise<Read> {
  const { network, timeoutMs, maxBodyBytes, hostGapMs } = options;
  const fetcher = createFetcher({ network, hosts, timeoutMs, maxBodyBytes, hostGapMs });
  const program = findProgram(options.browser ?? (process.env.SMALLPRINT_BROWSER || undefined), process.env.PATH);
  const browser = createBrowser({ program, fetcher });
  const tools = { fetcher, browser, reader, clock: systemClock };
  const deadline = Date.now() + MAX_WAIT_MS;
  const failed = ({ reason, message }: Pick<Failure, 'reason' | 'message'>): SourceError =>
    new SourceError(reason, `${target.url} could not be fetched. ${message}`);
  try {
    let result = await retrieve(tools, target);
    while (result.kind === 'unfinished') {
      if (result.until === null || result.until > deadline) throw failed(TOO_LONG_A_WAIT);
      await sleep(result.until - Date.now());
      result = await retrieve(tools, target);
    }
    if (result.kind === 'failure') throw failed(result.failure);
    const { reading, page } = result;
    if (reading.outcome === 'unreadable' && reading.reason === 'challenge') throw failed(reading);
    const incomplete = incompleteFailure(page.raw.rendered?.missing);
    if (incomplete) throw failed(incomplete);
    // A hash that leaves out a part would match, whatever became of that part.
    const unread = failuresInWords(result.documents.filter(hasFailed));
    if (unread !== null) throw failed({ reason: 'part', message: unread });
    return { raw: page.raw, reading };
  } finally {
    await Promise.all([browser.close(), fetcher.close()]);
  }
}

const TOO_LONG_A_WAIT = {
  reason: 'timeout',
  message: `The site asks for a pause of more than ${MAX_WAIT_MS / MINUTE} minutes. Try again later.`,
} as const;
