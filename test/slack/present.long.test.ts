import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/core/refusal.js';
import { DAY, HOUR } from '../../src/core/time.js';
import { removeClaim, setClaim } from '../../src/flows/claims.js';
import { decide } from '../../src/flows/decide.js';
import { readOurPages } from '../../src/flows/our-pages.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { addSource, editSource, removeSource } from '../../src/flows/sources.js';
import { people } from '../../src/sandbox/slack/index.js';
import { offer, OURS, ours, UPDATE } from '../standing/our-page.js';
import { checkByHand, claim, returns } from '../standing/support.js';
import { backedUp, expectMessagesCurrent } from '../support/messages.js';
import { NO_IMPACT, startWorld, TESTER, type World } from '../support/world.js';

const SOURCES = ['a', 'b', 'c', 'd'];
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
    const events: Events = {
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
      check: (id, n) => checkByHand(world, id, { result: resultOf(n) }),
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
    await playAtRandom(world, events, { seed, steps: 90, sources: SOURCES });
  },
);

const price = (n: number) => `€${30 + (n % 3)}`;
const resultOf = (n: number) => ['matches', 'updated', 'differs'][n % 3];

test.each(SEEDS)(
  'so it does while claims, our page and approvals move (seed %i)',
  { timeout: 600_000 },
  async (seed) => {
    const world = await startWorld();
    const sources = ['a', 'b'];
    const rule = { fields: { price: { type: 'money', pattern: 'price: (.+)' } } };
    const spec = { reviewDays: 3, language: 'en-GB', rule, owner: people.ben.id };
    const set = (id: string, said) => setClaim(world.context, { id: `on-${id}`, sources: [id], ...said }, TESTER);
    world.site.serve(OURS, ours('Only €30.'));
    for (const id of sources) {
      await world.watch(id, offer(price(0), 30), spec);
      await set(id, { page: OURS });
    }

    const decideOn = async (id: string, n: number, intent) => {
      const { id: user, name } = n % 2 ? people.ada : people.ben;
      const actor = { via: 'slack', team: 'T1', user, name } as const;
      await decide(world.context, id, (await world.status(id)).pin, { intent, actor });
    };
    const dayFromNow = (days: number) => world.context.calendar.day(world.clock.now() + days * DAY);
    const settings = [
      { approvals: 2 },
      { approvals: 1 },
      { reviewDays: 1 },
      { owner: people.ada.id },
      { paused: true },
    ];
    const events: Events = {
      change: (id, n) => world.change(id, offer(price(n), n % 5 ? 30 : 14)),
      async changeAll(_id, n) {
        for (const id of sources) world.site.serve(`/${id}`, offer(price(n), 30));
        await world.check();
      },
      fail: (id, n) => n % 2 && world.change(id, { status: 404 }),
      accept: (id, n) => decideOn(id, n, n % 3 ? UPDATE : NO_IMPACT),
      escalate: (id, n) => decideOn(id, n, { kind: 'escalate', to: people.ada.id, note: 'Yours.' }),
      undo: (id, n) => decideOn(id, n, { kind: 'undo' }),
      check: (id, n) => checkByHand(world, id, { result: resultOf(n) }),
      checkClaim: (id, n) =>
        recordCheck(world.context, { claim: `on-${id}` }, { result: resultOf(n), scope: 'All.' }, TESTER),
      async ourPage(_id, n) {
        world.site.serve(OURS, n % 7 ? ours(`Only ${price(n)}.`, n % 2 ? '30 days to cancel.' : '') : { status: 500 });
        await readOurPages(world.context, [OURS]);
      },
      value: (id, n) => set(id, { values: n % 4 ? { [n % 2 ? 'price' : 'cost']: price(n) } : {} }),
      until: (id, n) => set(id, { until: n % 4 ? dayFromNow((n % 5) - 1) : null }),
      restOn: (id, n) => set(id, { sources: n % 2 ? sources : [sources[n % 4 ? 0 : 1]] }),
      rename: (id, n) => set(id, { name: `Claim ${id}${n}`, page: n % 3 ? OURS : null }),
      remove: (id, n) => n % 2 && removeClaim(world.context, `on-${id}`, TESTER),
      edit: (id, n) => editSource(world.context, id, settings[n % 7] ?? { paused: false }, TESTER),
      wait: (_id, n) => world.clock.advance((12 + n) * HOUR),
    };
    await playAtRandom(world, events, { seed, steps: 60, sources });
  },
);

type Events = Record<string, (id: string, n: number) => unknown>;

async function playAtRandom(world: World, events: Events, { seed, steps, sources }) {
  const name = fc.constantFrom(...Object.keys(events), 'change', 'accept', 'wait');
  const step = fc.tuple(name, fc.constantFrom<string>(...sources), fc.nat(47));
  let compared = 0;
  for (const [index, [event, id, n]] of fc.sample(step, { seed, numRuns: steps, unbiased: true }).entries()) {
    try {
      await events[event](id, n);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    await world.pass(HOUR);
    compared += await expectMessagesCurrent(world, `step ${index}: ${event} ${id} ${n}`);
  }
  expect(compared).toBeGreaterThan(5 * steps);
}
