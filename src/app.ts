import type { Level } from 'pino';
import { createBrowser } from './browser/browser.js';
import type { Config } from './config.js';
import { Calendar } from './core/calendar.js';
import { once } from './core/once.js';
import { type Clock, systemClock } from './core/time.js';
import { createFetcher } from './fetch/fetcher.js';
import type { Network } from './fetch/network.js';
import { isQuickToJudge, robotsAllow } from './fetch/robots/allow.js';
import type { HostMemory } from './fetch/types.js';
import type { Context } from './flows/context.js';
import { appendClaimEvents } from './flows/events.js';
import { storedHostMemory } from './flows/host-memory.js';
import type { Tools } from './flows/preview.js';
import { readerIn } from './flows/within-limits.js';
import { tuneCompiler } from './runtime/compiler.js';
import { Delivery, type Senders } from './runtime/delivery.js';
import { HeartbeatSender } from './runtime/heartbeat.js';
import { createLog } from './runtime/log.js';
import { WorkerPool } from './runtime/pool.js';
import { WebhookSender } from './runtime/webhook.js';
import type { Listener } from './slack/listener.js';
import type { Workspace } from './slack/workspace.js';
import { type Location, Store } from './store/store.js';

/** What tests and the demo replace. No setting reaches any of it. */
export interface Overrides {
  clock?: Clock | undefined;
  /** What the gaps between calls to Slack are waited for on, if not on `clock`. */
  paceClock?: Clock | undefined;
  network?: Network | undefined;
  writeLog?: ((line: string) => void) | undefined;
  logLevel?: Level | undefined;
  /** The address that the HTTP server binds to, instead of all. */
  listenOn?: string | undefined;
  /** Nothing ticks by itself: the caller does. */
  manualTicks?: boolean | undefined;
  /** A pool that outlives the app, so that many short-lived ones need not each start threads. */
  workers?: WorkerPool | undefined;
  /** The same for an embedded database, which takes a second to start. */
  openStore?: ((location: Location) => Promise<Store>) | undefined;
}

/** The parts that a command needs. */
export interface App {
  context: Context;
  /** Calls the listener after each commit that leaves a message in the outbox. */
  whenQueued(listener: () => void): void;
  /** Sends what the outbox holds, through the media that are set up. */
  deliver(): Promise<void>;
  close(): Promise<void>;
}

export interface Bot extends Omit<App, 'whenQueued'> {
  port: number;
  /** Resolves once clicks and commands can reach us. */
  connected: Promise<void>;
  tick(): Promise<void>;
}

export function locationOf(config: Config, role: 'bot' | 'command'): Location {
  return config.databaseUrl === undefined ? { folder: config.dataFolder, role } : { url: config.databaseUrl };
}

/** The fetcher, the browser and the workers, which need no database. */
export function openTools(
  config: Config,
  overrides: Overrides,
  hosts?: HostMemory,
): Tools & { close(): Promise<void> } {
  const workers = overrides.workers ?? new WorkerPool();
  const fetcher = createFetcher({
    network: overrides.network,
    clock: overrides.clock,
    hosts,
    timeoutMs: config.policy.requestTimeoutMs,
    hostGapMs: config.policy.hostGapMs,
    maxBodyBytes: config.maxBodyBytes,
    judgeRobots: (rules, url) =>
      isQuickToJudge(rules, url) ? robotsAllow(rules, url) : workers.run('robotsAllow', rules, url),
  });
  const browser = createBrowser({ program: config.browser, fetcher });
  return {
    fetcher,
    browser,
    workers,
    reader: readerIn(workers),
    clock: overrides.clock ?? systemClock,
    async close() {
      await Promise.all([browser.close(), fetcher.close()]);
      if (!overrides.workers) await workers.close();
    },
  };
}

