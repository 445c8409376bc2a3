import { type Column, getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Db } from './database.js';

/** Like `inArray`, in one parameter however long the list is. */
export function isAnyOf(column: Column | SQL, values: readonly string[] | readonly number[]): SQL {
  const type = sql.raw(typeof values[0] === 'number' || (values.length === 0 && isInteger(column)) ? 'bigint' : 'text');
  return sql`${column} = any(array(select jsonb_array_elements_text(${JSON.stringify(values)}::text::jsonb)::${type}))`;
}

function isInteger(column: Column | SQL): boolean {
  return 'dataType' in column && column.dataType === 'number';
}

/**
 * Inserts many rows, which all have the same keys, through one JSON parameter: drizzle's own `values` costs more for
 * each cell than the database does. With `replacing`, a row that has the same value in that column is overwritten.
 */
export async function insertMany<Table extends PgTable>(
  db: Db,
  table: Table,
  rows: Table['$inferInsert'][],
  replacing?: PgColumn,
): Promise<void> {
  const [first] = rows;
  if (!first) return;
  const columns = Object.entries(getTableColumns(table)).filter(([key]) => key in first);
  const records = rows.map((row: Record<string, unknown>) =>
    Object.fromEntries(columns.map(([key, column]) => [column.name, cell(column, row[key])])),
  );
  const names = columns.map(([, { name }]) => `"${name}"`);
  const list = sql.raw(names.join(', '));
  const onConflict = replacing
    ? `on conflict ("${replacing.name}") do update set ${names.map((name) => `${name} = excluded.${name}`).join(', ')}`
    : '';
  const given = sql`jsonb_populate_recordset(null::${table}, ${JSON.stringify(records)}::text::jsonb)`;
  await db.execute(sql`insert into ${table} (${list}) select ${list} from ${given} ${sql.raw(onConflict)}`);
}

function cell(column: Column, value: unknown): unknown {
  return value === null || column.dataType === 'json' ? value : column.mapToDriverValue(value);
}
