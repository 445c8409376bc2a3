import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readEnvironment } from '../../src/config.js';
import { scratchFolder } from '../support/databases.js';

test.each([
  ['utf8', '\n'],
  ['utf8', '\r'],
  ['utf16le', '\r\n'],
] as const)('no setting of a .env in %s with %j is lost, and the environment wins', async (encoding, lineEnd) => {
  const path = join(scratchFolder(), '.env');
  const lines = ['\ufeffFIRST=1', '  # indented', 'SECOND=2 # why', '   ', 'export THIRD="a # b"', 'FOURTH=file'];
  writeFileSync(path, lines.join(lineEnd), encoding);
  vi.stubEnv('FOURTH', 'process');
  expect(await readEnvironment(path)).toMatchObject({ FIRST: '1', SECOND: '2', THIRD: 'a # b', FOURTH: 'process' });
});
