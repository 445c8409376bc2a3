// Kills the real process at random moments while pages change and decisions arrive, and then looks for damage:
// npx tsx bench/crash.ts [--kills 200] [--database embedded|server] [--seed 1]     (a server needs TEST_DATABASE_URL)
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { onInterrupt } from '../src/cli/signals.js';
import { startHarness } from './crash/harness.js';
import { crashTrial } from './crash/trial.js';

/** A run in which less gets through proves too little. */
const LEAST_FOR_EACH_KILL = { loads: 2.5, acknowledged: 0.5 };

const flag = { type: 'string' } as const;
const { database, ...plan } = z
  .object({
    kills: z.coerce.number().int().positive().default(200),
    seed: z.coerce.number().int().default(1),
    database: z.enum(['embedded', 'server']).default('embedded'),
  })
  .parse(parseArgs({ options: { kills: flag, seed: flag, database: flag } }).values);

const harness = await startHarness(database, { SMALLPRINT_RETENTION_DAYS: '3' });
const { faults, ...figures } = await crashTrial(harness, {
  ...plan,
  signal: onInterrupt().signal,
  onKill: (sofar) => sofar.kills % 10 === 0 && console.error(sofar),
}).finally(() => harness.close());

if (figures.kills < plan.kills) faults.push(`interrupted after ${figures.kills} of ${plan.kills} kills`);
for (const [what, least] of Object.entries(LEAST_FOR_EACH_KILL)) {
  if (figures[what] < least * figures.kills) faults.push(`too little got through: ${figures[what]} ${what}`);
}
console.table({ [`${database}, seed ${plan.seed}`]: figures });
console.log(faults.length === 0 ? 'Nothing was lost, and nothing was decided or posted twice.' : faults.join('\n'));
process.exit(faults.length === 0 ? 0 : 1);
