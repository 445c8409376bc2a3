import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startHarness, termsWith } from '../../bench/crash/harness.js';
import { emptyDatabase, quickestKind } from '../support/databases.js';

async function harnessWith(settings: Record<string, string> = {}, database = quickestKind) {
  const harness = await startHarness('embedded', { ...(await emptyDatabase(database)), ...settings });
  onTestFinished(() => harness.close());
  const add = async (page) => {
    const { status } = await harness.spawn(['source', 'add', 'acme', harness.site.serve('/terms', page)]).ended;
    expect(status).toBe(0);
  };
  const stored = async <Result>(read: (store: Awaited<ReturnType<typeof harness.openStore>>) => Promise<Result>) => {
    const store = await harness.openStore();
    return read(store).finally(() => store.close());
  };
  return { ...harness, add, stored };
}

const linesOf = (log: string) =>
  log
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe('SIGTERM', () => {
  test('hands back the lease of a load that is under way, and a second bot is refused meanwhile', async () => {
    const harness = await harnessWith({}, 'embedded');
    let arrived: () => void;
    const loading = new Promise<void>((resolve) => (arrived = resolve));
    await harness.add(() => arrived());
    const bot = harness.spawn(['serve']);
    await loading;

    expect(await harness.spawn(['serve']).ended).toMatchObject({
      status: 1,
      err: expect.stringContaining('Another Smallprint bot is already running'),
    });
    const { status, err } = await bot.kill('SIGTERM');

    expect([status, linesOf(err).at(-1).msg]).toEqual([0, 'Stopped']);
    await harness.stored(async ({ sources, locks }) => {
      expect(await sources.byId('acme')).toMatchObject({ leaseRun: null, health: { failures: 0 } });
      expect(await locks.take('run', 'next', harness.clock.now())).toBe(true);
    });
  });

  test('ends the process while Slack hangs, and the card that was under way arrives once', async () => {
    const harness = await harnessWith();
    const { slack, clock } = harness;
    await harness.add(termsWith('The fee is 5 euros.'));
    slack.faults.hang('chat.postMessage', { stored: true });
    slack.faults.hang('apps.connections.open');
    const bot = harness.spawn(['serve']);
    await slack.message('first version');

    expect((await bot.kill('SIGTERM')).status).toBe(0);

    clock.advance(40_000);
    expect((await harness.spawn(['check']).ended).status).toBe(0);
    expect(slack.messages().map((card) => slack.files(card).length)).toEqual([1]);
  });

  test('ends a process that is still waiting for its database', async () => {
    const silent = createServer();
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void silent.close());
    const harness = await harnessWith({
      DATABASE_URL: `postgres://nobody@127.0.0.1:${(silent.address() as { port: number }).port}/none`,
    });
    const bot = harness.spawn(['serve']);
    await once(silent, 'connection');

    expect(await bot.kill('SIGTERM')).toEqual({ status: 0, out: '', err: '' });
  });
});

test('serve starts while Slack is down, outlives a refused token, and logs no secret', async () => {
  const harness = await harnessWith({ SMALLPRINT_API_TOKEN: 'read-secret' });
  const { slack, site } = harness;
  await harness.add(termsWith('The fee is 5 euros.'));
  slack.down();
  const bot = harness.spawn(['serve']);
  await bot.logged('Slack cannot be reached to open a socket');
  await bot.logged('A message has to wait');
  expect(site.log.map(({ path }) => path)).toContain('/terms');

  // An error that quotes the request, as a gateway's might.
  slack.faults.refuse('chat.postMessage', `bad request with ${slack.botToken} and ${slack.appToken}`);
  slack.up();
  await bot.logged('bad request with [secret] and [secret]');
  await slack.until(() => slack.sockets.count === 1);

  slack.faults.refuse('apps.connections.open', 'invalid_auth');
  slack.sockets.refresh();
  await bot.logged('Check SLACK_APP_TOKEN');
  await slack.until(() => slack.sockets.count === 1);

  slack.down();
  slack.sockets.drop();
  const { status, out, err } = await bot.kill('SIGTERM');
  expect([status, out]).toEqual([0, '']);
  expect(linesOf(err).filter(({ level }) => level === 'error' || level === 'fatal')).toEqual([]);
  for (const secret of [slack.botToken, slack.appToken, 'read-secret']) expect(err).not.toContain(secret);
});
