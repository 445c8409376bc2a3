import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { assertHtmlUrlHash } from '../../src/assert/index.js';
import { fingerprint } from '../../src/core/fingerprint.js';
import { DAY } from '../../src/core/time.js';
import { sweepIfDue } from '../../src/flows/sweep/sweep.js';
import { verify } from '../../src/flows/verify/verify.js';
import { exportReview } from '../../src/present/review-export.js';
import { unpacked } from '../evidence/unpack.js';
import { databaseKinds, scratchFolder } from '../support/databases.js';
import { NO_IMPACT, startWorld } from '../support/world.js';
import { conditions, FOLLOW, offer } from './support.js';

const links = { Conditions: '/a.pdf' };

test.each(databaseKinds())(
  'documents are kept, told, verified and evicted with their version (%s)',
  async (database) => {
    const world = await startWorld({ database, mode: null });
    const { site, clock, context } = world;
    const isStored = async (months: number) =>
      (await context.store.archive.content(fingerprint(conditions(months).body))) !== null;
    const show = async (page: Parameters<typeof site.serve>[1], price = 10) => {
      clock.advance(DAY);
      site.serve('/a.pdf', page);
      await world.change('acme', offer(price, links));
    };
    site.serve('/a.pdf', conditions(3));
    await world.watch('acme', offer(10, links), FOLLOW);
    for (const months of [6, 9, 12]) await show(conditions(months));
    await show({ status: 500 }, 12);

    const kept = /“Conditions” cannot be read \(its text of Thu 5 Mar 2026, 10:00 is kept\)/;
    const { markdown } = await exportReview(context);
    expect(markdown).toMatch(/-The bonus is paid after 3 months.\n\+The bonus is paid after 12 months/);
    expect(markdown).toMatch(kept);
    await world.decide('acme', NO_IMPACT);
    await show({ status: 500 }, 12);
    expect((await world.cli('on', 'acme', '2026-03-06')).out).toMatch(kept);

    const out = join(scratchFolder(), 'acme.zip');
    await world.cli('evidence', 'acme', '--out', out);
    const { read, $ } = await unpacked(readFileSync(out));
    const [document] = JSON.parse(read('data/versions.json')).at(-1).documents;
    expect(document).toMatchObject({ keptFromEarlier: true, readAt: '2026-03-05T09:00:00.000Z' });
    expect(read(document.response)).toContain('after 12 months');
    expect($('body').text()).toMatch(/in the document “Conditions”[^]*as it was read on Thu 5 Mar 2026/);

    // Another source needs the second edition.
    site.serve('/a.pdf', conditions(6));
    await world.watch('twin', offer(99, links), FOLLOW);
    for (let month = 0; month < 4; month++) {
      clock.advance(25 * DAY);
      await sweepIfDue(context);
    }
    expect(await Promise.all([3, 6, 9, 12].map(isStored))).toEqual([true, true, false, true]);
    expect((await verify(context)).findings).toEqual([]);

    const { db } = context.store.database;
    await db.execute(sql`delete from blobs where hash = ${fingerprint(conditions(3).body)}`);
    await db.execute(sql`update blobs set size = 1 where hash = ${fingerprint(conditions(6).body)}`);
    expect((await verify(context)).findings).toMatchObject([
      { problem: 'altered', what: 'response', source: 'twin' },
      { problem: 'missing', what: 'response', source: 'acme' },
    ]);
  },
);

test('a load, a preview and an assertion give one fingerprint, and none vouches for a part that failed', async () => {
  const world = await startWorld({ mode: null });
  const { site } = world;
  const document = site.serve('https://cdn.example/a.pdf', conditions(3));
  const rule = { follow: 'documents', hosts: 'cdn.example' };
  const url = await world.add('acme', offer(10, { Conditions: document }), { rule });
  const hash = (await world.check())[0].version as string;
  const flags = ['--follow', 'documents', '--host', 'cdn.example', '--json'];
  const library = () => assertHtmlUrlHash(url, hash, { ...rule, textOnly: true, network: site.network, hostGapMs: 0 });

  expect((await world.cli('preview', url, ...flags)).rows).toMatchObject([
    { fingerprint: hash, documents: [{ read: true }] },
  ]);
  expect(await library()).toBe(true);
  expect(await world.cli('assert', url, '--hash', hash, ...flags)).toMatchObject({ status: 0 });
  site.remove(document);
  expect((await world.cli('preview', url, ...flags)).rows).toMatchObject([{ outcome: 'unreadable', reason: 'part' }]);
  await expect(library()).rejects.toMatchObject({ reason: 'part' });
  expect((await world.cli('preview', url, '--host', '*.example')).err).toMatch(/one exact host name/);
});

test('a page that goes back while a document fails is known to have done so', async () => {
  const world = await startWorld({ mode: null });
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, links), FOLLOW);
  world.site.serve('/a.pdf', { status: 404 });
  for (const price of [12, 10, 10]) {
    world.clock.advance(DAY);
    await world.change('acme', offer(price, links));
  }
  const { rows } = await world.cli('on', 'acme', '2026-03-05', '--json');
  expect(rows[0].showed.text).toContain('The fee is €10.');
  expect(rows[0].showed.steady).toBe(false);
});
