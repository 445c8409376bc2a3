import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { costs, returns } from '../standing/support.js';
import { scratchFolder } from '../support/databases.js';
import { startWorld, terms } from '../support/world.js';
import { unpacked } from './unpack.js';

test('a claim’s day and pack have both sides, and a partner’s pack has all its sources', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('prices', costs('€29.90'), { partner: 'Acme' });
  await world.watch('returns', returns(30), { partner: 'Acme' });
  await world.watch('other', returns(7));
  const page = world.site.serve('/ours', terms('Only 29.90 EUR, with 30 days to return it. &lt;b&gt;'));
  await world.cli('claim', 'set', 'fibre', '--source', 'prices', 'returns', '--page', page, '--until', '2026-05-31');
  await world.cli('claim', 'set', 'secret', '--source', 'prices', '--field', 'note=Not for them');
  await world.pass(DAY);
  await world.pass(DAY);
  world.site.serve('/ours', terms('Only 34.90 EUR, with 30 days to return it. &lt;b&gt;'));
  await world.change('prices', costs('€34.90'));
  await world.change('returns', returns(14));
  await world.pass(DAY);

  const on = async (day: string) => (await world.cli('on', 'fibre', day, '--claim', '--json')).rows;
  const said = (price: string) => ({ text: expect.stringContaining(price) });
  expect(await on('2026-03-03')).toMatchObject([
    {
      source: 'prices',
      showed: said('€29.90'),
      published: [{ claim: 'fibre', page, lastDay: '2026-05-31', texts: [said('29.90 EUR')] }],
    },
    { source: 'returns', showed: said('30 days') },
  ]);
  expect((await on('2026-03-04'))[0].published[0].texts).toMatchObject([said('29.90 EUR'), said('34.90 EUR')]);
  expect((await on('2026-03-05'))[0].published[0].texts).toMatchObject([said('34.90 EUR')]);
  expect((await world.cli('on', 'fibre', '2026-03-03', '--claim')).out).toMatch(
    /ours showed our text 1, read from[^]*Our text 1 \[[^]*> Only 29.90 EUR/,
  );
  expect(await world.cli('on', 'prices', 'today', '--claim')).toMatchObject({
    status: 1,
    err: expect.stringContaining('no claim'),
  });

  const out = join(scratchFolder(), 'pack.zip');
  const pack = async (...what: string[]) => {
    expect(await world.cli('evidence', ...what, '--out', out)).toMatchObject({ status: 0 });
    return unpacked(readFileSync(out));
  };
  const { names, read, $ } = await pack('fibre', '--claim');
  const links = $('a')
    .toArray()
    .map(({ attribs }) => attribs.href);
  expect(links).toEqual(['source-prices/timeline.html', 'source-returns/timeline.html']);
  expect(read('source-returns/our-pages/text-0002.txt')).toContain('Only 34.90 EUR');
  expect(read(links[1])).toContain(
    'Our page still says “Only 34.90 EUR, with 30 days to return it. &#60;b&#62;” (30 days → 14 days)',
  );
  expect(JSON.parse(read('source-returns/data/outdated.json'))).toMatchObject([
    { claim: 'fibre', outdated: [{ was: '30 days' }] },
  ]);
  expect(names.filter((name) => read(name).includes('Not for them'))).toEqual([]);
  expect((await pack('acme', '--partner')).$('a').length).toBe(2);
  expect((await pack('prices')).$('body').text()).toMatch(/Not for them[^]*Our text 2/);

  await world.context.store.database.db.execute(
    sql`update blobs set size = 1 where hash in (select text_hash from our_texts)`,
  );
  expect(await world.cli('verify')).toMatchObject({
    status: 1,
    out: expect.stringContaining(`A text of our page ${page} was altered`),
  });
});
