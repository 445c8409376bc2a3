// Figures are matched by value, so two things that cost the same are where an entry is most easily lost.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setClaim } from '../../src/flows/claims.js';
import { readOurPages } from '../../src/flows/our-pages.js';
import { startWorld, terms, TESTER } from '../support/world.js';
import { ours, OURS, quotes, UPDATE } from './our-page.js';

const HISTORIES = Number(process.env.HISTORIES ?? 15);
const price = fc.constantFrom(8, 10, 12);
const step = fc.tuple(fc.constantFrom('change', 'change', 'mend', 'accept'), fc.nat(1), price);
const history = fc.record({
  start: fc.tuple(price, price),
  joint: fc.constantFrom(' and', '. Then'),
  steps: fc.array(step, { minLength: 14, maxLength: 14 }),
});

test.each(fc.sample(history, { seed: 1, numRuns: HISTORIES, unbiased: true }))(
  'a price of ours that is wrong has an entry once no change is open (%#)',
  async ({ start, joint, steps }) => {
    const world = await startWorld();
    const [theirs, stated] = [[...start], [...start]];
    const page = () => terms(`Adults: €${theirs[0]}`, `Children: €${theirs[1]}`);
    const publish = () => world.site.serve(OURS, ours(`Adults pay €${stated[0]}${joint} children pay €${stated[1]}.`));
    const isOpen = async () => (await world.context.store.sources.byId('acme'))!.progress.open > 0;
    await world.watch('acme', page());
    await setClaim(world.context, { id: 'fibre', sources: ['acme'], page: publish() }, TESTER);
    expect(await quotes(world)).toEqual([]);

    const done = [`they ${theirs}`];
    for (const [event, which, euros] of steps) {
      if (event === 'change') {
        theirs[which] = euros;
        await world.change('acme', page());
      } else if (event === 'mend') {
        stated[which] = theirs[which];
        await readOurPages(world.context, [publish()]);
      } else if (await isOpen()) await world.decide('acme', UPDATE);
      done.push(`${event}: they ${theirs}, we ${stated}`);
      if (stated.join() !== theirs.join() && !(await isOpen()))
        expect(await quotes(world), done.join('; ')).not.toEqual([]);
    }
  },
);
