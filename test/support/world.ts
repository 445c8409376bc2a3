import { expect, onTestFinished } from 'vitest';
import { type Bot, startBot } from '../../src/app.js';
import { runProgram } from '../../src/cli/program.js';
import { configFrom } from '../../src/config.js';
import type { IntentInput } from '../../src/core/review/decide.js';
import { announce } from '../../src/flows/announce.js';
import { decide } from '../../src/flows/decide.js';
import { runWhenFree } from '../../src/flows/run.js';
import { addSource } from '../../src/flows/sources.js';
import { sourceStatus } from '../../src/flows/views/status.js';
import { sourceJson } from '../../src/present/json.js';
import { WorkerPool } from '../../src/runtime/pool.js';
import { startSite } from '../../src/sandbox/site/server.js';
import { people, startSlack } from '../../src/sandbox/slack/index.js';
import { manualClock, skippingClock, START } from './clock.js';
import { type DatabaseKind, quickestKind, worldDatabase } from './databases.js';

export const TESTER = { via: 'cli', name: 'Tess Tester', user: 'tess' } as const;

// One for all worlds: compiling the reader in each thread takes longer than most tests.
const workers = new WorkerPool();

const FILLER =
  'These terms apply to every order that is placed with Acme, an invented company, through any of its shops. ';

/** A page of terms that is long enough to be read, with these paragraphs in it. */
export const terms = (...paragraphs: string[]) =>
  `<!doctype html><title>Acme terms</title><main><h1>Acme terms</h1><p>${FILLER.repeat(2)}</p>${paragraphs.map((text) => `<p>${text}</p>`).join('')}</main>`;

export interface WorldOptions {
  database?: DatabaseKind;
  /** Null runs the bot without Slack. */
  mode?: 'socket' | 'http' | null;
  settings?: Record<string, string>;
  start?: number | string;
}

/**
 * The real bot on an empty database, with the sandbox's Slack and site and a clock that stands still. Nothing ticks
 * by itself. When the test ends it is all closed, and Slack must have had nothing to refuse and the log no error.
 */
export async function startWorld({
  database = quickestKind,
  mode = 'socket',
  settings = {},
  start = START,
}: WorldOptions = {}) {
  const clock = manualClock(start);
  // The bot waits its second between two posts on this one, which takes no time, and Slack holds it to that.
  const paceClock = skippingClock();
  const [site, slack, stored] = await Promise.all([
    startSite(),
    startSlack({ clock, paceClock }),
    worldDatabase(database),
  ]);
  const environment = {
    PORT: '0',
    SMALLPRINT_TIME_ZONE: 'Europe/Berlin',
    SMALLPRINT_HOST_GAP_MS: '0',
    ...stored.settings,
    ...(mode && slack.env(mode)),
    ...settings,
  };
  /** Take expected errors out of it. */
  const log: { level: string; msg: string }[] = [];
  const overrides = {
    clock,
    paceClock,
    network: site.network,
    listenOn: '127.0.0.1',
    manualTicks: true,
    workers,
    openStore: stored.openStore,
    writeLog: (line: string) => void log.push(JSON.parse(line)),
  };
  let bot: Bot | null = null;

  const world = {
    clock,
    site,
    slack,
    log,
    environment,
    overrides,
    ada: slack.as(people.ada),
    ben: slack.as(people.ben),
    get bot() {
      return bot!;
    },
    get context() {
      return bot!.context;
    },

    async start() {
      bot = await startBot(configFrom(environment), overrides);
      await bot.connected;
      if (mode === 'http') slack.deliverTo(`http://127.0.0.1:${bot.port}/slack/events`);
    },

    async stop() {
      await bot?.close();
      bot = null;
    },

    /** A tick, and all the messages that can be sent after it. */
    async tick() {
      await world.bot.tick();
      await world.bot.deliver();
    },

    async pass(ms: number) {
      clock.advance(ms);
      await world.tick();
    },

    /** Loads these sources, or all, whether or not they are due. */
    async check(...ids: string[]) {
      const loads: Record<string, unknown>[] = [];
      await runWhenFree(world.context, {
        only: ids.length > 0 ? ids : undefined,
        force: true,
        onLoad: (load) => loads.push({ ...load }),
      });
      await announce(world.context);
      await world.bot.deliver();
      return loads;
    },

    /** Serves a page at `/id` and adds it as a source. */
    async add(id: string, page: Parameters<typeof site.serve>[1], spec: Record<string, unknown> = {}) {
      const url = site.serve((spec.url as string) ?? `/${id}`, page);
      await addSource(world.context, { id, ...spec, url }, TESTER);
      return url;
    },

    /** Adds a source and accepts its first version. */
    async watch(id: string, page: Parameters<typeof site.serve>[1], spec: Record<string, unknown> = {}) {
      const url = await world.add(id, page, spec);
      await world.check(id);
      await world.decide(id, { kind: 'accept' });
      return url;
    },

    /** Changes the page at `/id` and loads it. */
    async change(id: string, page: Parameters<typeof site.serve>[1]) {
      site.serve((await world.status(id)).url, page);
      return (await world.check(id))[0];
    },

    /** Makes one change on the pages at `/acme` and `/bolt`, and gives the card that they share. */
    async shareChange(before: Parameters<typeof site.serve>[1], after: Parameters<typeof site.serve>[1]) {
      for (const id of ['acme', 'bolt']) await world.watch(id, before);
      for (const id of ['acme', 'bolt']) site.serve(`/${id}`, after);
      await world.check();
      return slack.message('The same change on 2 pages');
    },

    /** Decides under the current pin. */
    async decide(id: string, intent: IntentInput) {
      const record = await decide(world.context, id, (await world.status(id)).pin, { intent, actor: TESTER });
      await world.bot.deliver();
      return record;
    },

    status: async (id: string) => sourceJson(await sourceStatus(world.context, id)),

    /** The newest message of the channel, once all is delivered. */
    async newest() {
      await world.bot.deliver();
      return slack.messages().at(-1)!;
    },

    /** Runs a command in this process, beside the bot. `rows` are its JSON lines. */
    async cli(...argv: string[]) {
      const said = { out: '', err: '' };
      const terminal = { out: (text: string) => (said.out += text), err: (text: string) => (said.err += text) };
      const status = await runProgram(argv, terminal, { ...overrides, environment });
      const rows = argv.includes('--json')
        ? said.out
            .split('\n')
            .filter(Boolean)
            .map((line) => JSON.parse(line))
        : [];
      return { status, rows, ...said };
    },
  };

  onTestFinished(async () => {
    await world.stop();
    await Promise.all([site.close(), slack.close()]);
    expect(slack.violations).toEqual([]);
    expect(log.filter(({ level }) => level === 'error')).toEqual([]);
  });
  await world.start();
  return world;
}

export type World = Awaited<ReturnType<typeof startWorld>>;

export const NO_IMPACT = { kind: 'accept', impact: 'none', note: 'Only the wording.' } as const;
