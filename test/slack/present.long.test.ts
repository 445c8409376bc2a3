import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/core/refusal.js';
import { HOUR } from '../../src/core/time.js';
import { setClaim } from '../../src/flows/claims.js';
import { addSource, editSource, removeSource } from '../../src/flows/sources.js';
import { people } from '../../src/sandbox/slack/index.js';
import { checkByHand, claim, returns } from '../standing/support.js';
import { backedUp, expectMessagesCurrent } from '../support/messages.js';
import { NO_IMPACT, startWorld, TESTER } from '../support/world.js';

const SOURCES = ['a', 'b', 'c', 'd'];
const STEPS = 90;
/** More with SEEDS=1,2,3. */
const SEEDS = (process.env.SEEDS ?? '1,2').split(',').map(Number);

test.each(SEEDS)(
  'after any step, each message reads as it would if it were rendered now (seed %i)',
  { timeout: 600_000 },
  async (seed) => {
    const world = await startWorld();
    const spec = { reviewDays: 3, freshDays: 3, owner: people.ben.id };
    for (const id of SOURCES) await world.watch(id, returns(30), spec);
    await claim(world, 'one', ['a']);
    await claim(world, 'two', ['a', 'b']);
    let restore = await backedUp(world);

    const edit = (id: string, changes) => editSource(world.context, id, changes, TESTER);
    const events: Record<string, (id: string, n: number) => unknown> = {
      change: (id, n) => world.change(id, returns(10 + (n % 4))),
      async changeAll(_id, n) {
        for (const id of SOURCES) world.site.serve(`/${id}`, returns(20 + (n % 2)));
        await world.check();
      },
      revert: (id) => world.change(id, returns(30)),
      fail: (id, n) => world.change(id, [{ status: 404 }, { status: 503 }, 'Too short.'][n % 3]),
      async failAll() {
        for (const id of SOURCES) world.site.remove(`/${id}`);
        await world.check();
      },
      accept: (id, n) => world.decide(id, n % 2 ? NO_IMPACT : { kind: 'accept', impact: 'update' }),
      reject: (id, n) => world.decide(id, { kind: 'reject', reason: n % 2 ? 'disputed' : 'wrong-page', note: 'No.' }),
      escalate: (id) => world.decide(id, { kind: 'escalate', to: people.ada.id, note: 'Yours.' }),
      undo: (id) => world.decide(id, { kind: 'undo' }),
      check: (id, n) => checkByHand(world, id, { result: ['matches', 'updated', 'differs'][n % 3] }),
      pause: (id, n) => edit(id, { paused: n % 3 === 0 }),
      rename: (id, n) => edit(id, { name: `Offer ${id}${n}`, runbook: `Step ${n}.` }),
      rule: (id, n) => edit(id, { rule: { dropLines: n % 2 ? ['^Acme terms'] : [] } }),
      move: (id, n) => edit(id, { url: world.site.url(n % 2 ? `/${id}` : `/${id}-new`) }),
      remove: (id) => removeSource(world.context, id, TESTER),
      add: (id) => addSource(world.context, { id, url: world.site.url(`/${id}`), ...spec }, TESTER),
      publish: (id, n) => claim(world, 'three', [id], { days: String(n) }),
      state: (id, n) =>
        setClaim(
          world.context,
          { id: 'four', sources: [id], values: { returns: `${10 + (n % 4)} days` }, until: `2026-03-${10 + (n % 20)}` },
          TESTER,
        ),
      wait: (_id, n) => world.clock.advance((24 + n) * HOUR),
      backUp: async () => (restore = await backedUp(world)),
      restore: (_id, n) => n % 2 === 0 && restore(),
    };
    const name = fc.constantFrom(...Object.keys(events), 'change', 'accept', 'wait');
    const steps = fc.sample(fc.tuple(name, fc.constantFrom(...SOURCES), fc.nat(47)), {
      seed,
      numRuns: STEPS,
      unbiased: true,
    });

    let compared = 0;
    for (const [index, [event, id, n]] of steps.entries()) {
      try {
        await events[event](id, n);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      await world.pass(HOUR);
      compared += await expectMessagesCurrent(world, `step ${index}: ${event} ${id} ${n}`);
    }
    expect(compared).toBeGreaterThan(10 * STEPS);
  },
);
