// Of three replicas on one PostgreSQL, kills the one that is running, and checks that another finishes its work:
// TEST_DATABASE_URL=postgres://… npx tsx bench/replicas.ts [--sources 1000]
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { startHarness } from './crash/harness.js';
import { takeoverTrial } from './crash/takeover.js';

const { sources } = z
  .object({ sources: z.coerce.number().int().min(30).default(1000) })
  .parse(parseArgs({ options: { sources: { type: 'string' } } }).values);

const harness = await startHarness('server');
const { faults, ...figures } = await takeoverTrial(harness, sources).finally(() => harness.close());

console.table({ 'three replicas': figures });
console.log(
  faults.length === 0 ? 'No page was asked for needlessly, and nothing was posted twice.' : faults.join('\n'),
);
process.exit(faults.length === 0 ? 0 : 1);
