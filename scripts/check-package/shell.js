import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));

export const passed = (what) => console.log(`  ok  ${what}`);

/** Gives its output, and throws with that if it fails. */
export function run(cwd, program, ...args) {
  try {
    return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${program} ${args.join(' ')} failed:\n${error.stdout}${error.stderr}`, { cause: error });
  }
}

/** Starts a program, calls `use` once its output matches, and gives its exit status after a SIGTERM. */
export async function whileRunning([program, ...args], options, ready, use) {
  const child = spawn(program, args, options);
  const ended = once(child, 'close');
  let said = '';
  try {
    const match = await new Promise((resolve, reject) => {
      const hear = (text) => ready.test((said += text)) && resolve(ready.exec(said));
      child.stdout.on('data', hear);
      child.stderr.on('data', hear);
      ended.then(() => reject(new Error(`${program} ended early:\n${said}`)), reject);
    });
    await use(match);
  } finally {
    child.kill('SIGTERM');
  }
  return (await ended)[0];
}
