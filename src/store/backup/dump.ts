import type { Writable } from 'node:stream';
import { sql } from 'drizzle-orm';
import { type Instant, iso } from '../../core/time.js';
import { isAnyOf } from '../bulk.js';
import { atOneMoment, type Database, type Db, only, rowsOf } from '../database.js';
import { FORMAT } from '../migrate.js';
import { Audit } from '../queries/audit.js';
import { type ChainHead, Records } from '../queries/records.js';
import { sequencesOf, TABLES } from '../tables.js';
import { type BackupWriter, writeBackupFile } from './file.js';

const ROWS_A_LINE = 250;

/** Only the sweep takes from these or alters them, so it is enough to know how far each went at the snapshot. */
const SETTLED = ['blobs', 'loads', 'records'];

interface Snapshot {
  chain: ChainHead;
  loads: { count: number; last: number };
  blobs: string[][];
}

/** Writes the database as it was at one moment. The caller must keep the sweep from running. */
export function dump(database: Database, at: Instant, destination: Writable): Promise<ChainHead> {
  const { db } = database;
  return writeBackupFile(destination, async (writer) => {
    const { chain, loads, blobs } = await atOneMoment(database, (tx) => snapshot(tx, at, writer));
    await copyLog(db, writer, { table: 'records', key: 'seq', last: chain.length });
    if ((await copyLog(db, writer, { table: 'loads', key: 'id', last: loads.last })) < loads.count)
      throw sweptMeanwhile();
    for (const hashes of blobs) {
      const rows = await rowsOf<Row>(
        db,
        sql`select to_json(t)::text as json from blobs t where ${isAnyOf(sql`hash`, hashes)}`,
      );
      if (rows.length < hashes.length) throw sweptMeanwhile();
      await write(writer, 'blobs', rows);
    }
    return chain;
  });
}

async function snapshot(tx: Db, at: Instant, writer: BackupWriter): Promise<Snapshot> {
  const chain = await new Records(tx).head();
  await writer.header({ format: FORMAT, at: iso(at), sequences: await sequencesOf(tx, TABLES) });
  for (const table of TABLES.filter((name) => name !== 'locks' && !SETTLED.includes(name))) {
    await tx.execute(
      sql`declare rows no scroll cursor for select to_json(t)::text as json from ${sql.identifier(table)} t`,
    );
    for (let rows; (rows = await rowsOf<Row>(tx, sql.raw(`fetch ${ROWS_A_LINE} from rows`))).length > 0;)
      await write(writer, table, rows);
    await tx.execute(sql`close rows`);
  }

  const blobs: string[][] = [];
  for await (const hashes of new Audit(tx).batchesOfBlobs()) blobs.push(hashes);
  const extent = sql`select count(*)::float8 as count, coalesce(max(id), 0)::float8 as last from loads`;
  return { chain, blobs, loads: only(await rowsOf<Snapshot['loads']>(tx, extent)) };
}

interface Row {
  json: string;
}

/** Gives how many rows it copied. */
async function copyLog(
  db: Db,
  writer: BackupWriter,
  log: { table: string; key: string; last: number },
): Promise<number> {
  const key = sql.identifier(log.key);
  let copied = 0;
  for (let after = -Number.MAX_SAFE_INTEGER; ;) {
    const page = sql`where ${key} > ${after}::bigint and ${key} <= ${log.last} order by ${key} limit ${4 * ROWS_A_LINE}`;
    const rows = await rowsOf<Row & { place: number }>(
      db,
      sql`select ${key}::float8 as place, to_json(t)::text as json from ${sql.identifier(log.table)} t ${page}`,
    );
    const last = rows.at(-1);
    if (!last) return copied;
    await write(writer, log.table, rows);
    copied += rows.length;
    after = last.place;
  }
}

function write(writer: BackupWriter, table: string, rows: Row[]): Promise<void> {
  return writer.rows({ table, json: `[${rows.map(({ json }) => json).join()}]` });
}

function sweptMeanwhile(): Error {
  return new Error('Rows were removed while the backup was written, so it was given up. Run it again.');
}
