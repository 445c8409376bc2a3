import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';
import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { locationOf } from '../../src/app.js';
import { runProgram } from '../../src/cli/program.js';
import { configFrom } from '../../src/config.js';
import { fingerprint } from '../../src/core/fingerprint.js';
import { HOUR } from '../../src/core/time.js';
import { backUp } from '../../src/flows/backup.js';
import { FORMAT } from '../../src/store/migrate.js';
import { Store } from '../../src/store/store.js';
import { lacksOpenssl, startAuthority } from '../support/authority.js';
import { emptyDatabase, lacksPostgres, quickestKind, scratchFolder } from '../support/databases.js';
import { NO_IMPACT, startWorld } from '../support/world.js';
import { contentOf, fillWithEverything, returns } from './everything.js';

async function cli(environment: Record<string, string>, ...argv: string[]) {
  let said = '';
  const say = (text: string) => void (said += text);
  return { status: await runProgram(argv, { out: say, err: say }, { environment }), said };
}

async function contentIn(environment: Record<string, string>) {
  const store = await Store.open(locationOf(configFrom(environment), 'command'));
  return contentOf(store).finally(() => store.close());
}

test('everything goes from beside a running embedded bot to a server, and back', async () => {
  const world = await startWorld({ database: 'embedded' });
  await fillWithEverything(world);
  const stamps = !lacksOpenssl();
  if (stamps) Object.assign(world.environment, { SMALLPRINT_TIMESTAMP_URL: (await startAuthority()).url });
  await world.cli('stamp');
  const original = await contentOf(world.context.store);
  const empty = Object.keys(original.tables).filter((table) => original.tables[table].length === 0);
  expect(empty).toEqual(stamps ? [] : ['stamps', 'sightings']);
  const [there, back] = ['there', 'back'].map((name) => join(scratchFolder(), name));
  const [server, embedded] = [await emptyDatabase(quickestKind), await emptyDatabase('embedded')];

  expect(await world.cli('backup', there)).toMatchObject({ status: 0 });
  expect(statSync(there).mode & 0o777).toBe(0o600);
  // A command leaves tables behind, but nothing that a restore could destroy.
  await cli(server, 'check');
  expect(await cli(server, 'restore', there)).toMatchObject({ status: 0 });
  expect(await cli(server, 'verify')).toMatchObject({ status: 0 });
  expect(await cli(server, 'backup', back)).toMatchObject({ status: 0 });
  expect(await cli(embedded, 'restore', back)).toMatchObject({ status: 0 });
  expect(await contentIn(embedded)).toEqual(original);

  expect(await cli(server, 'restore', there)).toMatchObject({ status: 1, said: expect.stringContaining('not empty') });
  expect(await contentIn(server)).toEqual(original);
});

test('a backup shows one moment, whatever is decided while it is written, and brings no lease along', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await world.watch('leased', returns(1));
  const { store } = world.context;
  const now = world.clock.now();
  await store.sources.makeDue(now, ['leased']);
  await store.sources.lease(['leased'], 1, now, now + HOUR);

  // The decision comes just after the snapshot, before the records and the archive are copied.
  const database = Object.create(store.database, { kind: { value: 'embedded' } });
  database.transaction = async (work) => {
    const snapshot = await store.database.transaction(work);
    await world.change('acme', returns(14));
    await world.decide('acme', NO_IMPACT);
    return snapshot;
  };
  const pieces: Buffer[] = [];
  const destination = new Writable({ write: (piece, _encoding, done) => done(void pieces.push(piece)) });
  await backUp({ ...world.context, store: new Store(database) }, destination);

  const [file, target] = [join(scratchFolder(), 'backup'), await emptyDatabase(quickestKind)];
  writeFileSync(file, Buffer.concat(pieces));
  await cli(target, 'restore', file);
  expect(await cli(target, 'verify')).toMatchObject({
    status: 0,
    said: expect.stringContaining('2 records, and 4 stored'),
  });
  const { tables } = await contentIn(target);
  expect(tables.loads).toHaveLength(2);
  expect(tables.sources.map((row) => JSON.parse(row).lease_run)).toEqual([null, null]);
});

