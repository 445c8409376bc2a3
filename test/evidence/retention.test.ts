import { randomBytes } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/core/time.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { holdSource } from '../../src/flows/sources.js';
import { summariseNow } from '../../src/flows/summarise.js';
import { sweepIfDue } from '../../src/flows/sweep/sweep.js';
import { verify } from '../../src/flows/verify/verify.js';
import { historyOf } from '../../src/flows/views/history.js';
import { rowsOf } from '../../src/store/database.js';
import { shrink } from '../../src/store/space.js';
import { databaseKinds } from '../support/databases.js';
import { NO_IMPACT, startWorld, terms, TESTER, type World } from '../support/world.js';

const page = (name: string) => terms(`Edition ${name}`);
/** With a comment that takes so many kilobytes however it is compressed. */
const heavy = (name: string, kilobytes: number) =>
  `${page(name)}<!--${randomBytes(kilobytes * 1024).toString('base64')}-->`;

/** The editions of which a text is kept. */
async function kept({ context: { store } }: World, id = 'acme') {
  const texts = await Promise.all(
    (await store.archive.versions([id])).map(({ fingerprint }) => store.archive.text(id, fingerprint)),
  );
  return texts.flatMap((text) => text?.split(' ').at(-1) ?? []).sort();
}

async function show(world: World, id: string, ...pages: string[]) {
  for (const next of pages) {
    world.clock.advance(HOUR);
    await world.change(id, next);
  }
}

async function sweepAfter(world: World, ms: number) {
  world.clock.advance(ms);
  await sweepIfDue(world.context);
}

const newsOf = async (world: World, kind: string) =>
  (await summariseNow(world.context)).news[kind]?.first.map(({ news }) => news) ?? [];

const valueOf = async (world: World, query: string) =>
  (await rowsOf<{ value: number }>(world.context.store.database.db, sql.raw(`select (${query})::int as value`)))[0]
    .value;

describe.each(databaseKinds())('on the %s database', (database) => {
  test('copies that nothing protects go after 90 days, and the log is thinned', async () => {
    const world = await startWorld({ database, mode: null });
    await world.watch('acme', page('A'));
    await show(world, 'acme', page('B'), page('C'));
    await world.decide('acme', NO_IMPACT);
    await show(world, 'acme', page('D'), ...Array(5).fill(page('E')));
    await recordCheck(
      world.context,
      'acme',
      { result: 'matches', scope: 'All', file: { name: 'seen.html', content: Buffer.from(page('B')) } },
      TESTER,
    );
    await world.watch('twin', page('D'));
    const history = await historyOf(world.context, 'acme');

    await sweepAfter(world, 89 * DAY);
    expect(await kept(world)).toEqual(['A', 'B', 'C', 'D', 'E']);
    await sweepAfter(world, 2 * DAY);
    expect(await kept(world)).toEqual(['A', 'C', 'E']);
    expect(await kept(world, 'twin')).toEqual(['D']);
    expect(await newsOf(world, 'eviction')).toMatchObject([{ aged: 2, overCap: 0 }]);
    expect((await verify(world.context)).findings).toEqual([]);
    expect((await world.context.store.loads.ofSource('acme')).map(({ count }) => count)).toEqual([1, 1, 1, 1, 1, 4]);
    expect((await historyOf(world.context, 'acme')).events).toEqual(history.events);

    await show(world, 'acme', page('B'));
    expect(await kept(world)).toEqual(['A', 'B', 'C', 'E']);
  });

  test('above the cap the oldest go first, and their room is given back', async () => {
    const world = await startWorld({ database, mode: null, settings: { SMALLPRINT_ARCHIVE_CAP_MB: '1.2' } });
    await world.watch('acme', page('A'));
    await show(world, 'acme', ...[...'BCDEFGHI'].map((name) => heavy(name, 500)));
    const before = await valueOf(world, "pg_total_relation_size('blobs')");

    const { out } = await world.cli('check', '--summary');
    expect(out).toMatch(/6 copies evicted \(\d\.?\d? MB\): 0 by age, 6 to stay under the cap/);
    expect(await kept(world)).toEqual(['A', 'H', 'I']);
    const size = async () => {
      // On a server, a transaction of any other test's database keeps the deleted rows for as long as it runs.
      if (database === 'server') await shrink(world.context.store.database, 'blobs');
      return valueOf(world, "pg_total_relation_size('blobs')");
    };
    await expect.poll(size, { timeout: 60_000 }).toBeLessThan(before / 3);
  });

  test('working tables are pruned, but for what a live card needs', async () => {
    const world = await startWorld({ database });
    await world.watch('acme', page('A'));
    await world.watch('other', page('X'));
    await world.change('acme', { status: 404 });
    await world.change('other', page('Y'));
    await summariseNow(world.context);
    await world.bot.deliver();
    const gone = await world.slack.message('looks gone');

    await sweepAfter(world, 91 * DAY);
    expect(await valueOf(world, 'select count(*) from runs')).toBe(0);
    expect(await valueOf(world, 'select count(*) from notices')).toBe(1);
    expect(await valueOf(world, "select count(*) from messages where topic->>'kind' <> 'card'")).toBe(1);
    await world.change('acme', page('A'));
    await world.slack.redrawn(gone, 'The address gave a text');
    await world.decide('other', NO_IMPACT);
    expect(await newsOf(world, 'recovery')).toHaveLength(1);
  });
});

