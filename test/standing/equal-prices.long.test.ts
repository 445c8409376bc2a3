// Figures are matched by value, so things that cost the same are where an entry is most easily lost.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entryId } from '../../src/core/assessment.js';
import { setClaim } from '../../src/flows/claims.js';
import { readOurPages } from '../../src/flows/our-pages.js';
import { claimStatus } from '../../src/flows/views/claims.js';
import { sourceStatus } from '../../src/flows/views/status.js';
import { NO_IMPACT, startWorld, terms, TESTER, type World } from '../support/world.js';
import { ours, OURS, row, UPDATE } from './our-page.js';
import { checkByHand } from './support.js';

const HISTORIES = Number(process.env.HISTORIES ?? 25);
const GROUPS = ['adults', 'children', 'seniors'];
const EVENTS = {
  change: 3,
  changeTwo: 1,
  revert: 1,
  mend: 2,
  mendAll: 1,
  accept: 3,
  undo: 2,
  check: 1,
  mark: 2,
  vary: 1,
};

const price = fc.constantFrom(8, 10, 12, 14);
const event = fc.oneof(...Object.entries(EVENTS).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight })));
const history = fc.record({
  start: fc.tuple(price, price, price),
  form: fc.constantFrom('one sentence', 'sentences', 'values'),
  steps: fc.array(fc.tuple(event, fc.nat(2), price, price), { minLength: 16, maxLength: 16 }),
});

const pageOf = (prices: number[]) => terms(...GROUPS.map((group, n) => `Tickets for ${group}: €${prices[n]}`));
const isOpen = async (world: World) => (await world.context.store.sources.byId('acme'))!.progress.open > 0;

async function showsOpenChange(world: World) {
  const { open, observed } = (await sourceStatus(world.context, 'acme')).own.review;
  return open !== null && open.version === observed?.version;
}

async function publish(world: World, form: string, prices: number[]) {
  const claim = { id: 'fibre', sources: ['acme'] };
  if (form === 'values') {
    const values = Object.fromEntries(GROUPS.map((group, n) => [group, `€${prices[n]}`]));
    return setClaim(world.context, { ...claim, values }, TESTER);
  }
  const clauses = GROUPS.map((group, n) => `The ${group} pay €${prices[n]}`);
  const page = world.site.serve(OURS, ours(`${clauses.join(form === 'sentences' ? '. ' : ' and ')}.`));
  await setClaim(world.context, { ...claim, page }, TESTER);
  await readOurPages(world.context, [page]);
}

test.each(fc.sample(history, { seed: Number(process.env.SEED ?? 1), numRuns: HISTORIES, unbiased: true }))(
  'once no change is open, each wrong price of ours has an entry that names the right one or none (%#)',
  async ({ start, form, steps }) => {
    const world = await startWorld({ mode: null });
    let [theirs, stated]: number[][] = [start, start];
    let accepted: number[][] = [start];
    await world.watch('acme', pageOf(theirs));
    await publish(world, form, stated);

    const done = [`${form}: ${theirs}`];
    for (const [event, which, euros, more] of steps) {
      if (event.startsWith('change') || event === 'revert') {
        theirs = event === 'revert' ? accepted[0] : theirs.with(which, euros);
        if (event === 'changeTwo') theirs = theirs.with((which + 1) % GROUPS.length, more);
        await world.change('acme', pageOf(theirs));
        done.push(`they ${theirs}`);
      } else if (event.startsWith('mend')) {
        stated = event === 'mend' ? stated.with(which, theirs[which]) : theirs;
        await publish(world, form, stated);
        done.push(`we ${stated}`);
      } else if (event === 'undo' && accepted.length > 1) {
        await world.decide('acme', { kind: 'undo' });
        accepted = accepted.slice(1);
        done.push('undo');
      } else if (event === 'accept' && (await showsOpenChange(world))) {
        const hasImpact = stated.join() !== theirs.join();
        await world.decide('acme', hasImpact ? UPDATE : NO_IMPACT);
        accepted = [theirs, ...accepted];
        done.push(hasImpact ? 'accept' : 'no impact');
      } else if (event === 'vary' && !(await isOpen(world)) && euros !== theirs[which]) {
        const [former, other] = [theirs, theirs.with(which, euros)];
        for (theirs of [other, former, other]) await world.change('acme', pageOf(theirs));
        if (await isOpen(world)) {
          await world.decide('acme', { ...UPDATE, variant: true });
          accepted = [other, ...accepted];
        }
        if (more > 10) await world.change('acme', pageOf((theirs = former)));
        done.push(`vary ${other}, they ${theirs}`);
      } else if (event === 'check') {
        await checkByHand(world, 'acme', { result: 'updated' });
        done.push('check');
      } else if (event === 'mark' && form !== 'one sentence') {
        const claim = await claimStatus(world.context, 'fibre');
        const right = GROUPS.filter((_, n) => stated[n] === theirs[n]);
        const entries = claim.outdated.filter(({ value, quote }) =>
          right.some((group) => `${value} ${quote}`.includes(group)),
        );
        await checkByHand(world, 'acme', {
          result: 'updated',
          stillRight: { entries: entries.map((entry) => entryId(claim, entry)) },
        });
        done.push(`mark ${entries.map(({ value, quote }) => value ?? quote).join()}`);
      }
      const { outdated } = await row(world);
      expect(
        outdated.filter(({ was, now }) => was === now),
        done.join('; '),
      ).toEqual([]);
      if ((await isOpen(world)) || (await sourceStatus(world.context, 'acme')).own.review.variants?.length) continue;

      for (const [n, group] of GROUPS.entries()) {
        if (stated[n] === theirs[n]) continue;
        const entry = outdated.find(
          ({ was, where, quote }) => was === `€${stated[n]}` && `${where} ${quote}`.includes(group),
        );
        expect(entry, `${group} after ${done.join('; ')}`).toBeDefined();
        // One sentence may mean the figure twice.
        if (form !== 'one sentence')
          expect([null, `€${theirs[n]}`], `${group} after ${done.join('; ')}`).toContain(entry!.now);
      }
    }
  },
);
