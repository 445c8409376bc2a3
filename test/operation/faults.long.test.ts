import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { causeOf } from '../../src/core/errors.js';
import { DAY, HOUR, MINUTE } from '../../src/core/time.js';
import { buttonsOf, textOf } from '../../src/sandbox/slack/index.js';
import { Store } from '../../src/store/store.js';
import { databaseKinds, emptyDatabase, lacksPostgres, scratchFolder } from '../support/databases.js';
import { NO_IMPACT, startWorld, terms, type World } from '../support/world.js';

const returns = (days: number) => terms(`You may return goods within ${days} days.`);
const said = ({ slack }: World, text: string) => slack.messages().filter((message) => textOf(message).includes(text));
const requests = ({ site }: World, path: string) => site.log.filter((request) => request.path === path).length;
const health = async ({ bot }: World) => (await fetch(`http://127.0.0.1:${bot.port}/healthz`)).status;

test.each(databaseKinds())('two checks at once on the %s database load each page once', async (database) => {
  const world = await startWorld({ database });
  const ids = ['a', 'b', 'c', 'd'];
  for (const id of ids) await world.add(id, returns(30));
  await world.stop();

  const checks = await Promise.all([world.cli('check', '--json'), world.cli('check', '--json')]);

  expect(checks.map(({ status }) => status)).toEqual([0, 0]);
  expect(checks.flatMap(({ rows }) => rows.map(({ source }) => source)).sort()).toEqual(ids);
  expect(ids.map((id) => requests(world, `/${id}`))).toEqual([1, 1, 1, 1]);
  expect(world.slack.messages().map((card) => world.slack.files(card).length)).toEqual([4]);
});

