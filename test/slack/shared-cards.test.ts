// A shared card whose pages have moved on.
import { expect, test } from 'vitest';
import { editSource } from '../../src/flows/sources.js';
import { textOf } from '../../src/sandbox/slack/index.js';
import { claim } from '../standing/support.js';
import { NO_IMPACT, startWorld, terms, TESTER, type World } from '../support/world.js';

const visit = (price: string) => terms(`A visit is ${price}.`);

async function changeBoth(world: World, price: string) {
  for (const id of ['acme', 'bolt']) world.site.serve(`/${id}`, visit(price));
  await world.check();
}

/** We take €59 over from a change, which the partner then changes again. */
async function takenOver(world: World, ...prices: string[]) {
  const card = await world.shareChange(visit('free of charge'), visit('€59'));
  await claim(world, 'offer', ['acme'], { visit: '€59' });
  for (const price of prices) await changeBoth(world, price);
  return world.slack.latest(card);
}

test('“Data updated” is under “One by one” for a version that was superseded and then taken back', async () => {
  const world = await startWorld();
  const card = await takenOver(world, '€8', 'free of charge');
  expect(textOf(card)).toContain('That is acme. “Data updated” is under “One by one”.');
  expect(textOf(card)).toContain('Another text has been read since, so take the figures from the source itself: acme');
  await world.ada.click(card, 'One by one');
  await world.ada.click(await world.ada.dialog('still to be updated'), 'Open', { near: 'acme' });
  await world.ada.click(await world.ada.dialog('We still say'), 'Data updated');
  await world.ada.dialog(/What did you/);
});

test('a shared card says where a figure came from that only a superseded version had', async () => {
  const world = await startWorld();
  await takenOver(world, '€8');
  expect(textOf(await world.slack.message(/The same change on 2 pages[^]*€8/))).toContain(
    'acme · Since the previous changed text: €59 → €8.',
  );
});

test('a shared card says of a page that it has another accepted text, from which it may have come', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, visit('€20'));
  for (const price of ['€10', '€20', '€10']) await world.change('acme', visit(price));
  await world.decide('acme', { ...NO_IMPACT, variant: true });
  await world.change('bolt', visit('€10'));
  await world.decide('bolt', NO_IMPACT);
  await changeBoth(world, '€15');
  expect(textOf(await world.slack.message('The same change on 2 pages'))).toContain(
    'acme · Against another accepted text: €20 → €15.',
  );
});

test('a shared card says that a line which it shows as removed is no longer watched', async () => {
  const world = await startWorld();
  const card = await world.shareChange(terms('Towels are free.', 'Pets are welcome.'), terms('Pets are welcome.'));
  await editSource(world.context, 'acme', { rule: { dropLines: ['^Towels'] } }, TESTER);
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('acme · The rule was edited after this was seen');
});
