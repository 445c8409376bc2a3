import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { fingerprint } from '../../src/core/fingerprint.js';
import { rowsOf } from '../../src/store/database.js';
import { vacuum } from '../../src/store/space.js';
import { Store } from '../../src/store/store.js';
import { emptyDatabase } from '../support/databases.js';

test('the embedded database stops growing when rows are only rewritten, statistics and all', async () => {
  const store = await Store.open({ folder: (await emptyDatabase('embedded')).SMALLPRINT_DATA_DIR, role: 'command' });
  onTestFinished(() => store.close());
  const hosts = Array.from({ length: 200 }, (_, n) => fingerprint(String(n)));
  const bytesAfter = async (rounds: number) => {
    for (let round = 0; round < rounds; round++) {
      await store.hosts.save(hosts.map((host) => ({ host, notBefore: round, state: fingerprint(host) })));
      await vacuum(store.database, { analyse: true });
    }
    const size = sql`select (pg_total_relation_size('hosts') + pg_total_relation_size('pg_statistic'))::int as bytes`;
    return (await rowsOf<{ bytes: number }>(store.database.db, size))[0].bytes;
  };
  const settled = await bytesAfter(3);
  expect((await bytesAfter(9)) - settled).toBeLessThan(40_000);
});
