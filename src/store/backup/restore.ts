import type { Readable } from 'node:stream';
import { type SQL, sql } from 'drizzle-orm';
import { Refusal } from '../../core/refusal.js';
import type { Instant } from '../../core/time.js';
import { type Database, type Db, rowsOf } from '../database.js';
import { FORMAT, formatOf, migrateTo } from '../migrate.js';
import { Events } from '../queries/events.js';
import { Outbox } from '../queries/outbox.js';
import { type ChainHead, Records } from '../queries/records.js';
import { Sources } from '../queries/sources.js';
import { sources } from '../schema.js';
import { vacuum } from '../space.js';
import { sequencesOf, TABLES, tablesIn } from '../tables.js';
import { damaged, type Header, readBackupFile } from './file.js';

/** Reads the whole file, and refuses one that cannot be restored. */
export async function inspectBackup(file: Readable): Promise<Header> {
  const header = await readBackupFile(file, () => Promise.resolve());
  if (header.format <= FORMAT) return header;
  const formats = `its format is ${header.format}, and this release knows up to ${FORMAT}`;
  throw new Refusal('rejected_file', `The backup was written by a newer Smallprint: ${formats}. Upgrade Smallprint.`);
}

/** Fills an empty database in one transaction: in the backup's own format first, and then migrated like any other. */
export async function restore(
  database: Database,
  header: Header,
  open: () => Readable,
  now: Instant,
): Promise<ChainHead> {
  const chain = await database.transaction(async (tx) => {
    await clear(tx);
    const foreign = await tablesIn(tx);
    await migrateTo(tx, header.format);
    const tables = (await tablesIn(tx)).filter((table) => !foreign.includes(table));

    await withoutForeignKeys(tx, tables, async () => {
      await readBackupFile(open(), async ({ table, json }) => {
        if (!tables.includes(table)) throw damaged(`it has rows for "${table}", which is no table of its format`);
        const [name, columns] = [sql.identifier(table), await columnsOf(tx, table)];
        await tx.execute(
          sql`insert into ${name} (${columns}) select ${columns} from json_populate_recordset(null::${name}, ${json}::text::json)`,
        );
      });
    });
    for (const sequence of Object.keys(await sequencesOf(tx, tables))) {
      const last = header.sequences[sequence] ?? 0;
      if (last > 0) await tx.execute(sql`select setval(${sequence}::text::regclass, ${last}::bigint)`);
    }

    await migrateTo(tx, FORMAT);
    // Whoever held a lease is not loading for this database.
    await tx.update(sources).set({ leaseRun: null, leaseUntil: null });
    await new Sources(tx).makeDue(now);
    await new Outbox(tx).distrustAll(now);
    await new Events(tx).skipUsedIds(now);
    return new Records(tx).head();
  });
  await vacuum(database, { analyse: true });
  return chain;
}

/** Any command makes the tables. Without a source they hold nothing that anybody put there, and may go. */
async function clear(tx: Db): Promise<void> {
  if ((await formatOf(tx)) === 0) return;
  await migrateTo(tx, FORMAT);
  if ((await tx.$count(sources)) > 0) {
    const advice = 'Restore into a new data folder or a new database. Nothing was changed.';
    throw new Refusal(
      'not_possible',
      `The database is not empty: it has sources, or the evidence of removed ones. ${advice}`,
    );
  }
  await tx.execute(sql`drop table ${listOf([...TABLES, 'migrations'])}`);
  await tx.execute(sql`drop function refuse_change`);
}

/** Lets rows come in any order. Putting the keys back checks every one of them. */
async function withoutForeignKeys(tx: Db, tables: string[], work: () => Promise<void>): Promise<void> {
  const all = await rowsOf<Record<'owner' | 'name' | 'definition', string>>(
    tx,
    sql`select relname as owner, conname as name, pg_get_constraintdef(pg_constraint.oid) as definition
        from pg_constraint join pg_class on pg_class.oid = conrelid
        where contype = 'f' and connamespace = current_schema()::regnamespace`,
  );
  const keys = all.filter(({ owner }) => tables.includes(owner));
  for (const { owner, name } of keys)
    await tx.execute(sql`alter table ${sql.identifier(owner)} drop constraint ${sql.identifier(name)}`);
  await work();
  for (const { owner, name, definition } of keys)
    await tx.execute(
      sql`alter table ${sql.identifier(owner)} add constraint ${sql.identifier(name)} ${sql.raw(definition)}`,
    );
}

/** Those that take a value. */
async function columnsOf(tx: Db, table: string): Promise<SQL> {
  const columns = await rowsOf<{ name: string }>(
    tx,
    sql`select attname as name from pg_attribute
        where attrelid = ${table}::text::regclass and attnum > 0 and not attisdropped and attgenerated = ''`,
  );
  return listOf(columns.map(({ name }) => name));
}

function listOf(names: string[]): SQL {
  return sql.join(
    names.map((name) => sql.identifier(name)),
    sql`, `,
  );
}
