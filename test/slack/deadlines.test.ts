// A deadline, an approval or a check is told as that of what it belongs to.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { decide } from '../../src/flows/decide.js';
import { editSource } from '../../src/flows/sources.js';
import { textOf } from '../../src/sandbox/slack/index.js';
import { unpacked } from '../evidence/unpack.js';
import { UPDATE } from '../standing/our-page.js';
import { checkByHand, claim, returns, summariesOf, tickAt } from '../standing/support.js';
import { scratchFolder } from '../support/databases.js';
import { NO_IMPACT, startWorld, terms, TESTER } from '../support/world.js';

test('a shared card says which pages are open, and that a deadline is only the first', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  await world.change('acme', terms('You may return goods within 30 days.', 'More.'));
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  world.clock.advance(DAY);
  world.site.serve('/acme', terms('You may return goods within 14 days.', 'More.'));
  world.site.serve('/bolt', returns(14));
  await world.check();
  const card = await world.slack.message('The same change on 2 pages');
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  expect(textOf(world.slack.latest(card))).toContain('Still open:\nbolt');
  await world.decide('bolt', { kind: 'accept', impact: 'update' });
  expect(textOf(world.slack.latest(card))).toContain('Update our data for the first of them by Mar 16');
});

test('a dispute stays on its card, however many checks follow', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const card = await world.newest();
  await world.decide('acme', { kind: 'reject', reason: 'disputed', note: 'No.' });
  await world.decide('acme', { kind: 'escalate', to: world.ben.id, note: 'Look.' });
  for (const result of ['differs', 'matches'] as const) await checkByHand(world, 'acme', { result });
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('disputed it');
});

test('an approval that is void says so, also once there is another', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await editSource(world.context, 'acme', { approvals: 2 }, TESTER);
  await world.change('acme', returns(14));
  const card = await world.newest();
  await world.decide('acme', NO_IMPACT);
  for (const days of [30, 14]) await world.change('acme', returns(days));
  const actor = { ...TESTER, name: 'Otto Other', user: 'otto' };
  await decide(world.context, 'acme', (await world.status('acme')).pin, { intent: NO_IMPACT, actor });
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toMatch(/Tess Tester approved[^]*That approval is void[^]*Otto Other/);
  const pack = join(scratchFolder(), 'pack.zip');
  await world.cli('evidence', 'acme', '--out', pack);
  expect((await unpacked(readFileSync(pack))).read('timeline.html').match(/no longer counts/g)).toHaveLength(1);
});

test('a claim of which one source is unchecked is not said to be never checked', async () => {
  const world = await startWorld({ mode: null });
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  await claim(world, 'combo', ['acme', 'bolt']);
  await checkByHand(world, 'acme');
  expect((await world.cli('claim', 'list')).out).toContain('Not yet checked against all its sources.');
});

test('accepting an edit of our rule does not count as a change without impact', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('Hello all.', 'Noise'));
  await editSource(world.context, 'acme', { rule: { dropLines: ['Noise'] } }, TESTER);
  await world.check('acme');
  for (const words of ['Hello you.', 'Hello there.']) {
    await world.decide('acme', NO_IMPACT);
    await world.change('acme', terms(words));
  }
  expect(textOf(await world.newest())).not.toContain('consider narrowing');
});

test('a shared warning and the summary name the deadline that follows the first', async () => {
  const world = await startWorld();
  for (const id of ['a', 'b', 'c', 'd', 'e']) {
    await world.watch(id, returns(30));
    await world.change(id, returns(14));
    await world.decide(id, UPDATE);
    await world.change(id, returns(7));
  }
  await tickAt(world, '2026-03-13T12:00Z');
  await world.pass(DAY);
  const both = /unless its change is settled.*[Ii]t also lapses on.*unless our data is updated/;
  expect(textOf(await world.slack.message('5 sources are about to lapse'))).toMatch(both);
  expect(summariesOf(world).join()).toMatch(both);
});

test('a claim on a source with no accepted text is not said to await a change', async () => {
  const world = await startWorld();
  await world.add('acme', { status: 503 });
  await world.check();
  await claim(world, 'offer', ['acme']);
  await checkByHand(world, 'acme');
  await world.change('acme', returns(30));
  expect(textOf(await world.ada.ask('/monitor claims'))).toContain('a source’s first version awaits a decision');
});

test('the status of a source names the deadline that only its claim has', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme'], { period: '30 days' });
  await world.change('acme', returns(14));
  await world.decide('acme', UPDATE);
  await checkByHand(world, 'acme', { result: 'updated' });
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain(
    'Confirmed (the source, but not all of its claims)',
  );
  await world.pass(13 * DAY);
  await world.change('acme', terms('You may return goods within 14 days.', 'More.'));
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain('Update our data by Mar 16');
});

test.each(['acme', 'bolt'])(
  'a deadline that a change of %s set for a claim is not told as a later change’s',
  async (first) => {
    const world = await startWorld();
    const offer = (days: number, price: number) => terms(`You may return goods within ${days} days.`, `Fee: €${price}`);
    await world.watch('acme', offer(30, 5));
    await world.watch('bolt', offer(30, 20));
    await claim(world, 'offer', ['acme', 'bolt'], { period: '30 days', fee: '€20' });
    await world.change(first, offer(14, first === 'acme' ? 5 : 20));
    await world.decide(first, UPDATE);
    await checkByHand(world, first, { result: 'updated' });
    await world.pass(6 * DAY);
    await world.change('bolt', offer(first === 'acme' ? 30 : 14, 25));
    const card = await world.slack.message('€20 → €25');
    const shown = async () => [
      textOf(world.slack.latest(card.ts)),
      textOf(await world.ada.ask('/monitor status bolt')),
    ];

    const sooner = 'Update what was already wrong in offer by Mar 16';
    if (first === 'acme')
      for (const text of await shown()) {
        expect(text).toContain(sooner);
        expect(text).not.toContain('Update our data');
      }
    await world.decide('bolt', UPDATE);
    for (const text of await shown()) expect(text).toMatch(new RegExp(`Update our data by Mar 22.*\n${sooner}`));
  },
);

test('the Accept dialog says, as the card does, that the rule changed too and that a page fails', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('You may return goods within 30 days.', 'Visitors: 12'));
  await editSource(world.context, 'acme', { rule: { dropLines: ['Visitors'] } }, TESTER);
  await world.change('acme', terms('You may return goods within 14 days.', 'Visitors: 13'));
  const card = await world.slack.message('30 days → 14 days');
  await world.change('acme', { status: 503 });
  await world.ada.click(card, 'Accept');
  expect(textOf(await world.ada.dialog('What does it mean for us?'))).toMatch(
    /The rule changed too[^]*The last load failed/,
  );
});
