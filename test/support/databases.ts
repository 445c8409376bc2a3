import { randomUUID } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import postgres from 'postgres';
import { inject, onTestFinished } from 'vitest';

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

/** For tests that are not about the database: a server starts a second sooner. */
export const quickestKind: DatabaseKind = serverUrl ? 'server' : 'embedded';

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'smallprint-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The settings for an empty database that lasts as long as the test. */
export async function emptyDatabase(kind: DatabaseKind): Promise<Record<string, string>> {
  const SMALLPRINT_DATA_DIR = scratchFolder();
  if (kind === 'embedded') {
    cpSync(join(inject('emptyDataFolder'), 'db'), join(SMALLPRINT_DATA_DIR, 'db'), { recursive: true });
    return { SMALLPRINT_DATA_DIR };
  }
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const admin = postgres(serverUrl!, { max: 1, onnotice: false });
  await admin.unsafe(`create database ${name}`);
  onTestFinished(async () => {
    await admin.unsafe(`drop database ${name} with (force)`);
    await admin.end();
  });
  return { SMALLPRINT_DATA_DIR, DATABASE_URL: Object.assign(new URL(serverUrl!), { pathname: name }).href };
}