/** A way to the server that can be cut as a restart cuts it. */
async function startRelay(databaseUrl: string) {
  const { hostname, port } = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  const server = createServer((client) => {
    if (relay.isDown) return void client.resetAndDestroy();
    const upstream = connect(Number(port || 5432), hostname);
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from);
      from.on('error', () => to.destroy()).on('close', () => to.destroy());
      from.pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const relay = {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${(server.address() as AddressInfo).port}` }).href,
    isDown: false,
    cut() {
      for (const socket of sockets) socket.destroy();
      sockets.clear();
    },
  };
  return relay;
}

describe.skipIf(lacksPostgres())('while PostgreSQL restarts', () => {
  const relayed = async () => startRelay((await emptyDatabase('server')).DATABASE_URL);

  test('no part of a transaction that lost its connection is stored, then or later', async () => {
    const relay = await relayed();
    const store = await Store.open({ url: relay.url });
    onTestFinished(() => store.close());

    for (let round = 0; round < 8; round++) {
      const cutOff = store.write(async (tx) => {
        await tx.timestamps.set('before', 1);
        relay.cut();
        // Others meet the cut too, and open new connections.
        await Promise.allSettled(Array.from({ length: 8 }, () => store.timestamps.get('before')));
        await tx.timestamps.set('after', 1);
      });
      await expect(cutOff).rejects.toThrow();
      await store.write((tx) => tx.timestamps.set('round', round));
      expect(await Promise.all(['before', 'after', 'round'].map((name) => store.timestamps.get(name)))).toEqual([
        null,
        null,
        round,
      ]);
    }
  });

  test('a decision is refused, not acknowledged, and a card that was under way arrives once', async () => {
    const relay = await relayed();
    const world = await startWorld({ settings: { DATABASE_URL: relay.url } });
    const { slack, ada } = world;
    await world.watch('acme', returns(30));
    await world.watch('other', returns(60));
    await world.change('acme', returns(14));
    const card = await slack.message('30 days → 14 days');
    await ada.click(card, 'Accept');
    await ada.dialog('What does it mean');
    const release = slack.faults.hang('chat.postMessage', { stored: true });
    const changing = world.change('other', returns(7));
    await slack.message('60 days → 7 days');

    relay.isDown = true;
    relay.cut();
    release();
    await expect(changing).rejects.toThrow();
    await ada.submit({ impact: 'No impact', Note: 'Only the wording.' });
    expect(textOf(await ada.dialog('Only the wording.'))).not.toContain('Done');
    expect(await health(world)).toBe(503);

    relay.isDown = false;
    // A connection that was being opened just then still fails its first query.
    await vi.waitFor(() => Promise.all(Array.from({ length: 6 }, () => world.context.store.sources.list())), 60_000);
    await world.pass(2 * MINUTE);
    await ada.cancel();
    await ada.click(card, 'Accept');
    expect((await ada.submit({ impact: 'No impact', Note: 'Only the wording.' })).view).toBeNull();

    await slack.redrawn(card, 'Only the wording.');
    expect(await world.context.store.records.ofSource('acme')).toHaveLength(2);
    expect(said(world, '60 days → 7 days').map((one) => slack.files(one).length)).toEqual([3]);
    expect(await health(world)).toBe(200);
    await world.stop();
    world.log.length = 0;
  });
});

test('on a full disk nothing is acknowledged, and all goes on once there is room', async ({ skip }) => {
  const disk = scratchFolder();
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=120m', 'tmpfs', disk]).status !== 0) {
    console.warn('SKIPPED: the test of a full disk needs the right to mount a tmpfs.');
    skip();
  }
  onTestFinished(() => void execFileSync('umount', ['--lazy', disk]));
  cpSync((await emptyDatabase('embedded')).SMALLPRINT_DATA_DIR, disk, { recursive: true });
  const world = await startWorld({ database: 'embedded', settings: { SMALLPRINT_DATA_DIR: disk } });
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));

  const ballast = join(disk, 'ballast');
  expect(() => writeFileSync(ballast, Buffer.alloc(120 * 2 ** 20))).toThrow('ENOSPC');
  // Until what PostgreSQL had set aside is used up too.
  const acknowledged: string[] = [];
  let refusal: unknown;
  while (!refusal) {
    const note = `${acknowledged.length} ${'x'.repeat(500)}`;
    await world.decide('acme', { kind: 'reject', reason: 'disputed', note }).then(
      () => acknowledged.push(note),
      (error) => (refusal = error),
    );
  }
  expect(causeOf(refusal)).toMatch(/space|disk is full/i);
  world.clock.advance(MINUTE);

  rmSync(ballast);
  await world.pass(2 * MINUTE);
  await world.decide('acme', NO_IMPACT);
  await world.stop();
  await world.start();

  const notes = (await world.context.store.records.ofSource('acme')).map(({ act }) => (act as { note }).note);
  expect(notes.slice(1, acknowledged.length + 1)).toEqual(acknowledged);
  expect(said(world, '30 days → 14 days').map((card) => buttonsOf(card))).toEqual([['Undo']]);
  expect((await world.cli('verify')).status).toBe(0);
  world.log.length = 0;
});

describe('when the clock jumps', () => {
  const summaries = (world: World) => world.slack.messages().filter(({ text }) => /summary/i.test(text)).length;

  test('a year ahead, there is one load and one summary; and when it is put right, all goes on', async () => {
    const world = await startWorld();
    await world.watch('acme', returns(30));
    await world.tick();

    await world.pass(365 * DAY);
    await world.pass(MINUTE);
    expect([requests(world, '/acme'), summaries(world)]).toEqual([2, 1]);

    world.site.serve('/acme', returns(14));
    await world.pass(-365 * DAY);
    await world.pass(MINUTE);
    expect([requests(world, '/acme'), said(world, '30 days → 14 days').length]).toEqual([3, 1]);
    await world.decide('acme', NO_IMPACT);

    await world.pass(DAY);
    expect([requests(world, '/acme'), summaries(world)]).toEqual([4, 2]);
    expect((await world.status('acme')).standing).toBe('confirmed');
    expect([await health(world), (await world.cli('verify')).status]).toEqual([200, 0]);
  });

  test('back over the summary’s time, the summary is not repeated', async () => {
    const world = await startWorld();
    await world.tick();
    await world.pass(DAY);
    await world.pass(-3 * HOUR);
    await world.pass(3 * HOUR);
    expect(summaries(world)).toBe(1);
  });

  test('back, the locks and leases that a dead process left still expire', async () => {
    const world = await startWorld();
    const { store, clock } = world.context;
    await world.add('acme', returns(30));
    await store.sources.lease(['acme'], 1, clock.now(), clock.now() + 2 * MINUTE);
    for (const lock of ['run', 'outbox'] as const) await store.locks.take(lock, 'dead', clock.now());

    await world.pass(-7 * DAY);
    await world.pass(HOUR);

    expect(said(world, 'first version')).toHaveLength(1);
  });
});
