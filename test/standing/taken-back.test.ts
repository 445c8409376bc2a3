// Figures that we took over from a change, and figures that the partner brings back.
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { setClaim } from '../../src/flows/claims.js';
import { editSource } from '../../src/flows/sources.js';
import { textOf } from '../../src/sandbox/slack/index.js';
import { startWorld, terms, TESTER } from '../support/world.js';
import {
  cardText,
  offer,
  ours,
  OURS,
  PERIOD,
  PRICE,
  prices,
  quotes,
  row,
  tickets,
  UPDATE,
  withOurPage,
} from './our-page.js';
import { checkByHand, claim, costs, PRICED, saying } from './support.js';

test('an old figure that means something else does not hide that we took a change over', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 30));
  const tip = 'Our tip: fibre for only 34.90 EUR a month.';
  world.site.serve(OURS, ours(tip, 'A cable is 29.90 EUR.'));
  await checkByHand(world, 'acme', { result: 'updated', stillRight: { figures: ['29.90 EUR'] } });
  await world.change('acme', offer('€29.90', 30));
  expect(await quotes(world)).toEqual([tip]);
});

test.each([
  [14, 7],
  [7, 14],
])('one take-back brings one notice, though two versions had the figure (%i, %i)', async (...periods) => {
  const world = await startWorld();
  await withOurPage(world);
  for (const days of periods) await world.change('acme', offer('€34.90', days));
  await world.decide('acme', UPDATE);
  world.site.serve(OURS, ours('Our tip: fibre for only 34.90 EUR a month.'));
  await checkByHand(world, 'acme', { result: 'updated' });
  await world.change('acme', offer('€29.90', 30));
  await world.decide('acme', { kind: 'undo' });
  for (let day = 0; day < 2; day++) await world.pass(DAY);
  expect(saying(world.slack.messages(), 'took a change back')).toEqual([expect.stringContaining('We still say')]);
});

test('a value that was never mended is right again when its price comes back, though another item then leaves that price', async () => {
  const world = await startWorld();
  const list = (visit: number, router: number) =>
    terms(`<table><tr><td>Visit<td>€${visit}<tr><td>Router<td>€${router}</table>`);
  await world.watch('acme', list(79, 89));
  await claim(world, 'fibre', ['acme'], { visit: '€79', router: '€89' });
  await world.change('acme', list(89, 99));
  await world.decide('acme', UPDATE);
  await world.change('acme', list(79, 89));
  expect(await quotes(world)).toEqual([]);
});

test('a value that had a change’s new figure all along, beside the old one, took nothing over', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', costs('€42'));
  await world.watch('bolt', costs('€43'));
  await claim(world, 'fibre', ['acme', 'bolt'], { acme: '€42', bolt: '€43' });
  for (const price of ['€43', '€42']) await world.change('acme', costs(price));
  expect(await row(world)).toMatchObject({ standing: 'confirmed', outdated: [] });
});

test.each([[['€39.90']], [['€39.90', '€44.90']]])(
  'a change that is taken back by way of %j has one notice, which asks for the check that is owed',
  async (between) => {
    const world = await startWorld();
    await withOurPage(world);
    await world.change('acme', offer('€34.90', 30));
    world.site.serve(OURS, ours('Our tip: fibre for only 34.90 EUR a month.'));
    await checkByHand(world, 'acme', { result: 'updated' });
    for (const price of [...between, '€29.90']) await world.change('acme', offer(price, 30));
    world.site.serve(OURS, ours(PRICE));
    await world.check();
    expect(saying(world.slack.messages(), 'took a change back')).toEqual([
      expect.stringContaining('Our data must be compared again.'),
    ]);
  },
);

test('a change that went with our own edit is not said to be taken back', async () => {
  const world = await startWorld();
  await withOurPage(world);
  const { url } = await world.status('acme');
  const moveTo = async (url: string) => {
    await editSource(world.context, 'acme', { url }, TESTER);
    await world.check();
  };
  await moveTo(world.site.serve('/other', offer('€34.90', 30)));
  world.site.serve(OURS, ours('Our tip: fibre for only 34.90 EUR a month.'));
  await moveTo(url);
  expect(saying(world.slack.messages(), 'may have taken over')).toEqual([
    expect.stringContaining('Acme fibre: with an edit of the source, a change went that we may have taken over.'),
  ]);
});

