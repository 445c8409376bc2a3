// What an undo makes outdated, and what it leaves so.
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { NO_IMPACT, startWorld, terms } from '../support/world.js';
import { cardText, offer, ours, OURS, PERIOD, PRICE, prices, quotes, row, UPDATE, withOurPage } from './our-page.js';
import { checkByHand, claim, costs, saying } from './support.js';

test('an entry outlasts the undo that makes its change one that was taken back, though our page has the old figure too', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 30));
  await world.decide('acme', UPDATE);
  const tip = 'Our tip: fibre for only 34.90 EUR a month.';
  world.site.serve(OURS, ours(tip, 'A cable is 29.90 EUR.'));
  await checkByHand(world, 'acme', { result: 'updated', stillRight: { figures: ['29.90 EUR'] } });
  await world.change('acme', offer('€29.90', 30));
  expect(await quotes(world)).toEqual([tip]);
  await world.decide('acme', { kind: 'undo' });
  await checkByHand(world, 'acme', { result: 'updated' });
  expect(await quotes(world)).toEqual([tip]);
});

test('an undo does not bring up the figures of changes that were taken back long before', async () => {
  const world = await startWorld();
  await withOurPage(world);
  const page = (router: string, days: number) =>
    terms(`The router is ${router}.`, `You may cancel within ${days} days.`);
  await world.change('acme', page('€99', 30));
  await world.decide('acme', NO_IMPACT);

  for (const router of ['€6', '€99']) await world.change('acme', page(router, 30));
  await world.pass(DAY);
  world.site.serve(OURS, ours(PERIOD, 'A cable is €6.'));
  await world.pass(2 * DAY);
  await world.change('acme', page('€99', 21));
  await world.decide('acme', NO_IMPACT);
  await world.pass(DAY);
  await world.decide('acme', { kind: 'undo' });
  await world.pass(DAY);
  expect(await quotes(world)).toEqual([PERIOD]);
});

test('an update that an undo asks for stays on a card, though the page went back through a text that has none', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 14));
  const card = await world.newest();
  await world.decide('acme', UPDATE);
  world.site.serve(OURS, ours('Our tip: fibre for only 34.90 EUR a month.'));
  await checkByHand(world, 'acme', { result: 'updated' });
  for (const days of [14, 30]) await world.change('acme', offer('€29.90', days));
  await world.decide('acme', { kind: 'undo' });
  world.site.serve(OURS, ours(PRICE));
  await world.check();

  expect(await row(world)).toMatchObject({ reason: 'update_needed', outdated: [] });
  expect(cardText(world, card)).toMatch(/Update our data by[^]*Reverted: the page went back/);
  expect(saying(world.slack.messages(), 'Our data must be compared again.')).toHaveLength(1);
});

test('after an undo, a card leads to the open one through a text that has none', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 30));
  const card = await world.newest();
  await world.decide('acme', UPDATE);
  for (const days of [14, 7]) await world.change('acme', offer('€34.90', days));
  await world.decide('acme', { kind: 'undo' });
  expect(cardText(world, card)).toContain('Go to the card that took its place');
});

test('what we took over before an undo is not taken for a figure that we had all along', async () => {
  const world = await startWorld();
  await world.watch('acme', prices(14, 8, 12));
  await claim(world, 'fibre', ['acme'], { children: '€8' });
  await world.change('acme', prices(10, 8, 12));
  await world.decide('acme', UPDATE);
  await world.change('acme', prices(10, 12, 12));
  await claim(world, 'fibre', ['acme'], { children: '€12' });
  await world.decide('acme', { kind: 'undo' });
  await world.change('acme', prices(14, 8, 12));
  expect(await quotes(world)).toEqual(['€12']);
});

test('an undo does not end the entry of a figure that the page has for another thing', async () => {
  const world = await startWorld();
  await world.watch('acme', prices(11, 12, 10));
  await claim(world, 'fibre', ['acme'], { children: '€12' });
  await world.change('acme', prices(8, 12, 10));
  await world.decide('acme', UPDATE);
  await world.change('acme', prices(8, 10, 10));
  await claim(world, 'fibre', ['acme'], { children: '€10' });
  await world.change('acme', prices(9, 12, 10));
  await world.decide('acme', { kind: 'undo' });
  expect(await quotes(world)).toEqual(['€10']);
});

test('an undo does not end the entry of a figure that has since come to another thing', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', prices(10, 12, 12));
  await claim(world, 'fibre', ['acme'], { seniors: '€12' });
  await world.change('acme', prices(14, 12, 12));
  await world.decide('acme', UPDATE);
  await world.change('acme', prices(14, 12, 8));
  await claim(world, 'fibre', ['acme'], { seniors: '€8' });
  await world.change('acme', prices(14, 12, 14));
  await world.change('acme', prices(14, 8, 14));
  await world.decide('acme', { kind: 'undo' });
  await world.decide('acme', UPDATE);
  expect(await quotes(world)).toEqual(['€8']);
});

test('a value that had the figure before the change came is spared when an undo makes that one taken back', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', costs('€42'));
  await world.watch('annual', costs('€45'));
  await claim(world, 'fibre', ['acme', 'annual'], { welcome: '€42', annual: '€45' });
  await world.change('acme', costs('€45'));
  await world.decide('acme', UPDATE);
  await claim(world, 'fibre', ['acme', 'annual'], { welcome: '€45', annual: '€45' });
  await checkByHand(world, 'acme', { result: 'updated' });
  await world.change('acme', costs('€42'));
  await world.decide('acme', { kind: 'undo' });
  const [{ assessments }] = await world.context.store.claims.restingOn(['acme']);
  expect(assessments.acme.outdated.map(({ value }) => value)).toEqual(['welcome']);
});

test.each([false, true])(
  'a figure that came back and has gone again is outdated after its return is undone (checked: %s)',
  async (isChecked) => {
    const world = await startWorld({ mode: null });
    await world.watch('acme', costs('€10'));
    await claim(world, 'fibre', ['acme'], { price: '€10' });
    await world.change('acme', costs('€12'));
    await world.decide('acme', UPDATE);
    await world.change('acme', costs('€10'));
    await world.decide('acme', NO_IMPACT);
    if (isChecked) await checkByHand(world, 'acme');
    await world.change('acme', costs('€8'));
    await world.decide('acme', { kind: 'undo' });
    await world.decide('acme', UPDATE);
    await checkByHand(world, 'acme', { result: 'updated' });
    expect((await row(world)).outdated).toMatchObject([{ was: '€10', now: '€8' }]);
  },
);
