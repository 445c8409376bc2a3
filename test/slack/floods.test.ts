import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { buttonsOf, channels, mentionsOf, people, textOf } from '../../src/sandbox/slack/index.js';
import { startWorld, terms, type World } from '../support/world.js';

const offer = (n: number, { days = 30, price = 10 } = {}) =>
  terms(`Offer ${n} costs €${price + n}.`, `Every offer can be cancelled within ${days} days.`);

async function watching(count: number, spec: (n: number) => object = () => ({})) {
  const world = await startWorld();
  for (let n = 1; n <= count; n++) await world.add(`offer-${n}`, offer(n), { name: `Offer ${n}`, ...spec(n) });
  await world.check();
  for (const card of world.slack.messages()) {
    await world.ada.click(card, 'Accept');
    await world.ada.submit();
  }
  await world.bot.deliver();
  const before = world.slack.messages().length;
  return { world, ...world, since: () => world.slack.messages().slice(before) };
}

const serveAll = ({ site }: World, count: number, changes) => {
  for (let n = 1; n <= count; n++) site.serve(`/offer-${n}`, offer(n, changes));
};

test('one edit on 30 pages takes one message and one decision, and a page on which more changed has its own', async () => {
  const { world, ada, since } = await watching(31);
  serveAll(world, 30, { days: 14 });
  world.site.serve('/offer-31', offer(31, { days: 14, price: 20 }));
  await world.check();

  const [shared, own, ...others] = since();
  expect(textOf(shared)).toMatch(/The same change on 30 pages[^]*30 days → 14 days/);
  expect(textOf(own)).toMatch(/Offer 31 changed[^]*€41 → €51/);
  expect(others).toEqual([]);
  await ada.click(shared, 'Accept all 30');
  await ada.submit({ impact: 'No impact', Note: 'We do not publish it.' });
  expect((await world.cli('status', '--json')).rows.filter(({ candidate }) => candidate)).toMatchObject([
    { source: 'offer-31' },
  ]);
});

test('a later match joins the open message and tells its owner, and a pin gone stale is named', async () => {
  const { world, ada, slack, since } = await watching(3, (n) => (n === 3 ? { owner: people.ben.id } : {}));
  serveAll(world, 3, { days: 14 });
  await world.check('offer-1', 'offer-2');
  await world.check('offer-3');
  const [shared] = since();
  expect([since().length, buttonsOf(shared)]).toEqual([1, ['Accept all 3', 'One by one']]);
  expect(slack.thread(shared).flatMap(mentionsOf)).toEqual([people.ben.id]);

  await world.change('offer-2', offer(2, { days: 7 }));
  await ada.click(shared, 'Accept all');
  const { view } = await ada.submit({ impact: 'No impact', Note: 'Fine.' });
  expect(textOf(view!)).toMatch(/recorded for 2\.[^]*Offer 2: The page changed after/);
  expect((await world.status('offer-2')).candidate).not.toBeNull();
});

test('the members of a shared message can be decided one by one', async () => {
  const { world, ada, since } = await watching(2);
  serveAll(world, 2, { days: 14 });
  await world.check();
  await ada.click(since()[0], 'One by one');
  await ada.click(await ada.dialog('Offer 2'), 'Review', { near: 'Offer 2' });
  await ada.click(await ada.dialog('30 days → 14 days'), 'Reject');
  const { view } = await ada.submit({ reason: 'dispute', Note: 'Asked.' });
  expect(textOf(view!)).toMatch(/Offer 1\nAwaits a decision[^]*Offer 2\n.* disputed it/);
});

test('rule-only candidates share a message', async () => {
  const { world, ada, since } = await watching(3);
  for (const n of [1, 2, 3])
    await world.cli('source', 'edit', `offer-${n}`, '--drop-line', '^Offer', '--min-length', '50');
  await world.tick();
  expect(since().map((card) => card.text)).toEqual(['3 sources: only the rule changed']);
  expect(textOf(since()[0])).toContain('Leaves the watch: “Offer 2 costs €12.”');
  await ada.click(since()[0], 'Accept all 3');
  await ada.submit();
  expect((await world.context.store.sources.tally(0)).open).toBe(0);
});

test('more than ten sources that look gone share a message', async () => {
  const { world, since } = await watching(11);
  for (let n = 1; n <= 11; n++) world.site.remove(`/offer-${n}`);
  await world.check();
  expect(since().map((card) => card.text)).toEqual(['11 sources look gone']);
});

test('a source’s cards go to its own channel, and follow it there if the old one refused them', async () => {
  const world = await startWorld();
  await world.add('acme', offer(1), { channel: channels.withoutBot.id });
  await world.check();
  expect(textOf(await world.ada.ask('/monitor status'))).toMatch(/Undelivered.*invite/);
  await world.cli('source', 'edit', 'acme', '--channel', channels.second.id);
  const card = await world.slack.message('first version', channels.second);
  await world.pass(120_000);
  expect([world.slack.files(card).length, world.slack.messages().length]).toEqual([1, 0]);
});

test('a match that joins an old message is shown in the channel too', async () => {
  const { world, slack, since } = await watching(2);
  serveAll(world, 2, { days: 14 });
  await world.check('offer-1');
  world.clock.advance(2 * DAY);
  await world.check('offer-2');
  expect(slack.thread(since()[0]).filter(({ text }) => text.includes('Offer 2 had the change that'))).toHaveLength(1);
  expect(slack.calls.filter(({ args }) => args.reply_broadcast)).toHaveLength(1);
});

test('a held message that several sources share moves only with the last of them', async () => {
  const world = await startWorld();
  for (const id of ['a', 'b']) await world.add(id, offer(1), { channel: channels.withoutBot.id });
  await world.check();
  await world.cli('source', 'edit', 'a', '--channel', channels.second.id);
  await world.bot.deliver();
  expect(world.slack.messages(channels.second)).toEqual([]);
  await world.cli('source', 'edit', 'b', '--channel', channels.second.id);
  await world.slack.message('2 first versions', channels.second);
});
