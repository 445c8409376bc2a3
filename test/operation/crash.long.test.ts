import { expect, onTestFinished, test } from 'vitest';
import { startHarness } from '../../bench/crash/harness.js';
import { takeoverTrial } from '../../bench/crash/takeover.js';
import { crashTrial } from '../../bench/crash/trial.js';
import { databaseKinds, emptyDatabase, lacksPostgres } from '../support/databases.js';

async function harnessOn(database) {
  const harness = await startHarness('embedded', await emptyDatabase(database));
  onTestFinished(() => harness.close());
  return harness;
}

test.each(databaseKinds())(
  'a short round of kill -9 on the %s database loses and repeats nothing',
  async (database) => {
    const { faults, loads, acknowledged } = await crashTrial(await harnessOn(database), { kills: 4, seed: 1 });
    expect(faults).toEqual([]);
    expect(Math.min(loads, acknowledged)).toBeGreaterThan(0);
  },
);

test.skipIf(lacksPostgres())('when the replica that runs is killed, another finishes its work', async () => {
  expect((await takeoverTrial(await harnessOn('server'), 40)).faults).toEqual([]);
});
