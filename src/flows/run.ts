import { setMaxListeners } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import { batched } from '../core/batched.js';
import { groupBy } from '../core/lists.js';
import type { Load } from '../core/load.js';
import { LEASE_GRACE } from '../core/schedule.js';
import type { Source } from '../core/stored.js';
import { type Instant, SECOND } from '../core/time.js';
import { nextTurn } from '../fetch/hosts/politeness.js';
import { MAX_IDLE_CONNECTIONS } from '../fetch/wire/connection.js';
import { sharingDocuments } from '../retrieve/shared-documents.js';
import type { Tools } from '../retrieve/types.js';
import { BrowserProbes } from './browser-need.js';
import type { Context } from './context.js';
import { followChanges } from './follow-changes.js';
import { type Attempt, crashed } from './load/attempt.js';
import { load } from './load/load.js';
import { saveAttempts } from './load/save-attempts.js';
import { whenFree, withLock } from './lock.js';
import { isOffline, noteOffline, noteOnline, offlineSince, suspectStep } from './offline.js';

/** Loads under way at once, each on another host. */
const AT_ONCE = 64;
/** Hosts being worked through, most of them waiting out their gap. So many can keep their connection meanwhile. */
const HOSTS_AT_ONCE = MAX_IDLE_CONNECTIONS;
/** How long results wait for others to share their commit, in a rush. It must fall within their host's gap. */
const SAVE_GATHERING = SECOND / 4;
/** For so long, a connection that opened spares other hosts being tried for each one that is down. */
const CONNECTION_PROOF = 10 * SECOND;

export interface RunOptions {
  /** Only these sources. */
  only?: string[] | undefined;
  /** Whether or not they are due, with a fresh robots.txt and without validators. */
  force?: boolean | undefined;
  /** Ends the run early. What is under way stays due. */
  signal?: AbortSignal | undefined;
  onLoad?: (load: Load) => void;
}

export interface RunReport {
  loaded: number;
  /** Those that stay due, because the budget ended or their host asked for a longer wait. */
  leftOver: number;
  /** Set if they stay due because this machine reaches no site. */
  offline?: true;
}

/** One pass over what is due, or null if another run is open. It does not wait for the probes that it starts. */
export function run(
  context: Context,
  options: RunOptions = {},
  probes = new BrowserProbes(context, options.signal),
): Promise<RunReport | null> {
  const { store, clock, policy } = context;
  return withLock(context, 'run', async (lockLost) => {
    await failExpiredLeases(context, options);
    const start = clock.now();
    if (options.force) await store.sources.makeDue(start, options.only);
    const due = await store.sources.due(start, start + policy.runBudgetMs, options.only);
    const reachable = due.filter(({ resting }) => !resting);
    const resting = due.length - reachable.length;
    const outage = await offlineSince(context);
    if (outage !== null) {
      if (await isOffline(context, 'connect')) return { loaded: 0, leftOver: due.length, offline: true };
      await noteOnline(context, outage);
    }
    const forClaims = (): Promise<void> =>
      followChanges(context, {
        only: options.only,
        signal: options.signal,
        robotsNotBefore: options.force ? start : undefined,
      });
    if (reachable.length === 0) return forClaims().then(() => ({ loaded: 0, leftOver: resting }));

    const over = new AbortController();
    const budget = setTimeout(() => over.abort(), policy.runBudgetMs);
    const signal = AbortSignal.any([over.signal, lockLost, ...(options.signal ? [options.signal] : [])]);
    setMaxListeners(0, signal);

    const id = await store.runs.start(start);
    const current = new Run(context, id, start, {
      ...options,
      signal,
      // A robots.txt that could not be had during an outage says nothing of its site.
      force: options.force === true || outage !== null,
      stop: () => over.abort(),
      probes,
    });
    const [plain, rendered] = [reachable.filter((one) => !one.rendered), reachable.filter((one) => one.rendered)];
    const ended = await Promise.allSettled([
      ...current.loadAll(plain, AT_ONCE),
      ...current.loadAll(rendered, Math.max(context.browser.capacity, 1)),
    ]);
    clearTimeout(budget);
    // Before the cards are released, so that they come with what we still say.
    if (!current.report.offline) ended.push(...(await Promise.allSettled([forClaims()])));

    await store.write(async (tx) => {
      await tx.runs.end(id, clock.now(), current.report.leftOver);
      await tx.outbox.releaseCards(clock.now());
    });
    if (current.report.offline) await noteOffline(context);
    for (const outcome of ended) if (outcome.status === 'rejected') throw outcome.reason;
    return { ...current.report, leftOver: current.report.leftOver + resting };
  });
}

/** For somebody who asked for a run, and wants its results. */
export async function runWhenFree(context: Context, options: RunOptions, onWait?: () => void): Promise<RunReport> {
  const probes = new BrowserProbes(context, options.signal);
  const report = await whenFree(() => run(context, options, probes), onWait, options.signal);
  await probes.finished();
  return report;
}

