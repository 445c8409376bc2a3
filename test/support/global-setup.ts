import { existsSync, mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openPglite } from '../../src/store/embedded/pglite.js';

/** Making an embedded database takes seconds, so tests copy one that is made once for each release of PGlite. */
export default async function setup(project) {
  const release = createRequire(import.meta.url)('../../package.json').dependencies['@electric-sql/pglite'];
  const folder = fileURLToPath(new URL(`../../node_modules/.cache/smallprint/pglite-${release}`, import.meta.url));
  if (!existsSync(join(folder, 'db'))) {
    mkdirSync(folder, { recursive: true });
    await (await openPglite(join(folder, 'db'))).close();
  }
  project.provide('emptyDataFolder', folder);
}
