import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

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
  return () => rmSync(runFolder, { recursive: true, force: true });
}
