// Installs the latest commit in each way that it is shipped, outside the checkout, and runs it there:
// node scripts/check-package.js [image] [pack] [git]        It needs the npm registry, and takes some minutes.
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkImage } from './check-package/image.js';
import { checkGitUrl, checkTarball } from './check-package/installs.js';
import { checkout, run } from './check-package/shell.js';

const checks = { image: checkImage, pack: checkTarball, git: checkGitUrl };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(checks);
const unknown = wanted.find((name) => !Object.hasOwn(checks, name));
if (unknown) throw new Error(`There is no check "${unknown}". Choose from: ${Object.keys(checks).join(', ')}.`);

for (const name of wanted) {
  const scratch = mkdtempSync(join(tmpdir(), 'smallprint-package-'));
  try {
    // The image's user has to get in.
    chmodSync(scratch, 0o755);
    run(scratch, 'git', 'clone', '--quiet', checkout, 'clone');
    console.log(`${name}:`);
    await checks[name](scratch, join(scratch, 'clone'));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