test('a figure that we took over is outdated if the partner moved it on while the source was edited', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 30));
  world.site.serve(OURS, ours('Only €34.90.'));
  await editSource(world.context, 'acme', { rule: { dropLines: ['^Noise'] } }, TESTER);
  await world.change('acme', offer('€39.90', 30));
  expect(await quotes(world)).toEqual(['Only €34.90.']);
});

test('a take-back is told once, though another version came and went before it', async () => {
  const world = await startWorld();
  await withOurPage(world);
  for (const price of ['€34.90', '€36.90', '€34.90']) await world.change('acme', offer(price, 14));
  await world.decide('acme', { kind: 'reject', reason: 'disputed', note: 'No.' });
  world.site.serve(OURS, ours('Only €34.90.', 'There is a 14-day trial.'));
  await world.check();
  await world.change('acme', offer('€29.90', 30));
  expect(saying(world.slack.messages(), 'took a change back')).toEqual([
    expect.stringMatching(/Only €34.90[^]*14-day/),
  ]);
});

test('a take-back to a variant does not take back the figures of that variant', async () => {
  const world = await startWorld();
  const page = (days: number, fee = 79) => terms(`The trial lasts ${days} days.`, `The router costs €${fee}.`);
  await world.watch('acme', page(7));
  await claim(world, 'fibre', ['acme'], { trial: '7 days' });
  for (const days of [30, 7, 30, 7]) await world.change('acme', page(days));
  await world.decide('acme', { ...UPDATE, variant: true });
  for (const fee of [89, 79]) await world.change('acme', page(7, fee));
  expect((await row(world)).outdated).toMatchObject([{ was: '7 days', now: null }]);
  expect(saying(world.slack.messages(), 'took a change back')).toEqual([]);
});

test('a value that differed before a change is not blamed on its being taken back', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€20'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€20' });
  await world.change('acme', costs('€15'));
  await world.decide('acme', UPDATE);
  await checkByHand(world, 'acme');
  await world.change('acme', costs('€10'));
  expect(textOf(await world.newest())).toContain('Update our data for another text by');
  await world.change('acme', costs('€15'));
  await world.bot.deliver();
  expect(saying(world.slack.messages(), 'took a change back')).toEqual([]);
});

test.each([' and', '. Then'])('a figure that came back spares nothing where we state it twice (%s)', async (joint) => {
  const world = await startWorld();
  await world.watch('acme', tickets(10, 10));
  const page = world.site.serve(OURS, ours(`Adults pay €10${joint} children pay €10.`));
  await setClaim(world.context, { id: 'fibre', sources: ['acme'], page }, TESTER);
  await world.change('acme', tickets(12, 10));
  await world.decide('acme', UPDATE);
  await world.change('acme', tickets(10, 11));
  expect((await quotes(world)).join()).toContain('children pay €10');
});

test('a figure that went from two places has not come back by returning to one', async () => {
  const world = await startWorld();
  await world.watch('acme', tickets(12, 12));
  await claim(world, 'fibre', ['acme'], { adults: '€12' });
  await world.change('acme', tickets(8, 10));
  await world.decide('acme', UPDATE);
  await world.change('acme', tickets(8, 12));
  await world.decide('acme', UPDATE);
  expect(await quotes(world)).toEqual(['€12']);
  await world.change('acme', tickets(12, 12));
  expect(await quotes(world)).toEqual([]);
});

test('a figure that we took over in two places is outdated once one of them is taken back', async () => {
  const world = await startWorld();
  await world.watch('acme', tickets(12, 10));
  await claim(world, 'fibre', ['acme'], { children: '€10' });
  await world.change('acme', tickets(8, 8));
  await claim(world, 'fibre', ['acme'], { children: '€8' });
  await world.change('acme', tickets(8, 10));
  await world.decide('acme', UPDATE);
  expect(await quotes(world)).toEqual(['€8']);
});