/** Whoever held these died. Counting that as a failure makes a page that kills the process back off. */
async function failExpiredLeases(context: Context, { onLoad }: RunOptions): Promise<void> {
  const at = context.clock.now();
  const expired = await context.store.sources.withExpiredLease(at, context.policy.requestTimeoutMs + LEASE_GRACE);
  if (expired.length === 0) return;
  const finding = crashed('Smallprint was stopped while it loaded this page. It will try again.');
  for (const failed of await saveAttempts(
    context,
    expired.map((source) => ({ source, at, hops: [], finding })),
  )) {
    if (failed) onLoad?.(failed);
  }
}

class Run {
  readonly report: RunReport = { loaded: 0, leftOver: 0 };
  private readonly documentTools: Tools;
  private connectedAt: Instant = -Infinity;
  private readonly save: (attempt: Attempt) => Promise<Load | null>;
  private readonly lease = batched(async (ids: string[]): Promise<(Source | undefined)[]> => {
    const { store, clock, policy } = this.context;
    const now = clock.now();
    const leased = await store.write((tx) =>
      tx.sources.lease(ids, this.id, now, now + policy.requestTimeoutMs + LEASE_GRACE),
    );
    return ids.map((id) => leased.find((source) => source.id === id));
  });

  constructor(
    private readonly context: Context,
    private readonly id: number,
    private readonly start: Instant,
    private readonly options: RunOptions & { signal: AbortSignal; stop(): void; probes: BrowserProbes },
  ) {
    this.documentTools = sharingDocuments(context);
    const gathering = Math.min(SAVE_GATHERING, context.policy.hostGapMs / 2);
    this.save = batched((attempts: Attempt[]) => saveAttempts(context, attempts), gathering);
  }

  /** Host by host. The sources of one call wait for none of another's. */
  loadAll(sources: Pick<Source, 'id' | 'host'>[], atOnce: number): Promise<void>[] {
    const [hostsInTurn, inTurn] = [pLimit(HOSTS_AT_ONCE), pLimit(atOnce)];
    return [...groupBy(sources, ({ host }) => host)].map(([host, ofHost]) =>
      hostsInTurn(() => this.loadHost(host, ofHost, inTurn)),
    );
  }

  /** One source after the other. Waiting for the host takes neither a lease nor a slot. */
  private async loadHost(host: string, sources: Pick<Source, 'id'>[], inTurn: LimitFunction): Promise<void> {
    const { clock, hosts } = this.context;
    for (const [index, { id }] of sources.entries()) {
      let notBefore: Instant | null = nextTurn(await hosts.get(host), clock.now());
      while (notBefore !== null) {
        if (!(await this.waitUntil(notBefore))) {
          this.report.leftOver += sources.length - index;
          return;
        }
        notBefore = await this.attempt(id, inTurn);
      }
    }
  }

  /** Gives null when the source is dealt with, or else the time at which to try again. */
  private async attempt(id: string, inTurn: LimitFunction): Promise<Instant | null> {
    const attempt = await inTurn(() => this.leaseAndLoad(id));
    if (attempt === 'too late') return Infinity;
    if (attempt === 'no longer due') return null;

    // The slot is free again by now, so the slower the database, the more results share a commit.
    const logged = await this.save(attempt);
    if (attempt.finding.kind === 'unfinished') return attempt.finding.until ?? Infinity;
    if (logged) {
      this.report.loaded += 1;
      this.options.onLoad?.(logged);
    }
    return null;
  }

  private async leaseAndLoad(id: string): Promise<Attempt | 'too late' | 'no longer due'> {
    const { signal, force } = this.options;
    if (this.isOverAt(this.context.clock.now())) return 'too late';
    const source = await this.lease(id);
    if (!source) return 'no longer due';
    const attempt = await load(this.context, source, {
      signal,
      forcedAt: force ? this.start : undefined,
      documentTools: this.documentTools,
      probes: this.options.probes,
    });
    return (await this.isOurFault(attempt)) ? { ...attempt, finding: { kind: 'unfinished', until: null } } : attempt;
  }

  /** No partner is blamed for our own network. The run ends, and what it has not loaded stays due. */
  private async isOurFault(attempt: Attempt): Promise<boolean> {
    const step = suspectStep(attempt);
    if (step === null) return false;
    const now = this.context.clock.now();
    if (step === 'connect' && now < this.connectedAt + CONNECTION_PROOF) return false;
    if (this.report.offline ?? (await isOffline(this.context, step, attempt.source.host))) {
      this.report.offline = true;
      this.options.stop();
    } else if (step === 'connect') this.connectedAt = now;
    return this.report.offline === true;
  }

  private async waitUntil(time: Instant): Promise<boolean> {
    if (this.isOverAt(time)) return false;
    const wait = time - this.context.clock.now();
    if (wait > 0) await this.context.clock.sleep(wait, this.options.signal).catch(() => undefined);
    return !this.options.signal.aborted;
  }

  private isOverAt(time: Instant): boolean {
    return this.options.signal.aborted || time >= this.start + this.context.policy.runBudgetMs;
  }
}
