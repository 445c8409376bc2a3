import { getTableName, is, sql } from 'drizzle-orm';
import { PgTable } from 'drizzle-orm/pg-core';
import { type Db, rowsOf } from './database.js';
import * as schema from './schema.js';

/** Ours in this release. Somebody else's may stand beside them. */
export const TABLES = Object.values(schema).flatMap((table) => (is(table, PgTable) ? [getTableName(table)] : []));

export async function tablesIn(db: Db): Promise<string[]> {
  const found = await rowsOf<{ name: string }>(
    db,
    sql`select tablename as name from pg_tables where schemaname = current_schema()`,
  );
  return found.map(({ name }) => name);
}

/** The last value of each sequence of these tables; 0 if it was never used. */
export async function sequencesOf(db: Db, tables: string[]): Promise<Record<string, number>> {
  const found = await rowsOf<{ name: string; owner: string; last: number }>(
    db,
    sql`select sequence.relname as name, owner.relname as owner,
          coalesce(pg_sequence_last_value(sequence.oid), 0)::float8 as last
        from pg_class sequence
        join pg_depend on objid = sequence.oid and deptype in ('a', 'i')
        join pg_class owner on owner.oid = refobjid
        where sequence.relkind = 'S' and sequence.relnamespace = current_schema()::regnamespace`,
  );
  return Object.fromEntries(found.filter(({ owner }) => tables.includes(owner)).map(({ name, last }) => [name, last]));
}
