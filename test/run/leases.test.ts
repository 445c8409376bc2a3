import { describe, expect, test } from 'vitest';
import { sourceSchema } from '../../src/core/source.js';
import { HOUR, MINUTE, SECOND } from '../../src/core/time.js';
import { editSource, putSources } from '../../src/flows/sources.js';
import { sendPage } from '../../src/sandbox/site/server.js';
import { START } from '../support/clock.js';
import { terms, TESTER } from '../support/world.js';
import { heldPage, onHost, startRuns } from './support.js';

const LEASE = 30 * SECOND + MINUTE;
const PAGE = { body: terms('30 days') };

describe('the budget', () => {
  test('what it leaves over stays due, and is no failure', async () => {
    const world = await startRuns();
    await world.add('a', (request, response) => {
      world.clock.advance(5 * MINUTE);
      sendPage(PAGE, request, response);
    });
    await world.add('b', PAGE);
    await world.add('c', PAGE);
    expect((await world.run()).report).toEqual({ loaded: 1, leftOver: 2 });
    expect(await world.source('b')).toMatchObject({ dueAt: START, leaseRun: null, health: { latest: null } });
    expect((await world.run()).loads.map(({ source }) => source)).toEqual(['b', 'c']);
  });

  test('so does a request that it cuts off', async () => {
    const world = await startRuns();
    await world.add('acme', heldPage(PAGE).handler);
    const { report } = await world.run({}, { policy: { ...world.context.policy, runBudgetMs: 500 } });
    expect(report).toEqual({ loaded: 0, leftOver: 1 });
    expect(await world.source('acme')).toMatchObject({ dueAt: START, leaseRun: null, health: { failures: 0 } });
    expect(await world.loads('acme')).toEqual([]);
  });
});

describe('leases and the run lock', () => {
  test('no request is made without a committed lease, and only what is in flight holds one', async () => {
    const world = await startRuns();
    const ids = Array.from({ length: 12 }, (_, index) => `s${index}`);
    const leasedAtRequest = new Map<string, string[]>();
    for (const [index, id] of ids.entries()) {
      await world.add(
        id,
        async (request, response) => {
          const leased = (await world.context.store.sources.list()).filter(({ leaseRun }) => leaseRun !== null);
          const onThisHost = leased.filter(({ host }) => host === request.headers.host).map((source) => source.id);
          leasedAtRequest.set(id, onThisHost);
          sendPage(PAGE, request, response);
        },
        onHost(`h${index % 3}`, id),
      );
    }
    await world.run();
    expect(leasedAtRequest).toEqual(new Map(ids.map((id) => [id, [id]])));
  });

  test('more hosts than are worked through at once all get their turn', async () => {
    const world = await startRuns();
    const specs = Array.from({ length: 300 }, (_, index) =>
      sourceSchema.parse({ id: `s${index}`, ...onHost(`h${index}`) }),
    );
    for (const { url } of specs) world.site.serve(url, { status: 410 });
    await world.context.store.write((tx) => putSources(world.context, tx, specs, TESTER));
    expect((await world.run()).report).toEqual({ loaded: 300, leftOver: 0 });
    expect(world.requests()).toHaveLength(300);
  });

  test('one run is open at a time, until its lock expires', async () => {
    const world = await startRuns();
    await world.add('acme', PAGE);
    await world.context.store.locks.take('run', 'a process that died', world.clock.now());
    world.clock.advance(MINUTE - 1);
    expect((await world.run()).report).toBeNull();
    expect(world.site.log).toEqual([]);
    world.clock.advance(1);
    expect((await world.run()).report).toEqual({ loaded: 1, leftOver: 0 });
  });

  test('an expired lease counts as crashed, and what comes under it later is discarded', async () => {
    const world = await startRuns();
    const page = heldPage(PAGE);
    await world.add('acme', page.handler);
    const stalled = world.run();
    await page.requested;

    world.clock.advance(LEASE - 1);
    expect(await world.run()).toEqual({ report: { loaded: 0, leftOver: 0 }, loads: [] });
    world.clock.advance(1);
    expect((await world.run()).loads).toMatchObject([{ outcome: 'error', reason: 'crashed' }]);

    page.release();
    expect((await stalled).loads).toEqual([]);
    expect(await world.loads('acme')).toHaveLength(1);
    expect(await world.source('acme')).toMatchObject({ response: null, dueAt: START + LEASE + HOUR });
    expect(world.requests()).toHaveLength(1);
  });

  test('a load that outlasts its lease counts, as long as its run holds the lock', async () => {
    const world = await startRuns();
    const page = heldPage(PAGE);
    await world.add('acme', page.handler);
    const slow = world.run();
    await page.requested;

    world.clock.advance(LEASE + 30 * SECOND);
    // What the holder's timer does, on real time.
    await world.context.store.database.db.execute(
      `update locks set renewed_at = '${new Date(world.clock.now()).toISOString()}'`,
    );
    expect((await world.run()).report).toBeNull();
    page.release();
    expect((await slow).loads).toMatchObject([{ outcome: 'changed' }]);
  });

  test('a result under an old revision is discarded, and the source stays due', async () => {
    const world = await startRuns();
    const page = heldPage(PAGE);
    await world.add('acme', page.handler);
    const overtaken = world.run();
    await page.requested;
    await editSource(world.context, 'acme', { rule: { select: 'main' } }, TESTER);
    page.release();

    expect((await overtaken).loads).toEqual([]);
    expect((await world.status('acme')).observed).toBeNull();
    expect((await world.run()).loads).toMatchObject([{ revision: 2, outcome: 'changed' }]);
  });

  test('a source that is paused while its run is open is not requested', async () => {
    const world = await startRuns();
    const page = heldPage(PAGE);
    await world.add('a', page.handler);
    await world.add('b', PAGE);
    const open = world.run();
    await page.requested;
    for (const id of ['a', 'b']) await editSource(world.context, id, { paused: true }, TESTER);
    page.release();

    await open;
    expect(world.requests('/b')).toEqual([]);
    expect(await world.source('a')).toMatchObject({ dueAt: null, spec: { paused: true } });
  });
});
