import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Third-party data lies beside the project, never in it. */
export const shared = (path: string) => fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));

/** For `describe.skipIf`: true, with a word of warning, where the data is absent. CI may not go without. */
export function lacksShared(path: string, tests: string) {
  if (existsSync(shared(path))) return false;
  const problem = `${tests} need ../shared/${path}, which is absent.`;
  if (process.env.CI) throw new Error(`Not skipped in CI: ${problem}`);
  console.warn(`SKIPPED: ${problem}`);
  return true;
}
