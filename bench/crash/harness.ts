import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import postgres from 'postgres';
import { ShiftedClock } from '../../src/sandbox/clock.js';
import { startSite } from '../../src/sandbox/site/server.js';
import { startSlack } from '../../src/sandbox/slack/index.js';
import { startReceiver } from '../../test/support/receiver.js';
import { freshBuild } from './build.js';

/** A process has to start before anything shows in Slack, which takes long on a busy machine. */
const TIMEOUT_MS = 100_000;

export type DatabaseKind = 'embedded' | 'server';
export type Harness = Awaited<ReturnType<typeof startHarness>>;
export type BotProcess = ReturnType<Harness['spawn']>;

export const termsWith = (clause: string) =>
  `<!doctype html><title>Terms</title><main><h1>Terms</h1><p>${'These terms apply to every order that is placed with an invented company. '.repeat(4)}</p><p>${clause}</p></main>`;

async function scratchDatabase() {
  const server = process.env.TEST_DATABASE_URL;
  if (!server) throw new Error('TEST_DATABASE_URL must name a PostgreSQL server on which databases may be created.');
  const name = `bench_${randomUUID().replaceAll('-', '')}`;
  const admin = postgres(server, { max: 1, onnotice: false });
  await admin.unsafe(`create database ${name}`);
  return {
    url: Object.assign(new URL(server), { pathname: name }).href,
    drop: () => admin.unsafe(`drop database ${name} with (force)`).finally(() => admin.end()),
  };
}

/** The sandbox's Slack and site in this process, an empty database, and real processes of the built code beside them. */
export async function startHarness(database: DatabaseKind, settings: Record<string, string> = {}, code = freshBuild()) {
  const clock = new ShiftedClock();
  const [site, slack] = await Promise.all([startSite(), startSlack({ clock, timeoutMs: TIMEOUT_MS })]);
  const folder = mkdtempSync(join(tmpdir(), 'smallprint-harness-'));
  const server = database === 'server' ? await scratchDatabase() : undefined;
  const environment: Record<string, string> = {
    ...slack.env(),
    ...(server && { DATABASE_URL: server.url }),
    PORT: '0',
    SMALLPRINT_DATA_DIR: folder,
    SMALLPRINT_HOST_GAP_MS: '0',
    SMALLPRINT_TIME_ZONE: 'UTC',
    ...settings,
  };
  let receiver: Awaited<ReturnType<typeof startReceiver>> | undefined;
  const alive = new Set<() => Promise<unknown>>();

  /** Runs a command line; or, given none, a bot that adds `sources` to an empty database and ticks when told to. */
  function spawn(argv: string[] = [], sources: object[] = []) {
    const { port, ca } = site.network;
    const HARNESS = JSON.stringify({ code, site: { port, ca }, offset: clock.offset, sources });
    const child = fork(new URL('bot.js', import.meta.url), argv, {
      cwd: folder,
      env: { ...environment, HARNESS },
      // A life is too short to repay the optimising compilers, which would nearly double its cost.
      execArgv: ['--liftoff-only', '--no-opt'],
      silent: true,
    });
    const said = { out: '', err: '' };
    child.stdout!.on('data', (text) => (said.out += text));
    child.stderr!.on('data', (text) => (said.err += text));
    // A message to a process that was just killed.
    child.on('error', () => undefined);
    const ended = new Promise<{ status: number | null; out: string; err: string }>((resolve) =>
      child.on('close', (status) => resolve({ status, ...said })),
    );
    const kill = (signal: NodeJS.Signals = 'SIGKILL') => (child.kill(signal), ended);
    alive.add(kill);
    void ended.then(() => alive.delete(kill));

    /** False if the process ends first. */
    const heard = (word: string) =>
      new Promise<boolean>((resolve) => {
        const listen = (message: unknown) => message === word && (child.off('message', listen), resolve(true));
        child.on('message', listen);
        void ended.then(() => resolve(false));
      });

    return {
      said,
      ended,
      kill,
      ready: heard('ready'),
      /** Once it has begun to fetch. */
      loading: heard('loading'),
      /** A tick at the harness's present time, and all the messages that can be sent after it. */
      tick: () => (child.send({ offset: clock.offset }), heard('ticked')),
      stop: () => (child.send('stop'), ended),
      async logged(text: string) {
        const gone = ended.then(() => Promise.reject(new Error(`It ended without "${text}":\n${said.err}`)));
        gone.catch(() => undefined);
        while (!said.err.includes(text)) await Promise.race([once(child.stderr!, 'data'), gone]);
      },
    };
  }

  return {
    clock,
    site,
    slack,
    environment,
    spawn,
    /** Gives the processes that are started from now on a webhook. */
    async receiveEvents() {
      receiver = await startReceiver();
      Object.assign(environment, receiver.settings);
      return receiver;
    },
    /** The database, through the same build, beside whichever process holds it. */
    async openStore() {
      const { Store }: typeof import('../../src/store/store.js') = await import(join(code, 'store/store.js'));
      const url = environment.DATABASE_URL;
      return Store.open(url ? { url } : { folder: environment.SMALLPRINT_DATA_DIR, role: 'command' });
    },
    async close() {
      await Promise.all([...alive].map((kill) => kill()));
      await Promise.all([site.close(), slack.close(), server?.drop(), receiver?.close()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
