import { fileURLToPath } from 'node:url';
import { sql } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { Refusal } from '../core/refusal.js';
import { type Database, type Db, rowsOf } from './database.js';

const migrations = readMigrationFiles({ migrationsFolder: fileURLToPath(new URL('../../drizzle', import.meta.url)) });

/** The format that this release writes: the number of its migrations. */
export const FORMAT = migrations.length;

/** Brings the database to a format in one transaction, so that neither a crash nor a second replica can spoil it. */
export async function migrate(database: Database): Promise<void> {
  if ((await formatOf(database.db)) !== FORMAT) await database.transaction((tx) => migrateTo(tx, FORMAT));
}

export async function migrateTo(tx: Db, format: number): Promise<void> {
  const current = await formatOf(tx);
  if (current > FORMAT) {
    const formats = `its format is ${current}, and this release knows up to ${FORMAT}`;
    throw new Refusal(
      'not_possible',
      `The database was written by a newer Smallprint: ${formats}. Upgrade Smallprint.`,
    );
  }
  await tx.execute(sql`create table if not exists migrations (format integer primary key)`);
  for (const [index, migration] of migrations.slice(current, format).entries()) {
    for (const statement of migration.sql) await tx.execute(sql.raw(statement));
    await tx.execute(sql`insert into migrations values (${current + index + 1})`);
  }
}

/** 0 for a database that Smallprint has not used. */
export async function formatOf(db: Db): Promise<number> {
  const [table] = await rowsOf<{ found: boolean }>(db, sql`select to_regclass('migrations') is not null as found`);
  if (!table?.found) return 0;
  const [latest] = await rowsOf<{ format: number | null }>(db, sql`select max(format) as format from migrations`);
  return latest?.format ?? 0;
}