test('protected copies stay above the cap, and the summary says so once', async () => {
  const world = await startWorld({ mode: null, settings: { SMALLPRINT_ARCHIVE_CAP_MB: '0.01' } });
  await world.watch('acme', heavy('A', 20));
  await show(world, 'acme', page('B'), page('C'));
  await sweepAfter(world, HOUR);
  await show(world, 'acme', page('D'));
  await sweepAfter(world, HOUR);

  expect(await kept(world)).toEqual(['A', 'D']);
  const { news } = await summariseNow(world.context);
  expect(news.eviction).toMatchObject({ count: 1, first: [{ news: { overCap: 2 } }] });
  expect(news.over_cap?.count).toBe(1);
});

test('a hold keeps every copy and every load until it is released', async () => {
  const world = await startWorld({ mode: null, settings: { SMALLPRINT_KEEP_DECIDED: 'false' } });
  await world.watch('acme', page('A'));
  await show(world, 'acme', page('B'), page('B'), page('B'));
  await world.decide('acme', NO_IMPACT);
  await holdSource(world.context, 'acme', true);
  await sweepAfter(world, 100 * DAY);
  expect(await kept(world)).toEqual(['A', 'B']);
  expect(await world.context.store.loads.ofSource('acme')).toHaveLength(4);

  await holdSource(world.context, 'acme', false);
  await sweepAfter(world, DAY);
  expect(await kept(world)).toEqual(['B']);
});

test('a copy ages from its last sighting, not its first', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', page('A'));
  await show(world, 'acme', page('B'));
  world.clock.advance(80 * DAY);
  await show(world, 'acme', page('B'), page('C'));
  await sweepAfter(world, 80 * DAY);
  expect(await kept(world)).toEqual(['A', 'B', 'C']);
});

test('with retention set to forever, nothing ages', async () => {
  const world = await startWorld({ mode: null, settings: { SMALLPRINT_RETENTION_DAYS: 'forever' } });
  await world.watch('acme', page('A'));
  await show(world, 'acme', page('B'), page('C'), page('C'), page('C'));
  await sweepAfter(world, 200 * DAY);
  expect(await kept(world)).toEqual(['A', 'B', 'C']);
  expect(await world.context.store.loads.ofSource('acme')).toHaveLength(5);
});

test('a clock that leaps a year ahead is doubted for a week', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', page('A'));
  await show(world, 'acme', page('B'), page('C'));
  await sweepAfter(world, 0);

  await sweepAfter(world, 365 * DAY);
  expect(await newsOf(world, 'clock_jump')).toHaveLength(1);
  await sweepAfter(world, 6 * DAY);
  await sweepAfter(world, -365 * DAY);
  expect(await kept(world)).toEqual(['A', 'B', 'C']);
  await sweepAfter(world, 90 * DAY);
  expect(await kept(world)).toEqual(['A', 'C']);
});

test('a streak longer than a page of the sweep keeps two lines and its count', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', page('A'));
  await world.check('acme');
  const { loads } = world.context.store;
  const { id, ...load } = (await loads.ofSource('acme'))[1];
  await loads.add(Array.from({ length: 2500 }, (_, n) => ({ ...load, at: load.at + n })));
  await sweepAfter(world, 91 * DAY);
  expect(await loads.ofSource('acme')).toMatchObject([
    { count: 1 },
    { id, count: 1 },
    { count: 2500, at: load.at + 2499 },
  ]);
});
