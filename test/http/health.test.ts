import { sql } from 'drizzle-orm';
import postgres from 'postgres';
import { expect, test, vi } from 'vitest';
import { startBot } from '../../src/app.js';
import { configFrom } from '../../src/config.js';
import { MINUTE, SECOND } from '../../src/core/time.js';
import { summariseNow } from '../../src/flows/summarise.js';
import { channels } from '../../src/sandbox/slack/index.js';
import { returns } from '../standing/support.js';
import { emptyDatabase, lacksPostgres } from '../support/databases.js';
import { startWorld, type World } from '../support/world.js';
import { ask } from './support.js';

async function troublesOf(world: Pick<World, 'bot'>) {
  const { status, body } = await ask(world, '/healthz', { token: null });
  expect(status).toBe(body.troubles.length > 0 ? 503 : 200);
  return body.troubles.map(({ part, cause }: Record<string, string>) => `${part}: ${cause}`);
}

test.each([
  ['300', 10],
  ['1200', 25],
])('with a run budget of %s s, health fails after %i minutes without a tick', async (budget, minutes) => {
  const world = await startWorld({ mode: null, settings: { SMALLPRINT_RUN_BUDGET_S: budget } });
  // It waits for a Slack that is not set up, which is no trouble.
  await summariseNow(world.context);
  world.clock.advance(minutes * MINUTE - 1);
  expect(await troublesOf(world)).toEqual([]);
  world.clock.advance(1);
  expect(await troublesOf(world)).toEqual(['tick: No tick has finished since Mon 2 Mar 2026, 10:00.']);
  await world.tick();
  expect(await troublesOf(world)).toEqual([]);
});

test('health fails while writes do, and many requests make one write', async () => {
  const world = await startWorld({ mode: null });
  const { store } = world.context;
  const writes = vi.spyOn(store, 'write');
  await Promise.all(Array.from({ length: 20 }, () => troublesOf(world)));
  await troublesOf(world);
  expect(writes).toHaveBeenCalledTimes(1);

  await store.database.db.execute(sql`alter table marks add constraint full_disk check (false) not valid`);
  world.clock.advance(5 * SECOND);
  expect(await troublesOf(world)).toEqual([expect.stringMatching(/^database: A write failed: .*full_disk/)]);
  await store.database.db.execute(sql`alter table marks drop constraint full_disk`);
  world.clock.advance(5 * SECOND);
  expect(await troublesOf(world)).toEqual([]);
});

test.skipIf(lacksPostgres())('health answers while the database hangs', async () => {
  const world = await startWorld({ database: 'server', mode: null });
  const other = postgres((world.environment as Record<string, string>).DATABASE_URL, { max: 1 });
  await other.begin(async (tx) => {
    await tx`lock table marks`;
    expect(await troublesOf(world)).toEqual(['database: The database has not taken a write within 3 seconds.']);
  });
  await other.end();
  expect(await troublesOf(world)).toEqual([]);
});

test.each([
  ['token', ({ slack }: World) => slack.revokeToken(), ({ slack }: World) => slack.restoreToken()],
  ['channel', ({ slack }: World) => slack.kick(channels.main), ({ slack }: World) => slack.invite(channels.main)],
])('a refused %s shows after five minutes, until it is mended', async (what, spoil, mend) => {
  const world = await startWorld();
  spoil(world);
  await world.add('acme', returns(30));
  await world.tick();
  await world.pass(5 * MINUTE);
  const troubles = await troublesOf(world);
  expect(troubles).toEqual([expect.stringMatching(`^outbox: 1 message for Slack .* refuses the ${what}`)]);
  expect(troubles[0]).not.toMatch(/acme|xoxb/i);
  mend(world);
  await world.pass(MINUTE);
  expect(await troublesOf(world)).toEqual([]);
});

test('a rate limit and a long queue that moves are healthy', async () => {
  const world = await startWorld();
  const { slack } = world;
  await summariseNow(world.context);
  await world.bot.deliver();
  slack.faults.rateLimit('chat.postMessage', { retryAfter: 120 });
  const copies = Array(8).fill({ topic: { kind: 'summary', summary: 1 } });
  await world.context.store.outbox.addAll(copies, world.clock.now());
  await world.tick();
  for (let sent = 2; sent <= 7; sent++) {
    slack.faults.rateLimit('chat.postMessage', { retryAfter: 120, skip: 1 });
    await world.pass(2 * MINUTE);
    expect([slack.messages().length, await troublesOf(world)]).toEqual([sent, []]);
  }
});

test('a socket that stays closed shows after two minutes', async () => {
  const world = await startWorld({ mode: null });
  await world.stop();
  world.slack.faults.refuse('apps.connections.open', 'invalid_auth', { times: Infinity });
  const overrides = { ...world.overrides, writeLog: () => undefined };
  const bot = await startBot(configFrom({ ...world.environment, ...world.slack.env() }), overrides);
  try {
    expect(await troublesOf({ bot })).toEqual([]);
    world.clock.advance(2 * MINUTE);
    expect(await troublesOf({ bot })).toEqual([expect.stringMatching(/^slack: .*socket/)]);
  } finally {
    await bot.close();
  }
});

test('the metrics count without naming a source', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.add('acme-gone', { status: 500 });
  await world.check();
  await ask(world, '/metrics');
  world.slack.archive(channels.main);
  await world.change('acme', returns(14));
  world.clock.advance(MINUTE);

  const { body, headers } = await ask(world, '/metrics', { token: null });
  expect(headers['content-type']).toContain('text/plain');
  expect(body).not.toContain('acme');
  expect(body.match(/(?<=^smallprint_).*/gm)).toEqual([
    'sources{standing="lapsed"} 1',
    'sources{standing="under_review"} 1',
    'sources{standing="confirmed"} 0',
    'sources_failing 1',
    'sources_paused 0',
    'open_candidates 1',
    'outbox_messages{medium="slack"} 3',
    'outbox_oldest_age_seconds{medium="slack"} 60',
    `last_tick_timestamp_seconds ${world.clock.now() / SECOND - 60}`,
    'loads_total{outcome="unchanged"} 1',
    'loads_total{outcome="changed"} 2',
    'loads_total{outcome="unreadable"} 0',
    'loads_total{outcome="error"} 1',
  ]);
});

test('a start that fails frees the data folder, and closing twice is harmless', async () => {
  const world = await startWorld({ mode: null });
  const settings = await emptyDatabase('embedded');
  const start = (port: number) => startBot(configFrom({ ...settings, PORT: String(port) }), world.overrides);
  await expect(start(world.bot.port)).rejects.toThrow('Cannot listen on PORT');
  const bot = await start(0);
  await Promise.all([bot.close(), bot.close()]);
  await expect(bot.close()).resolves.toBeUndefined();
});
