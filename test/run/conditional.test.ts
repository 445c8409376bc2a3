import { describe, expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { editSource } from '../../src/flows/sources.js';
import type { Reader } from '../../src/retrieve/types.js';
import { terms, TESTER } from '../support/world.js';
import { startRuns } from './support.js';

describe('what a load may skip', () => {
  test('a 304 stands for the stored response, and once a week a load goes without validators', async () => {
    const world = await startRuns();
    await world.watch('acme', { body: terms('30 days'), etag: '"stuck"' });
    world.site.serve('/acme', { body: terms('14 days'), etag: '"stuck"' });
    for (let day = 1; day <= 8; day++) await world.pass(DAY);

    const loads = (await world.loads('acme')).slice(1).map(({ status, outcome }) => `${status} ${outcome}`);
    // The last is a 304 while a candidate is open.
    expect(loads).toEqual([...Array(6).fill('304 unchanged'), '200 changed', '304 changed']);
    expect(Date.parse((await world.status('acme')).observedAt!)).toBe(world.clock.now());
  });

  test('validators are not sent under a new revision or by a forced check, nor kept from an unreadable load', async () => {
    const world = await startRuns();
    const sent = () => world.requests().at(-1)!.headers['if-none-match'];
    await world.watch('acme', { body: terms('30 days'), etag: '"one"' });

    await editSource(world.context, 'acme', { rule: { anchors: ['Acme terms'] } }, TESTER);
    expect((await world.run()).loads).toMatchObject([{ status: 200, outcome: 'unchanged' }]);
    expect(sent()).toBeUndefined();

    const broken = { body: terms('30 days').replaceAll('Acme terms', 'Other terms'), etag: '"two"' };
    expect(await world.change('acme', broken)).toMatchObject({ outcome: 'unreadable', reason: 'anchor' });
    world.clock.advance(DAY);
    expect((await world.run()).loads).toMatchObject([{ status: 200, outcome: 'unreadable' }]);
    expect(sent()).toBe('"one"');

    // A forced check finds the change that a stuck validator hides.
    const stuck = { body: terms('14 days'), etag: '"one"' };
    expect(await world.change('acme', stuck)).toMatchObject({ status: 200, outcome: 'changed' });
    expect(sent()).toBeUndefined();
  });

  test('the same bytes are not read again, unless the rule or their type is another', async () => {
    const world = await startRuns();
    let reads = 0;
    const reader: Reader = {
      ...world.context.reader,
      read(...args) {
        reads++;
        return world.context.reader.read(...args);
      },
    };
    const check = async () => (await world.run({ force: true }, { reader })).loads[0];
    await world.watch('acme', terms('30 days'));
    expect(await check()).toMatchObject({ outcome: 'unchanged' });
    expect(reads).toBe(0);

    await editSource(world.context, 'acme', { rule: { select: 'main' } }, TESTER);
    expect(await check()).toMatchObject({ outcome: 'unchanged' });
    expect(reads).toBe(1);

    world.site.serve('/acme', { body: terms('30 days'), headers: { 'content-type': 'application/xhtml+xml' } });
    await check();
    expect(reads).toBe(2);
  });
});
