import { randomUUID } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import postgres from 'postgres';
import { inject, onTestFinished } from 'vitest';
import type { Database } from '../../src/store/database.js';
import { migrate } from '../../src/store/migrate.js';
import { type Location, openDatabase, Store } from '../../src/store/store.js';

export type DatabaseKind = 'embedded' | 'server';

/** A PostgreSQL server on which the tests may create databases. */
export const serverUrl = process.env.TEST_DATABASE_URL;

export function lacksPostgres() {
  if (serverUrl) return false;
  if (process.env.CI) throw new Error('In CI, TEST_DATABASE_URL must name a PostgreSQL server.');
  console.warn('SKIPPED: tests on a PostgreSQL server need TEST_DATABASE_URL.');
  return true;
}

/** For `describe.each`. */
export const databaseKinds = (): DatabaseKind[] => (lacksPostgres() ? ['embedded'] : ['embedded', 'server']);

/** For tests that are not about the database: a server is quicker. */
export const quickestKind: DatabaseKind = serverUrl ? 'server' : 'embedded';

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'smallprint-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const fillDataFolder = (folder: string) =>
  cpSync(join(inject('emptyDataFolder'), 'db'), join(folder, 'db'), { recursive: true });

/** The settings for an empty database that lasts as long as the test. */
export async function emptyDatabase(kind: DatabaseKind, template = 'template1'): Promise<Record<string, string>> {
  const SMALLPRINT_DATA_DIR = scratchFolder();
  if (kind === 'embedded') {
    fillDataFolder(SMALLPRINT_DATA_DIR);
    return { SMALLPRINT_DATA_DIR };
  }
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const admin = postgres(serverUrl!, { max: 1, onnotice: false });
  await admin.unsafe(`create database ${name} template ${template}`);
  onTestFinished(async () => {
    await admin.unsafe(`drop database ${name} with (force)`);
    await admin.end();
  });
  return { SMALLPRINT_DATA_DIR, DATABASE_URL: Object.assign(new URL(serverUrl!), { pathname: name }).href };
}

const idle: { folder: string; database: Database }[] = [];

/** The same for a world. An embedded database takes a second to start, so it stays open and is emptied for the next. */
export async function worldDatabase(kind: DatabaseKind) {
  if (kind === 'server')
    return { settings: await emptyDatabase(kind, inject('migratedTemplate')), openStore: undefined };
  const { folder, database } = idle.pop() ?? (await startEmbedded());
  onTestFinished(async () => {
    await database.db.execute(sql`drop schema public cascade`);
    await database.db.execute(sql`create schema public`);
    idle.push({ folder, database });
  });
  await migrate(database);
  const openStore = async (location: Location) =>
    'folder' in location && location.folder === folder
      ? new Store({ ...database, close: async () => {} })
      : Store.open(location);
  return { settings: { SMALLPRINT_DATA_DIR: folder }, openStore };
}

async function startEmbedded() {
  const folder = mkdtempSync(join(inject('runFolder'), 'data-'));
  fillDataFolder(folder);
  return { folder, database: await openDatabase({ folder, role: 'bot' }) };
}