test.skipIf(lacksPostgres())('on a server, a backup neither waits for a writer nor sees half its work', async () => {
  const world = await startWorld({ database: 'server', mode: null });
  await world.watch('acme', returns(30));
  const file = join(scratchFolder(), 'backup');
  await world.context.store.write(async (tx) => {
    await tx.timestamps.set('unfinished', 0);
    expect(await world.cli('backup', file)).toMatchObject({ status: 0 });
  });
  const content = gunzipSync(readFileSync(file)).toString();
  expect(content).toContain('Tess Tester');
  expect(content).not.toContain('unfinished');
});

test('a file that cannot be restored is refused before the data folder is even made', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  const folder = scratchFolder();
  const [file, SMALLPRINT_DATA_DIR] = [join(folder, 'backup'), join(folder, 'data')];
  await world.cli('backup', file);
  const whole = readFileSync(file);
  const lines = gunzipSync(whole)
    .toString()
    .split(/(?<=\n)/);
  const sealed = (text: string) => gzipSync(`${text}${JSON.stringify({ sha256: fingerprint(text) })}\n`);

  for (const [content, cause] of [
    ['', 'damaged'],
    ['url,name\n', 'cannot be unpacked'],
    [gzipSync('url,name\n'), 'not a backup'],
    [whole.subarray(0, -5), 'its end is missing'],
    [whole.map((byte, at) => (at === whole.length >> 1 ? ~byte : byte)), 'Nothing was changed'],
    [gzipSync(lines.slice(0, -1).join('')), 'its end is missing'],
    [gzipSync(lines.toSpliced(2, 1).join('')), 'checksum'],
    [gzipSync(lines.join('').replace('Tess', 'Toss')), 'checksum'],
    [Buffer.concat([whole, whole]), 'something follows its end'],
    [sealed(lines.slice(0, -1).join('').replace(`"format":${FORMAT}`, '"format":999')), 'newer Smallprint'],
  ] as const) {
    writeFileSync(file, content);
    expect(await cli({ SMALLPRINT_DATA_DIR }, 'restore', file)).toEqual({
      status: 1,
      said: expect.stringContaining(cause),
    });
  }
  expect((await cli({ SMALLPRINT_DATA_DIR }, 'restore', join(folder, 'absent'))).said).toContain('no such file');
  expect(existsSync(SMALLPRINT_DATA_DIR)).toBe(false);

  expect(await world.cli('backup', folder)).toMatchObject({
    status: 1,
    err: expect.stringContaining('it is a folder'),
  });
  expect(await world.cli('backup', join(folder, 'no', 'such'))).toMatchObject({
    status: 1,
    err: expect.stringContaining('no such file or folder'),
  });
  expect(readdirSync(folder)).toEqual(['backup']);

  const full = new Writable({ write: (_piece, _encoding, done) => done(new Error('The disk is full.')) });
  await expect(backUp(world.context, full)).rejects.toThrow('The disk is full.');
});

test('where there is no data, nothing is verified and no backup is overwritten', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'backup');
  writeFileSync(file, 'good');
  for (const environment of [{ SMALLPRINT_DATA_DIR: join(folder, 'mistyped') }, await emptyDatabase(quickestKind)]) {
    for (const argv of [['verify'], ['backup', file]])
      expect(await cli(environment, ...argv)).toEqual({ status: 1, said: expect.stringContaining('There is no data') });
  }
  expect([readdirSync(folder), readFileSync(file, 'utf8')]).toEqual([['backup'], 'good']);
});

test('damaged data is backed up, with a warning', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  const backup = () => world.cli('backup', join(scratchFolder(), 'backup'), '--json');
  expect(await backup()).toMatchObject({ status: 0, rows: [{ verified: true }], err: '' });
  await world.context.store.database.db.execute(sql`update blobs set packed = 'x'`);
  expect(await backup()).toMatchObject({
    status: 0,
    rows: [{ verified: false, records: 1 }],
    err: expect.stringMatching(/^WARNING: .*was altered/),
  });
});