test('a figure that we took over from a superseded text is not made right by turning up for another thing', async () => {
  const world = await startWorld();
  await world.watch('acme', tickets(8, 8));
  await claim(world, 'fibre', ['acme'], { children: '€8' });
  await world.change('acme', tickets(12, 10));
  await claim(world, 'fibre', ['acme'], { children: '€10' });
  await world.change('acme', tickets(10, 8));
  await world.decide('acme', UPDATE);
  expect(await quotes(world)).toEqual(['€10']);
});

test('a sentence that took a change over is outdated by its return, though another still has the old figure', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 30));
  world.site.serve(OURS, ours(PRICE, 'New customers pay €34.90.'));
  await world.check();
  await world.change('acme', offer('€29.90', 30));
  expect(await quotes(world)).toEqual(['New customers pay €34.90.']);
});

test('a figure that stood twice is not right again because the first to go has come back', async () => {
  const world = await startWorld();
  await world.watch('acme', tickets(14, 14));
  await claim(world, 'fibre', ['acme'], { children: '€14' });
  for (const page of [tickets(10, 14), tickets(10, 12), tickets(14, 12)]) {
    await world.change('acme', page);
    await world.decide('acme', UPDATE);
  }
  expect(await quotes(world)).toEqual(['€14']);
});

test('a figure that went from two places is not its own successor when one of them gets it back', async () => {
  const world = await startWorld();
  await world.watch('acme', prices(8, 14, 8));
  await claim(world, 'fibre', ['acme'], { seniors: '€8' });
  for (const page of [prices(10, 8, 10), prices(8, 8, 10)]) {
    await world.change('acme', page);
    await world.decide('acme', UPDATE);
  }
  expect(await quotes(world)).toEqual(['€8']);
});

test('an entry from a superseded text is not taken for one whose figure has come back', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', prices(12, 12, 14));
  await claim(world, 'fibre', ['acme'], { adults: '€12' });
  await world.change('acme', prices(12, 12, 10));
  await world.change('acme', prices(10, 14, 8));
  await claim(world, 'fibre', ['acme'], { adults: '€10' });
  await world.decide('acme', UPDATE);
  await world.change('acme', prices(10, 8, 8));
  await world.change('acme', prices(14, 14, 8));
  await world.decide('acme', UPDATE);
  expect([null, '€14']).toContain((await row(world)).outdated[0].now);
});

test('a figure has not come back by turning up in as many places, of which one is another', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', prices(12, 12, 14));
  await claim(world, 'fibre', ['acme'], { adults: '€12' });
  for (const page of [prices(14, 14, 14), prices(14, 12, 12)]) {
    await world.change('acme', page);
    await world.decide('acme', UPDATE);
  }
  expect(await quotes(world)).toEqual(['€12']);
});

test('a check buys no time while we state the figure of a superseded text', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 30));
  world.site.serve(OURS, ours(PRICE.replace('29.90', '34.90'), PERIOD));
  await checkByHand(world, 'acme', { result: 'updated' });
  await world.change('acme', offer('€29.90', 30));
  world.clock.advance(2 * DAY);
  for (const price of ['€34.90', '€29.90', '€31.90']) await world.change('acme', offer(price, 30));
  await world.pass(13 * DAY);
  const overdue = { standing: 'lapsed', reason: 'update_overdue', outdated: [{ was: '€34.90' }] };
  expect(await row(world)).toMatchObject(overdue);
  await checkByHand(world, 'acme', { result: 'updated' });
  expect(await row(world)).toMatchObject(overdue);
  world.site.serve(OURS, ours(PRICE, PERIOD));
  await checkByHand(world, 'acme', { result: 'updated' });
  expect(await row(world)).toMatchObject({ standing: 'under_review', reason: 'changed' });
});

test('a value that is another source’s price was not taken over from a change that came later', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', costs('€42'));
  await world.watch('bolt', costs('€43'));
  await claim(world, 'fibre', ['acme', 'bolt'], { bolt: '€43' });
  for (const price of ['€43', '€42']) await world.change('acme', costs(price));
  expect(await row(world)).toMatchObject({ standing: 'confirmed', outdated: [] });
});

