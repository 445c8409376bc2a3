// What has been before is not told as new, and what has not been is not told as past.
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { compare } from '../../src/diff/compare.js';
import { proposeIgnore } from '../../src/diff/ignore.js';
import { setClaim } from '../../src/flows/claims.js';
import { editSource } from '../../src/flows/sources.js';
import { people, textOf } from '../../src/sandbox/slack/index.js';
import { cardText, offer, UPDATE, withOurPage } from '../standing/our-page.js';
import { checkByHand, returns, saying, summariesOf } from '../standing/support.js';
import { NO_IMPACT, startWorld, terms, TESTER } from '../support/world.js';

test('a text that comes back says when it was first read, and that it was accepted', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', NO_IMPACT);
  world.clock.advance(3 * DAY);
  await world.change('acme', returns(30));
  const card = await world.slack.message('14 days → 30 days');
  const past = /This text was first read on Mar 2.*, and has been accepted before\./;
  expect(textOf(card)).toMatch(past);
  await world.ada.click(card, 'Reject');
  expect(textOf(await world.ada.dialog('Why?'))).toMatch(past);
});

test('a card that an undo voids does not say that the undo closed it', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', NO_IMPACT);
  await world.change('acme', returns(7));
  const card = await world.slack.message('14 days → 7 days');
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'undo' });
  expect(textOf(world.slack.latest(card))).toContain('it compares with a text whose acceptance was undone');
});

test('a card that is redrawn does not pass over the accepted text that was read in between', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const days of [14, 30, 10, 30, 7, 30, 5]) await world.change('acme', returns(days));
  expect(textOf(await world.slack.message('30 days → 5 days'))).toContain(
    'Since the previous changed text: 7 days → 5 days',
  );
});

test('a card at rest tells of its entries again when their claim gets a new last day', async () => {
  const world = await startWorld();
  await withOurPage(world);
  const runUntil = (until: string) => setClaim(world.context, { id: 'fibre', sources: ['acme'], until }, TESTER);
  await world.change('acme', offer('€34.90', 30));
  const card = await world.slack.message('€29.90 → €34.90');
  await world.decide('acme', UPDATE);
  await runUntil('2026-03-01');
  await checkByHand(world, 'acme', { result: 'updated' });
  await world.tick();
  expect(cardText(world, card)).not.toContain('We still say');
  await runUntil('2026-04-01');
  await world.tick();
  expect(cardText(world, card)).toContain('We still say');
});

test('a mask hides the counter of another line rather than the price of its own', () => {
  const [before, after] = [5, 4].map((left) => `Only ${left} left at €49\nOnly 2 left at €20`);
  const proposal = proposeIgnore(compare(before, after).edits[0], [1], { before, after });
  expect(proposal).toMatchObject({ risks: [], rest: '€49', alsoHides: ['Only 2 left at'] });
});

test('a request to decide does not come back with a change that had gone', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'escalate', to: people.ben.id, note: 'Yours.' });
  for (const days of [30, 14]) {
    world.clock.advance(DAY);
    await world.change('acme', returns(days));
  }
  const [request] = saying(world.slack.directMessages(people.ben), 'you to decide');
  expect(request).toMatch(/asked you to decide[^]*That request ended when the change went/);
  expect(textOf(await world.slack.message('30 days → 14 days'))).toMatch(/escalated it[^]*That request ended/);
  await world.change('acme', returns(7));
  expect(textOf(await world.slack.message('30 days → 7 days'))).toContain('On another version, Tess Tester escalated');
});

test('the summary counts a page as changed that went back to a superseded version', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const days of [14, 7]) await world.change('acme', returns(days));
  await world.tick();
  await world.pass(DAY);
  await world.change('acme', returns(14));
  await world.pass(DAY);
  expect(summariesOf(world).at(-1)).toContain('0 unchanged, 1 changed');
});

test('an open card goes on naming the change that an edit replaced, however old that is', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await editSource(world.context, 'acme', { rule: { dropLines: ['^You may return'] } }, TESTER);
  await world.check();
  const card = await world.slack.message('Undecided when the source was edited');
  for (const days of [0, 91, 1]) await world.pass(days * DAY);
  await world.ada.click(world.slack.latest(card), 'Accept');
  expect(textOf(await world.ada.dialog('What does it mean'))).toContain('30 days → 14 days');
});

test('a redrawn card names the decision on another version that its Undo would take back', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('The fee is €10.'));
  for (const fee of [11, 12, 13, 14, 15]) await world.change('acme', terms(`The fee is €${fee}.`));
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Junk.' });
  const card = await world.slack.message('€10 → €14');
  expect(textOf(card)).toMatch(/On another version, Tess Tester rejected.*\n“Junk.”/);
  expect(JSON.stringify(card.blocks)).toMatch(/It takes back: Tess Tester rejected[^"]*, on another version/);
});

const WRONG = { kind: 'reject', reason: 'wrong-page', note: 'Not it.' } as const;

test('the undo of a rejection ends its notice at once, and a real outage gets one with its own date', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.pass(2 * DAY);
  await world.decide('acme', WRONG);
  await world.check();
  const rejected = await world.slack.message('acme looks gone');
  world.clock.advance(DAY);
  await world.change('acme', { status: 404 });
  await world.decide('acme', { kind: 'undo' });
  await world.check();
  await world.bot.deliver();
  expect(textOf(world.slack.latest(rejected))).toMatch(/The rejection was undone on .*Mar 5/);
  const live = world.slack
    .messages()
    .map((one) => textOf(one))
    .filter((text) => text.startsWith('acme looks gone'));
  expect(live).toEqual([expect.stringContaining('404')]);
  for (const text of [...live, textOf(world.slack.latest(rejected))]) expect(text).not.toContain('outage that began');
});

test('a notice of a real outage loses the start that an undone rejection gave it', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  world.clock.advance(DAY);
  await world.change('acme', { status: 404 });
  await editSource(world.context, 'acme', { paused: true, rule: { minLength: 5 } }, TESTER);
  await world.decide('acme', WRONG);
  await world.check();
  expect(textOf(await world.newest())).toContain('outage that began');
  await world.decide('acme', { kind: 'undo' });
  await world.bot.deliver();
  expect(
    world.slack
      .messages()
      .map((one) => textOf(one))
      .join(),
  ).not.toContain('outage that began');
});
