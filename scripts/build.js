// Compiles src/ to dist/ (or to the folder given), with the files that the demo's page loads as they are.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const out = process.argv[2] ?? 'dist';
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');

rmSync(out, { recursive: true, force: true });
// Types are checked by `npm run typecheck`; an install should not wait for that.
execFileSync(process.execPath, [tsc, '--noCheck', '--outDir', out], { stdio: 'inherit' });
cpSync('src', out, { recursive: true, filter: (path) => statSync(path).isDirectory() || !path.endsWith('.ts') });
chmodSync(join(out, 'main.js'), 0o755);
