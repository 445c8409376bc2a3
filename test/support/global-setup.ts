import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import postgres from 'postgres';
import { Store } from '../../src/store/store.js';

/** Making an embedded database takes seconds, so tests copy one that is made once for each release of PGlite. */
export default async function setup(project) {
  const release = createRequire(import.meta.url)('../../package.json').dependencies['@electric-sql/pglite'];
  const folder = fileURLToPath(new URL(`../../node_modules/.cache/smallprint/pglite-${release}`, import.meta.url));
  if (!existsSync(join(folder, 'db'))) {
    mkdirSync(folder, { recursive: true });
    const { openPglite } = await import('../../src/store/embedded/pglite.js');
    await (await openPglite(join(folder, 'db'))).close();
  }
  project.provide('emptyDataFolder', folder);

  const runFolder = mkdtempSync(join(tmpdir(), 'smallprint-run-'));
  project.provide('runFolder', runFolder);
  const dropTemplate = process.env.TEST_DATABASE_URL && (await makeTemplate(project, process.env.TEST_DATABASE_URL));
  return async () => {
    rmSync(runFolder, { recursive: true, force: true });
    if (dropTemplate) await dropTemplate();
  };
}

/** On a server, copying a migrated database is several times as quick as migrating an empty one. */
async function makeTemplate(project, serverUrl: string) {
  const name = `template_${randomUUID().replaceAll('-', '')}`;
  const admin = postgres(serverUrl, { max: 1, onnotice: false });
  await admin.unsafe(`create database ${name}`);
  await (await Store.open({ url: Object.assign(new URL(serverUrl), { pathname: name }).href })).close();
  project.provide('migratedTemplate', name);
  return () => admin.unsafe(`drop database ${name}`).finally(() => admin.end());
}
