import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DAY } from '../../src/core/time.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const builds = join(root, 'node_modules/.cache/smallprint/builds');
const BESIDE = ['drizzle', 'manifest.json', 'package.json'];

function stateOfSources() {
  const files = ['src', 'drizzle'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  const stamps = [...files, ...BESIDE].map((name) => `${name} ${statSync(join(root, name)).mtimeMs}`);
  return createHash('sha256').update(stamps.join()).digest('hex').slice(0, 16);
}

let built = process.env.TEST_BUILD && resolve(process.env.TEST_BUILD);

/** The folder of a build of the present sources, since dist/ may be stale. TEST_BUILD names one to take instead. */
export const freshBuild = () => (built ||= build());

function build() {
  const folder = join(builds, stateOfSources());
  if (existsSync(folder)) return join(folder, 'dist');

  mkdirSync(builds, { recursive: true });
  for (const old of readdirSync(builds).map((name) => join(builds, name))) {
    if (statSync(old).mtimeMs < Date.now() - DAY) rmSync(old, { recursive: true, force: true });
  }
  const draft = mkdtempSync(`${folder}-`);
  for (const name of BESIDE) cpSync(join(root, name), join(draft, name), { recursive: true });
  execFileSync(process.execPath, ['scripts/build.js', join(draft, 'dist')], { cwd: root, stdio: 'inherit' });
  try {
    renameSync(draft, folder);
  } catch (error) {
    // Unless somebody else was building the same.
    if (!existsSync(folder)) throw error;
  }
  return join(folder, 'dist');
}