export async function openApp(
  config: Config,
  overrides: Overrides = {},
  role: 'bot' | 'command' = 'command',
): Promise<App> {
  const {
    clock = systemClock,
    writeLog = (line: string) => process.stderr.write(line),
    logLevel = role === 'bot' ? 'info' : 'warn',
    openStore = (location: Location) => Store.open(location),
  } = overrides;
  tuneCompiler();
  const calendar = new Calendar(config.timeZone);
  const log = createLog(writeLog, logLevel, config.secrets);
  const store = await openStore(locationOf(config, role));
  store.beforeCommit = (tx) => appendClaimEvents({ store: tx, clock, calendar });
  const hosts = storedHostMemory(store);
  const tools = openTools(config, overrides, hosts);
  const context: Context = {
    store,
    clock,
    calendar,
    fetcher: tools.fetcher,
    browser: tools.browser,
    hosts,
    workers: tools.workers,
    reader: tools.reader,
    log,
    policy: config.policy,
  };
  return {
    context,
    whenQueued: (listener) => void (store.onOutbox = listener),
    deliver: async () =>
      new Delivery(context, await sendersFor(config, context, await workspaceOf(config, context, overrides))).drain(),
    close: once(() => tools.close().finally(() => store.close())),
  };
}

export async function startBot(config: Config, overrides: Overrides = {}): Promise<Bot> {
  const app = await openApp(config, overrides, 'bot');
  return startParts(app, config, overrides).catch(async (error: unknown) => {
    await app.close();
    throw error;
  });
}

/** Nothing is started before the port is ours, so a failure leaves only `app` to close. */
async function startParts(app: App, config: Config, overrides: Overrides): Promise<Bot> {
  const { context } = app;
  const [{ Ticker }, { startHttpServer }] = await Promise.all([
    import('./runtime/ticker.js'),
    import('./http/server.js'),
  ]);

  const workspace = await workspaceOf(config, context, overrides);
  const delivery = new Delivery(context, await sendersFor(config, context, workspace));
  const ticker = new Ticker(context, async (signal) => listener?.catchUp(signal));
  const listener: Listener | null =
    workspace &&
    (await import('./slack/listener.js')).createListener(context, workspace, {
      loadSoon: () => ticker.soon(),
      stopping: ticker.stopping.signal,
    });
  const http = await startHttpServer(context, {
    port: config.port,
    host: overrides.listenOn,
    slackEvents: listener?.requests,
    tokens: config.apiTokens,
    secrets: config.secrets,
    parts: {
      lastTick: () => ticker.lastFinished,
      media: delivery.media,
      listenerTrouble: () => listener?.trouble() ?? null,
    },
  });

  if (!workspace)
    context.log.warn(
      'SLACK IS NOT SET UP. Pages are watched, but nobody is told of a change. Set SLACK_BOT_TOKEN, SLACK_APP_TOKEN and SLACK_CHANNEL.',
    );
  for (const name of config.unknownSettings) context.log.warn(`${name} is no setting of Smallprint, and is ignored.`);
  delivery.start();
  if (!overrides.manualTicks) ticker.start();

  return {
    context,
    port: http.port,
    connected: listener?.start() ?? Promise.resolve(),
    tick: () => ticker.tick(),
    deliver: () => delivery.drain(),
    close: once(async () => {
      const stopped = await Promise.allSettled([ticker.stop(), http.close(), listener?.stop(), delivery.stop()]);
      await app.close();
      for (const part of stopped) if (part.status === 'rejected') throw part.reason;
    }),
  };
}

export async function workspaceOf(
  { slack }: Config,
  { log, clock }: Pick<Context, 'log' | 'clock'>,
  { paceClock }: Overrides,
): Promise<Workspace | null> {
  return slack && new (await import('./slack/workspace.js')).Workspace(slack, log, clock, paceClock);
}

async function sendersFor(
  { mail, heartbeatUrl, webhook }: Config,
  context: Context,
  workspace: Workspace | null,
): Promise<Senders> {
  return {
    ...(workspace && { slack: new (await import('./slack/delivery/sender.js')).SlackSender(context, workspace) }),
    ...(mail && { mail: new (await import('./mail/sender.js')).MailSender(context, mail) }),
    ...(heartbeatUrl !== undefined && { heartbeat: new HeartbeatSender(context, heartbeatUrl) }),
    ...(webhook && { webhook: new WebhookSender(webhook) }),
  };
}
