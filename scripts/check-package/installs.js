import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkout, passed, run, whileRunning } from './shell.js';

const LONGEST_START_MS = 1000;

export async function checkTarball(scratch, clone) {
  symlinkSync(join(checkout, 'node_modules'), join(clone, 'node_modules'));
  run(clone, 'npm', 'pack', '--pack-destination', scratch);
  const project = install(
    scratch,
    join(
      scratch,
      readdirSync(scratch).find((name) => name.endsWith('.tgz')),
    ),
  );
  await checkDemo(project);
  checkLibrary(project);
}

export async function checkGitUrl(scratch, clone) {
  await checkDemo(install(scratch, `git+${pathToFileURL(clone).href}`));
}

function install(scratch, what) {
  const project = join(scratch, 'project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  run(project, 'npm', 'install', '--engine-strict', '--no-audit', what);
  passed('it installs');
  return project;
}

async function checkDemo(project) {
  const command = [join(project, 'node_modules/.bin/smallprint'), 'demo'];
  const status = await whileRunning(command, { cwd: project }, /Open (http\S+)\s/, async ([, url]) => {
    const page = await (await fetch(url)).text();
    assert.match(page, /first version/);
    const assets = [...page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(([, path]) => new URL(path, url));
    assert.notEqual(assets.length, 0);
    for (const asset of assets) assert.equal((await fetch(asset)).status, 200, asset.href);
  });
  assert.equal(status, 0);
  passed('smallprint demo shows its cards, and stops');
}

function checkLibrary(project) {
  const hash = createHash('sha256').update('Reviewed.').digest('hex');
  writeFileSync(join(project, 'annex.txt'), 'Reviewed.');
  writeFileSync(
    join(project, 'crawler.ts'),
    `import { assertFileHash } from 'smallprint/assert';
     const same: boolean = await assertFileHash('annex.txt', '${hash}');
     // @ts-expect-error A hash is a string. Without the types this would be no error.
     export const mistyped = () => assertFileHash('annex.txt', 1);
     console.log(same);`,
  );
  const tools = join(checkout, 'node_modules');
  const flags = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--types', 'node', '--typeRoots'];
  run(project, process.execPath, join(tools, 'typescript/bin/tsc'), ...flags, join(tools, '@types'), 'crawler.ts');
  passed('a script that imports smallprint/assert compiles, with its types');

  const times = Array.from({ length: 5 }, () => {
    const started = performance.now();
    assert.equal(run(project, process.execPath, 'crawler.js'), 'true\n');
    return Math.round(performance.now() - started);
  });
  const median = times.sort((a, b) => a - b)[2];
  assert.ok(median < LONGEST_START_MS, `it took ${median} ms`);
  passed(`it runs in ${median} ms (the median of 5)`);
}
