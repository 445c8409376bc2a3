import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { chainHash, type ChainRecord } from '../../src/core/records.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { summariseNow } from '../../src/flows/summarise.js';
import { verify } from '../../src/flows/verify/verify.js';
import { insertMany } from '../../src/store/bulk.js';
import type { Db } from '../../src/store/database.js';
import { pack } from '../../src/store/packing.js';
import { records } from '../../src/store/schema.js';
import { Store } from '../../src/store/store.js';
import { type DatabaseKind, databaseKinds } from '../support/databases.js';
import { NO_IMPACT, startWorld, terms, TESTER, type World } from '../support/world.js';

/** Five records: three acceptances, a check with a file, and a first version of another source. */
async function worldWithRecords(database?: DatabaseKind) {
  const world = await startWorld({ database, mode: null });
  await world.watch('acme', terms('One.'));
  for (const text of ['Two.', 'Three.']) {
    await world.change('acme', terms(text));
    await world.decide('acme', NO_IMPACT);
  }
  const file = { name: 'seen.txt', content: Buffer.from('What I saw.') };
  await recordCheck(world.context, 'acme', { result: 'matches', scope: 'All', file }, TESTER);
  await world.watch('logo', { body: 'GIF89a', headers: { 'content-type': 'image/gif' } }, { rule: { watch: 'bytes' } });
  return world;
}

/** What `verify` finds after some damage, which is then rolled back. */
async function findingsAfter({ context }: World, damage: string[] | ((db: Db) => Promise<unknown>), head?: string) {
  const { database } = context.store;
  const outcome = await database
    .transaction(async (db) => {
      await db.execute(sql`alter table records disable trigger records_append_only`);
      if (Array.isArray(damage)) for (const statement of damage) await db.execute(sql.raw(statement));
      else await damage(db);
      const store = new Store({ ...database, db, transaction: (work) => work(db) });
      throw await verify({ ...context, store }, head);
    })
    .catch((thrown) => thrown);
  if (outcome instanceof Error) throw outcome;
  return outcome.findings.map(({ problem, what, seq, source }) => `${problem} ${what} ${seq ?? source}`);
}

const renumber = (from: number, by: number) => [
  `update records set seq = -seq where seq >= ${from}`,
  `update records set seq = ${by} - seq where seq < 0`,
];

describe.each(databaseKinds())('on the %s database', (database) => {
  test('verify names the first altered, missing or inserted record', async () => {
    const world = await worldWithRecords(database);
    const chain = await world.context.store.records.after(null, 10);
    const forged = (seq: number, like: ChainRecord) => {
      const entry = { ...like, seq, actor: { ...TESTER, name: 'Mallory' } };
      return { ...entry, hash: chainHash(chain[seq - 2].hash, entry) };
    };
    const insert = (record: ChainRecord) => async (db: Db) => {
      for (const statement of renumber(record.seq, 1)) await db.execute(sql.raw(statement));
      await insertMany(db, records, [record]);
    };

    expect(await findingsAfter(world, [])).toEqual([]);
    expect(
      await findingsAfter(world, [`update records set act = act || '{"note": "Other"}' where seq in (2, 3)`]),
    ).toEqual(['altered record 2']);
    expect(await findingsAfter(world, [`update records set at = at - interval '1 day' where seq = 5`])).toEqual([
      'altered record 5',
    ]);
    expect(await findingsAfter(world, ['delete from records where seq = 1'])).toEqual(['missing record 1']);
    expect(await findingsAfter(world, ['delete from records where seq = 2', ...renumber(3, -1)])).toEqual([
      'missing record 2',
    ]);
    expect(await findingsAfter(world, ['delete from records where seq = 5'])).toEqual(['missing record 5']);
    expect(await findingsAfter(world, insert(forged(3, chain[1])))).toEqual(['inserted record 3']);
    expect(await findingsAfter(world, insert({ ...chain[1], seq: 3 }))).toEqual(['inserted record 3']);
    expect(await findingsAfter(world, insert(forged(6, chain[3])))).toEqual(['inserted record 6']);

    const rehash = (db: Db) => insertMany(db, records, [forged(5, chain[4])], records.seq);
    expect(await findingsAfter(world, rehash, chain[3].hash)).toEqual([]);
    expect(await findingsAfter(world, rehash, chain[4].hash)).toEqual(['missing head null']);
    await summariseNow(world.context);
    expect(await findingsAfter(world, rehash)).toEqual(['altered record 5']);
  });

  test('verify checks texts, attachments and references', async () => {
    const world = await worldWithRecords(database);
    const { reference } = await world.status('acme');
    const other = await pack('Something else.');
    const ofAcme = `where fingerprint = '${reference}'`;
    const attached = `(select act->'attachment'->>'hash' from records where seq = 4)`;

    expect(
      await findingsAfter(world, (db) =>
        db.execute(sql`update blobs set packed = ${other.packed}, size = ${other.size} where hash = ${reference}`),
      ),
    ).toEqual(['altered text acme']);
    expect(
      await findingsAfter(world, [
        `update blobs set packed = '\\xff00' where hash = (select body_hash from versions ${ofAcme})`,
      ]),
    ).toEqual(['altered response acme']);
    expect(await findingsAfter(world, [`update versions set text_hash = ${attached} ${ofAcme}`])).toEqual([
      'altered text acme',
    ]);
    expect(await findingsAfter(world, [`update versions set text_hash = null, body_hash = null ${ofAcme}`])).toEqual([
      'missing text acme',
    ]);
    expect(await findingsAfter(world, [`delete from blobs where hash = ${attached}`])).toEqual([
      'missing attachment 4',
    ]);
    expect(
      await findingsAfter(world, [
        `update subjects set review = review || '{"reference": null}' where source = 'acme'`,
      ]),
    ).toEqual(['altered reference acme']);
  });
});

test('the command exits with 0, with 1 on a finding, and with 2 on a head that is none', async () => {
  const world = await worldWithRecords();
  const { head } = (await summariseNow(world.context)).chain;
  await world.change('acme', terms('Four.'));
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not ours.' });
  await world.decide('acme', { kind: 'undo' });

  expect(await world.cli('verify', '--head', head.toUpperCase(), '--json')).toMatchObject({
    status: 0,
    rows: [{ ok: true, records: 7, quotedAt: 5 }],
  });
  expect(await world.cli('verify', '--head', 'f'.repeat(64))).toMatchObject({
    status: 1,
    out: expect.stringContaining('does not lead to the head'),
  });
  expect(await world.cli('verify', '--head', 'abc')).toMatchObject({
    status: 2,
    err: expect.stringContaining('64 hexadecimal digits'),
  });
});
