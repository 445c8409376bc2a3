// A message names who was asked, who objected and whose approval counts.

import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { goAway } from '../../src/flows/away.js';
import { decide } from '../../src/flows/decide.js';
import { editSource } from '../../src/flows/sources.js';
import { queueView } from '../../src/flows/views/queue.js';
import { people, textOf } from '../../src/sandbox/slack/index.js';
import { timelineOf } from '../evidence/unpack.js';
import { returns } from '../standing/support.js';
import { NO_IMPACT, startWorld, TESTER, type World } from '../support/world.js';

const asBen = ({ ben }: World) => ({ via: 'slack', name: 'Ben', user: ben.id, team: 'T1' }) as const;

async function awaitingTwo() {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await editSource(world.context, 'acme', { approvals: 2 }, TESTER);
  await world.change('acme', returns(14));
  return world;
}

test('an escalation no longer asks somebody who has approved', async () => {
  const world = await awaitingTwo();
  await world.decide('acme', { kind: 'escalate', to: world.ben.id, note: 'Look.' });
  const asking = world.slack.directMessages(world.ben.id)[0]!;
  expect(textOf(asking)).toContain('asks you to decide');

  await decide(world.context, 'acme', (await world.status('acme')).pin, { intent: NO_IMPACT, actor: asBen(world) });
  await world.bot.deliver();
  expect(textOf(world.slack.latest(asking))).toMatch(/asked you to decide[^]*A second person must accept it too/);
  await world.decide('acme', { kind: 'escalate', to: world.ben.id, note: 'Look again.' });
  expect(textOf(world.slack.directMessages(world.ben.id).at(-1))).toContain('asks you to decide');
});

test('a void approval is marked in the register and on its superseded card', async () => {
  const world = await awaitingTwo();
  const card = await world.newest();
  await world.decide('acme', NO_IMPACT);
  const voids = async () => (await world.cli('register', '--json')).rows.map((row) => row.void);
  expect(await voids()).toEqual([null, null]);
  await world.change('acme', returns(7));
  expect(await voids()).toEqual([null, 'yes']);
  expect(textOf(world.slack.latest(card))).toContain('That approval is void.');
});

test('the evidence pack names an owner and a deputy whom it knows', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await editSource(world.context, 'acme', { owner: world.ben.id }, asBen(world));
  world.clock.advance(DAY);
  await goAway(world.context, { person: world.ada.id, deputy: world.ben.id, lastDay: '2026-03-09' });
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'escalate', to: world.ada.id, note: 'Look.' });
  expect(await timelineOf(world)).toMatch(/set the owner to “Ben \(U0BEN\)”[^]*to the deputy Ben \(U0BEN\)/);
});

test('an undo says which of two escalations it took back', async () => {
  const world = await awaitingTwo();
  const card = await world.newest();
  for (const [toName, { id }] of Object.entries({ Ada: world.ada, Ben: world.ben }))
    await world.decide('acme', { kind: 'escalate', to: id, toName, note: 'Look.' });
  await world.decide('acme', { kind: 'undo' });
  expect(textOf(world.slack.latest(card))).toContain('Undone: Tess Tester escalated it to Ben');
});

test('a card names the dispute and the escalation of the version that it superseded', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'reject', reason: 'disputed', note: 'No.' });
  await world.decide('acme', { kind: 'escalate', to: world.ben.id, note: 'Look.' });
  await world.change('acme', returns(7));
  const card = await world.newest();
  const objections = /On another version, Tess Tester disputed it[^]*On another version, Tess Tester escalated it/;
  expect(textOf(card)).toMatch(objections);
  await world.ada.click(card, 'Accept');
  expect(textOf(await world.ada.dialog('What does it mean'))).toMatch(objections);
  await world.decide('acme', { kind: 'undo' });
  expect(textOf(world.slack.latest(card))).not.toContain('escalated');
});

test('an escalation shows the dispute with which it was answered', async () => {
  const world = await awaitingTwo();
  await world.decide('acme', { kind: 'escalate', to: world.ben.id, note: 'Look.' });
  await world.decide('acme', { kind: 'reject', reason: 'disputed', note: 'No.' });
  expect(textOf(world.slack.directMessages(world.ben.id)[0])).toContain('disputed it');
});

test('the register names a deputy who has never acted', async () => {
  const world = await awaitingTwo();
  const cleo = world.slack.addPerson('Cleo');
  await goAway(world.context, { person: world.ben.id, deputy: cleo.id, lastDay: '2026-03-09' });
  await world.ada.click(await world.newest(), 'Escalate');
  await world.ada.dialog('To whom?');
  await world.ada.submit({ 'To whom?': people.ben, Note: 'Look.' });
  expect((await world.cli('register')).out).toContain(`to the deputy Cleo (${cleo.id})`);
});

test('Accept all names the pages that somebody disputed', async () => {
  const world = await startWorld();
  const card = await world.shareChange(returns(30), returns(14));
  await world.decide('bolt', { kind: 'reject', reason: 'disputed', note: 'Too short.' });
  await world.ada.click(world.slack.latest(card), 'Accept all 2');
  expect(textOf(await world.ada.dialog('You accept each'))).toMatch(/bolt: Tess Tester disputed it.*\n“Too short.”/);
});

test('a version that needed two people still does when it comes back after the number was lowered', async () => {
  const world = await awaitingTwo();
  const card = await world.newest();
  await world.cli('source', 'edit', 'acme', '--approvals', '1');
  for (const days of [7, 14]) await world.change('acme', returns(days));
  expect(textOf(world.slack.latest(card))).toContain('Two people must accept it.');
});

test('an escalation keeps a change in its addressee’s queue through a dispute and a newer version, until it is undone', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'escalate', to: world.ben.id, note: 'Look.' });
  await world.decide('acme', { kind: 'reject', reason: 'disputed', note: 'No.' });
  await world.change('acme', returns(7));
  const isHis = async () => (await queueView(world.context, world.ben.id, null, 9)).reviews.rows[0].mine;
  expect(await isHis()).toBe(true);
  for (let step = 0; step < 2; step++) await world.decide('acme', { kind: 'undo' });
  expect(await isHis()).toBe(false);
});

test('a deputy is told that a warning comes to them as the deputy', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30), { owner: world.ada.id });
  await goAway(world.context, { person: world.ada.id, deputy: world.ben.id, lastDay: '2026-04-30' });
  await world.change('acme', returns(14));
  await world.pass(13.5 * DAY);
  expect(textOf(world.slack.directMessages(world.ben.id).at(-1))).toMatch(/lapses on .* · @Ben Sample as deputy/);
});

test('the history says that a move to a partner ended the request for one approval', async () => {
  const world = await startWorld();
  await world.cli('partner', 'set', 'Acme', '--approvals', '2');
  await world.add('acme', returns(30), { partner: 'Acme' });
  for (const partner of ['Other', 'Acme'])
    await editSource(world.context, 'acme', { partner }, { via: 'api', name: 'portal' });
  expect((await world.cli('history', 'acme')).out).toContain(
    'portal ended the request for one approval, by a change of the partner',
  );
});
