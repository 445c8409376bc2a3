import { fsyncSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openPglite } from '../../src/store/embedded/pglite.js';
import { emptyDatabase } from '../support/databases.js';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, fsyncSync: vi.fn(fs.fsyncSync) };
});

test('every commit is synced to disk', async () => {
  const pglite = await openPglite(join((await emptyDatabase('embedded')).SMALLPRINT_DATA_DIR, 'db'));
  await pglite.query('create table numbers (n integer)');
  const synced: number[] = [];
  for (let n = 0; n < 20; n++) {
    vi.mocked(fsyncSync).mockClear();
    await pglite.query('insert into numbers values ($1)', [n]);
    synced.push(vi.mocked(fsyncSync).mock.calls.length);
  }
  await pglite.close();
  expect(synced).toEqual(Array(20).fill(1));
});
