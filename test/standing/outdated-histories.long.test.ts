import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/core/refusal.js';
import { DAY, HOUR } from '../../src/core/time.js';
import { setClaim } from '../../src/flows/claims.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { listClaims } from '../../src/flows/views/claims.js';
import { expectMessagesCurrent } from '../support/messages.js';
import { startWorld, terms, TESTER } from '../support/world.js';
import { returns } from './support.js';

const STEPS = 70;
/** More with SEEDS=1,2,3. */
const SEEDS = (process.env.SEEDS ?? '1').split(',').map(Number);

test.each(SEEDS)(
  'after any history, a claim is confirmed only if it states what the partner does, and is outdated only if not (seed %i)',
  { timeout: 600_000 },
  async (seed) => {
    const world = await startWorld();
    const { context, site } = world;
    const days = { partner: 30, page: 30, value: 30 };
    const ours = () => site.serve('/ours', terms(`Take your time: you have ${days.page} days.`));
    const publish = (id: string, says: object) => setClaim(context, { id, sources: ['acme'], ...says }, TESTER);
    await world.watch('acme', returns(30));
    await publish('page', { page: ours() });
    await publish('value', { values: { returns: '30 days' } });

    let accepted = 0;
    const events: Record<string, (n: number) => unknown> = {
      change: (n) => world.change('acme', returns((days.partner = [30, 14, 21, 10 + n][n % 4]))),
      accept: () => world.decide('acme', { kind: 'accept', impact: 'update' }).then(() => (accepted += 1)),
      // Not the first version: without one there is no change, and so nothing that it could outdate.
      undo: () => accepted > 0 && world.decide('acme', { kind: 'undo' }).then(() => (accepted -= 1)),
      async mendPage() {
        days.page = days.partner;
        ours();
      },
      mendValue: () => publish('value', { values: { returns: `${(days.value = days.partner)} days` } }),
      breakPage: () => site.serve('/ours', { status: 503 }),
      check: (n) =>
        recordCheck(
          context,
          ['acme', { claim: 'page' }, { claim: 'value' }][n % 3],
          { result: 'updated', scope: 'All' },
          TESTER,
        ),
      end: (n) => publish('ending', { until: context.calendar.day(world.clock.now() + (n % 4) * DAY) }),
      wait: (n) => world.clock.advance(n * 4 * HOUR),
    };
    const name = fc.constantFrom(...Object.keys(events), 'change', 'accept', 'check', 'mendPage');
    const steps = fc.sample(fc.tuple(name, fc.nat(47)), { seed, numRuns: STEPS, unbiased: true });

    const seen = new Set<string | null>();
    for (const [index, [event, n]] of steps.entries()) {
      const label = steps.slice(0, index + 1).join(' ');
      try {
        await events[event](n);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      await world.check();
      const claims = await listClaims(context);
      for (const { id, standing, reason, outdated, pageError } of claims.filter(({ id }) => id in days)) {
        seen.add(reason);
        const isRight = days[id] === days.partner;
        if (standing === 'confirmed') expect(isRight, `${id} after ${label}`).toBe(true);
        if (reason === 'values_differ' && pageError === null)
          expect([isRight, outdated.length], `${id} after ${label}`).toEqual([false, 1]);
      }
      expect(await listClaims(context, { listed: true }), label).toEqual(claims.filter(({ listed }) => listed));
      await expectMessagesCurrent(world, label);
    }
    expect([...seen]).toEqual(expect.arrayContaining([null, 'changed']));
  },
);
