import type { SQL } from 'drizzle-orm';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';

export type Db = PgDatabase<PgQueryResultHKT>;

/** What the embedded database and a server have in common. */
export interface Database {
  kind: 'embedded' | 'server';
  db: Db;
  /** Using `db` inside hangs the embedded database, and so does waiting for anything slow. */
  transaction<Result>(work: (tx: Db) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** A process that stalls for this long in a transaction loses it, so that it cannot stop the others. */
export const MAX_STALL_MS = 60_000;

/** For reading only. On a server this takes no turn, so writers go on. */
export function atOneMoment<Result>(database: Database, work: (tx: Db) => Promise<Result>): Promise<Result> {
  return database.kind === 'server'
    ? database.db.transaction(work, { isolationLevel: 'repeatable read', accessMode: 'read only' })
    : database.transaction(work);
}

/** The rows of a raw query, which both drivers give as an array. */
export async function rowsOf<Row>(db: Db, query: SQL): Promise<Row[]> {
  return [...((await db.execute(query)) as Row[])];
}

/** The row of a query that always gives exactly one. */
export function only<Row>([row]: Row[]): Row {
  if (row === undefined) throw new Error('The query gave no row.');
  return row;
}