test('the card that asks for an update names the sooner deadline of a claim that an earlier change left wrong', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 30));
  world.site.serve(OURS, ours('Our tip: fibre for only 34.90 EUR a month.'));
  await world.change('acme', offer('€29.90', 30));
  await world.pass(DAY);
  await world.change('acme', offer('€29.90', 14));
  await world.decide('acme', UPDATE);
  const card = await world.newest();
  expect(cardText(world, card)).toContain(
    'Update our data by Mar 17, 2026, 9:00 AM\nUpdate what was already wrong in Best fibre deals by Mar 16, 2026, 9:00 AM',
  );
  await world.pass(13 * DAY);
  expect(cardText(world, card)).toMatch(/already wrong in Best fibre deals now: overdue/);
});

test('so does a shared card', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.watch('bolt', offer('€29.90', 30));
  await world.change('acme', offer('€34.90', 30));
  world.site.serve(OURS, ours('Our tip: fibre for only 34.90 EUR a month.'));
  await world.change('acme', offer('€29.90', 30));
  await world.pass(DAY);
  for (const id of ['acme', 'bolt']) world.site.serve(`/${id}`, offer('€29.90', 14));
  await world.check();
  await world.decide('acme', UPDATE);
  expect(textOf(await world.newest())).toContain(
    'Update what was already wrong in Best fibre deals by Mar 16, 2026, 9:00 AM',
  );
});

const periods = (installed: number, refunded: number) =>
  terms(`It is installed within ${installed} days.`, `Refunds are paid in ${refunded} days.`);
const STILL_RIGHT = { result: 'updated', stillRight: { figures: ['21 days'] } };

test('a mark that was set for a change which was taken back does not cover a change of the figure that we meant', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', periods(28, 21));
  await claim(world, 'fibre', ['acme']);
  await world.change('acme', periods(21, 21));
  await claim(world, 'fibre', ['acme'], { refund: '21 days' });
  await world.change('acme', periods(28, 21));
  await checkByHand(world, 'acme', STILL_RIGHT);
  expect(await quotes(world)).toEqual([]);
  await world.change('acme', periods(28, 35));
  expect(await quotes(world)).toEqual(['21 days']);
});

test('a mark holds through the versions of an open change until the figure goes from another place', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', periods(21, 21));
  await claim(world, 'fibre', ['acme'], { refund: '21 days' });
  await world.change('acme', periods(40, 21));
  await checkByHand(world, 'acme', STILL_RIGHT);
  await world.change('acme', periods(42, 21));
  expect(await quotes(world)).toEqual([]);
  await world.change('acme', periods(42, 45));
  expect(await quotes(world)).toEqual(['21 days']);
  await checkByHand(world, 'acme', STILL_RIGHT);
  expect(await quotes(world)).toEqual([]);
});

test('a mark does not cover a further place, from however many the figure had gone', async () => {
  const world = await startWorld({ mode: null });
  const page = (installed: number, refunded: number) =>
    terms(
      ...Array.from({ length: 120 }, (_, zone) => `Zone ${zone} waits ${installed} days.`),
      `Refunds are paid in ${refunded} days.`,
    );
  await world.watch('acme', page(21, 21));
  await claim(world, 'fibre', ['acme'], { refund: '21 days' });
  await world.change('acme', page(40, 21));
  await checkByHand(world, 'acme', STILL_RIGHT);
  await world.change('acme', page(42, 21));
  expect(await quotes(world)).toEqual([]);
  await world.change('acme', page(42, 45));
  expect(await quotes(world)).toEqual(['21 days']);
});

test('a figure that is marked as still right while the page alternates is outdated by a change for good', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', periods(28, 21));
  await claim(world, 'fibre', ['acme'], { refund: '21 days' });
  for (const days of [14, 21, 14, 21]) await world.change('acme', periods(28, days));
  await checkByHand(world, 'acme', STILL_RIGHT);
  expect(await quotes(world)).toEqual([]);
  await world.change('acme', periods(28, 7));
  expect(await quotes(world)).toEqual(['21 days']);
});
