import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startBot } from '../../src/app.js';
import { configFrom } from '../../src/config.js';
import { DAY, iso, MINUTE } from '../../src/core/time.js';
import { textOf } from '../../src/sandbox/slack/index.js';
import { addManual, checkByHand, claim, returns } from '../standing/support.js';
import { START } from '../support/clock.js';
import { lacksPostgres, scratchFolder } from '../support/databases.js';
import { startReceiver } from '../support/receiver.js';
import { NO_IMPACT, startWorld, terms, type World } from '../support/world.js';
import { ask, put, startApi } from './support.js';

const eventsOf = async (world: World, query = '') => (await ask(world, `/v1/events?${query}`)).body.items;

async function withReceiver(options = {}) {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  return { receiver, world: await startApi({ ...options, settings: receiver.settings }) };
}

test('each cause gives its events once, in order, to the API and to the webhook', async () => {
  const { world, receiver } = await withReceiver();
  await world.watch('acme', returns(30));
  for (const page of [returns(21), returns(21), returns(14), { status: 503 }, { status: 404 }, returns(14)]) {
    world.clock.advance(DAY);
    await world.change('acme', page);
  }
  await expect(world.decide('acme', { kind: 'accept' })).rejects.toThrow();
  await world.decide('acme', NO_IMPACT);
  await world.decide('acme', { kind: 'undo' });
  await checkByHand(world, 'acme');
  await world.bot.deliver();

  const events = await eventsOf(world);
  expect(events.map(({ type, data }) => `${type} ${data.status ?? data.event ?? data.what ?? ''}`.trim())).toEqual([
    'candidate.opened first',
    'decision.recorded accept',
    'candidate.closed accepted',
    'candidate.opened change',
    'candidate.closed superseded',
    'candidate.opened change',
    'source.failing',
    'source.recovered',
    'decision.recorded accept',
    'candidate.closed accepted',
    'decision.recorded undo',
    'candidate.opened change',
    'check.recorded check',
  ]);
  expect(events[1]).toMatchObject({ timestamp: iso(START), data: { source: 'acme', by: 'Tess Tester', seq: 1 } });
  expect(receiver.received).toEqual(events);

  const page = (await ask(world, `/v1/events?after=${events[9].id}&limit=2`)).body;
  expect([...page.items, ...(await ask(world, page.next)).body.items]).toEqual(events.slice(10));
  expect((await ask(world, '/v1/events?after=')).status).toBe(400);
});

test('a claim gives one event for each change of its standing, also by the clock alone', async () => {
  const world = await startApi();
  await world.watch('acme', returns(30), { partner: 'Acme' });
  await addManual(world, 'bolt');
  await checkByHand(world, 'bolt');
  await claim(world, 'offer', ['acme']);
  await put(world, 'short', { sources: ['bolt'], until: '2026-03-03' });
  await world.change('acme', returns(14));
  const ids = async (query: string) => (await ask(world, `/v1/claims?${query}`)).body.items.map((one) => one.claim);
  expect([await ids('standing=confirmed&limit=1'), await ids('partner=Acme')]).toEqual([['short'], ['offer']]);
  await world.change('acme', returns(7));
  for (const days of [2, 0, 13, 0, 1]) await world.pass(days * DAY);
  await world.decide('acme', NO_IMPACT);
  await world.cli('claim', 'remove', 'offer');

  const changes = (await eventsOf(world)).filter(({ type }) => type === 'claim.changed');
  expect(changes.map(({ data }) => [data.claim, data.was, data.standing, data.reason, data.listed])).toEqual([
    ['offer', null, 'confirmed', null, true],
    ['short', null, 'confirmed', 'manual_check', true],
    ['offer', 'confirmed', 'under_review', 'changed', true],
    ['short', 'confirmed', 'lapsed', 'ended', false],
    ['offer', 'under_review', 'lapsed', 'review_overdue', false],
    ['offer', 'lapsed', 'confirmed', null, true],
    ['offer', 'confirmed', null, null, false],
  ]);
});

test('a receiver that is down for a day loses nothing, holds up no card, and shows', async () => {
  const { world, receiver } = await withReceiver({ mode: 'socket' });
  receiver.status = 307;
  await world.watch('acme', returns(30));
  await world.tick();
  await world.change('acme', returns(14));
  await world.slack.message('30 days → 14 days');
  // Neither the redirect nor a later event.
  expect(receiver.requests).toBe(1);

  await world.pass(DAY);
  const held = /4 messages for the webhook held since Mon 2 Mar.*status 307/;
  expect(textOf(await world.newest())).toMatch(held);
  expect((await world.cli('doctor')).out).toMatch(new RegExp(`FAILED +outbox +${held.source}`));
  expect((await ask(world, '/metrics')).body).toContain('smallprint_outbox_messages{medium="webhook"} 4');
  expect((await ask(world, '/healthz')).status).toBe(200);

  await world.pass(100 * DAY);
  receiver.status = 200;
  await world.pass(5 * MINUTE);
  expect(receiver.received.map(({ id }) => id)).toEqual([1, 2, 3, 4]);
});

test('a reader who is behind what is kept is told so, and a restore uses no id again', async () => {
  const world = await startApi();
  await world.watch('acme', returns(30));
  await world.pass(91 * DAY);
  await world.change('acme', returns(14));
  expect(await ask(world, '/v1/events?after=1')).toMatchObject({
    status: 410,
    body: { detail: expect.stringContaining('90 days') },
  });
  expect([await eventsOf(world), await eventsOf(world, 'after=2')]).toMatchObject(
    Array(2).fill([{ id: 3 }, { id: 4 }]),
  );

  const backup = join(scratchFolder(), 'backup');
  await world.cli('backup', backup);
  await world.decide('acme', NO_IMPACT);
  const lastSeen = (await eventsOf(world)).at(-1).id;
  const restored = await startApi({ start: world.clock.now() });
  await restored.stop();
  await restored.cli('restore', backup);
  await restored.start();
  await checkByHand(restored, 'acme');
  expect(await eventsOf(restored, `after=${lastSeen}`)).toMatchObject([{ type: 'check.recorded' }]);
});

test.skipIf(lacksPostgres())('replicas send in order, also what a command without the setting caused', async () => {
  const { world, receiver } = await withReceiver({ database: 'server' });
  const replica = await startBot(configFrom(world.environment), world.overrides);
  onTestFinished(() => replica.close());
  await world.add('acme', returns(30));
  Object.assign(world.environment, { SMALLPRINT_WEBHOOK_URL: '', SMALLPRINT_WEBHOOK_SECRET: '' });
  for (let n = 0; n < 5; n++) {
    await world.cli('record-check', 'acme', '--by', 'Tess', '--result', 'matches', '--scope', 'All');
    await Promise.all([replica.deliver(), world.bot.deliver(), checkByHand(world, 'acme')]);
  }
  await expect.poll(() => receiver.received, { timeout: 30_000 }).toEqual(await eventsOf(world));
  expect(receiver.received).toHaveLength(10);
});

test('a candidate closes when its source is removed, and opens when that is added again', async () => {
  const world = await startWorld({ mode: null });
  const url = await world.add('acme', terms('The fee is €1.'));
  await world.check();
  await world.cli('source', 'remove', 'acme');
  await world.cli('source', 'add', 'acme', url);
  const events = await world.context.store.events.after(0, 10);
  expect(events.map(({ type, data }) => [type, data.status])).toEqual([
    ['candidate.opened', undefined],
    ['candidate.closed', 'ended'],
    ['candidate.opened', undefined],
  ]);
});
