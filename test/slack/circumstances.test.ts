// What a message says depends on who reads it, and on what else has happened to its source.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { goAway } from '../../src/flows/away.js';
import { setClaim } from '../../src/flows/claims.js';
import { decide } from '../../src/flows/decide.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { editSource, removeSource } from '../../src/flows/sources.js';
import { channels, people, textOf } from '../../src/sandbox/slack/index.js';
import { conditions, FOLLOW, offer } from '../documents/support.js';
import { unpacked } from '../evidence/unpack.js';
import { addManual, checkByHand, claim, costs, PRICED, returns, tickAt } from '../standing/support.js';
import { scratchFolder } from '../support/databases.js';
import { NO_IMPACT, startWorld, terms, TESTER, type World } from '../support/world.js';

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

test('a failure at the former address is not put down to the new one', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', { status: 404 });
  const statusAt = async (path: string) => {
    await editSource(world.context, 'acme', { paused: true, url: world.site.url(path) }, TESTER);
    return textOf(await world.ada.ask('/monitor status acme'));
  };
  expect(await statusAt('/new')).toMatch(/Last load .*At the former address: .*404/);
  expect(await statusAt('/acme')).not.toContain('former address');
});

test('a warning names the deadline that comes after its own', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  world.clock.advance(8 * DAY);
  await world.check('acme');
  await editSource(world.context, 'acme', { paused: true }, TESTER);
  await tickAt(world, '2026-03-13T12:00Z');
  expect(textOf(await world.slack.message('acme lapses on Mar 16'))).toMatch(
    /Even so, it lapses on Mar 17.*, unless it is resumed and read again/,
  );
});

test('a claim’s past lapse is not read as the one that runs now', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  const check = async (result: string) => {
    await recordCheck(world.context, { claim: 'offer' }, { result, scope: 'All.' }, TESTER);
    await world.pass(DAY);
  };
  await check('differs');
  const notice = await world.slack.message('has lapsed');
  for (const result of ['updated', 'differs']) await check(result);
  expect(textOf(world.slack.latest(notice))).toMatch(/had lapsed on Mar 2.*At present it is not listed/);
});

test.each(['edit acme', 'partner Acme'])('/monitor %s refuses a channel that the bot is not in', async (command) => {
  const world = await startWorld();
  await world.watch('acme', returns(30), { partner: 'Acme' });
  await world.ada.command(`/monitor ${command}`);
  if (command.startsWith('edit')) await world.ada.click(await world.ada.dialog('As the page answered'), 'Advanced');
  await world.ada.dialog('Its own channel');
  const refused = await world.ada.submit({ 'Its own channel': channels.withoutBot });
  expect(JSON.stringify(refused)).toMatch(/The bot is not in #.*invite/);
  await world.ada.submit({ 'Its own channel': channels.second });
  await world.ada.dialog('Saved');
  expect(textOf(await world.ada.ask('/monitor history acme'))).toContain(`set the channel to #${channels.second.name}`);
});

test('a source is not called never checked once a claim was checked against it', async () => {
  const world = await startWorld();
  await addManual(world, 'acme');
  for (const id of ['offer', 'other']) await claim(world, id, ['acme']);
  await recordCheck(world.context, { claim: 'offer' }, { result: 'matches', scope: 'All.' }, TESTER);
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain('Checked by a person only for single claims');
  expect(textOf(await world.ada.openHome())).toContain('Never checked as a whole, and lapsed');
});

test('the evidence pack names an owner and a deputy whom it knows', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await editSource(world.context, 'acme', { owner: world.ben.id }, asBen(world));
  world.clock.advance(DAY);
  await goAway(world.context, { person: world.ada.id, deputy: world.ben.id, lastDay: '2026-03-09' });
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'escalate', to: world.ada.id, note: 'Look.' });
  const pack = join(scratchFolder(), 'pack.zip');
  await world.cli('evidence', 'acme', '--out', pack);
  expect((await unpacked(readFileSync(pack))).read('timeline.html')).toMatch(
    /set the owner to “Ben \(U0BEN\)”[^]*to the deputy Ben \(U0BEN\)/,
  );
});

test('a first version that was read too long ago needs a load as well as its acceptance', async () => {
  const world = await startWorld();
  await world.add('acme', returns(30));
  await world.check();
  await world.change('acme', { status: 404 });
  const notice = await world.slack.message('looks gone');
  await world.pass(8 * DAY);
  expect(textOf(world.slack.latest(notice))).toMatch(/until its first version is accepted, and the page is read again/);
});

test('Ignore a line says how little of the line is left', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('Members save 20% on installation.'));
  await world.change('acme', terms('Members save 15% on installation.'));
  await world.ada.click(await world.newest(), 'Ignore a line');
  await world.ada.dialog('Which line?');
  await world.ada.submit();
  expect(textOf(await world.ada.dialog('From now on'))).toContain('Of this line, only “.” is still watched.');
});

test('the status of a lapsed source names the claim that is confirmed all the same', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const id of ['offer', 'other']) await claim(world, id, ['acme']);
  await checkByHand(world, 'acme', { result: 'differs' });
  await recordCheck(world.context, { claim: 'offer' }, { result: 'matches', scope: 'All.' }, TESTER);
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain('The claim offer · Confirmed\nClaims: other');
});

test('a card says that its update went with its source', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const card = await world.newest();
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await removeSource(world.context, 'acme', TESTER);
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('The source was removed, so that update is no longer awaited.');
});

test('a claim that ends on a day which its source has changed says so', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('Valid until 4 March 2026.'));
  await setClaim(world.context, { id: 'offer', sources: ['acme'], values: {}, until: '2026-03-04' }, TESTER);
  await world.change('acme', terms('Valid until 31 March 2026.'));
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await tickAt(world, '2026-03-05T12:00Z');
  expect(textOf(await world.slack.message('ended on'))).toContain(
    'Its source has changed that date: 4 March 2026 → 31 March 2026.',
  );
});

test('the summary tells when a claim lapses on its own account, and that it has', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€9' });
  const summary = async () => (await world.cli('check', '--summary')).out;
  expect(await summary()).toContain('offer: Lapses on Mon 16 Mar 2026');
  world.clock.advance(15 * DAY);
  expect(await summary()).toContain('offer: Lapsed, and not listed.');
});

test('an edit that makes a review overdue says so when it is saved', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.pass(5 * DAY);
  await world.ada.command('/monitor edit acme');
  await world.ada.click(await world.ada.dialog('As the page answered'), 'Advanced');
  await world.ada.dialog('More of the rule');
  await world.ada.submit({ 'Days to review': '3' });
  expect(textOf(await world.ada.dialog('is saved'))).toContain('It has lapsed through this edit');
});

test('the status says that the next load moves its date', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain('If it is not read again, it lapses on Mar 9');
});

test('an open card says why our data is to be updated besides', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€9' });
  await world.change('acme', costs('€12'));
  expect(textOf(await world.newest())).toMatch(
    /Our price is “€9”, but the accepted text says “€10”[^]*Update our data by/,
  );
});

test('an undo says which of two escalations it took back', async () => {
  const world = await awaitingTwo();
  const card = await world.newest();
  for (const [toName, { id }] of Object.entries({ Ada: world.ada, Ben: world.ben }))
    await world.decide('acme', { kind: 'escalate', to: id, toName, note: 'Look.' });
  await world.decide('acme', { kind: 'undo' });
  expect(textOf(world.slack.latest(card))).toContain('Undone: Tess Tester escalated it to Ben');
});

test('the summary does not say that a page came back whose address was replaced', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await world.change('acme', { status: 404 });
  await editSource(world.context, 'acme', { url: world.site.serve('/new', returns(30)) }, TESTER);
  expect((await world.cli('check', '--summary')).out).toContain('acme: read at another address, after 1 failure');
});

test('a card names the dispute and the escalation of the version that it superseded', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'reject', reason: 'disputed', note: 'No.' });
  await world.decide('acme', { kind: 'escalate', to: world.ben.id, note: 'Look.' });
  await world.change('acme', returns(7));
  const card = await world.newest();
  const objections =
    /On an earlier version, Tess Tester disputed it[^]*On an earlier version, Tess Tester escalated it/;
  expect(textOf(card)).toMatch(objections);
  await world.ada.click(card, 'Accept');
  expect(textOf(await world.ada.dialog('What does it mean'))).toMatch(objections);
  await world.decide('acme', { kind: 'undo' });
  expect(textOf(world.slack.latest(card))).not.toContain('escalated');
});

test('a document’s change is not dated by a load that did not read it', async () => {
  const world = await startWorld({ mode: null });
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, { Conditions: '/a.pdf' }), FOLLOW);
  for (const answer of [{ status: 500 }, { status: 500 }, conditions(6)]) {
    world.clock.advance(DAY);
    world.site.serve('/a.pdf', answer);
    await world.check();
  }
  const caveat = 'which may have changed before that, or not at all. All was last read on Mon 2 Mar 2026';
  for (const day of ['2026-03-03', '2026-03-05']) expect((await world.cli('on', 'acme', day)).out).toContain(caveat);
  const pack = join(scratchFolder(), 'pack.zip');
  await world.cli('evidence', 'acme', '--out', pack);
  expect((await unpacked(readFileSync(pack))).read('timeline.html')).toContain(caveat);
});

test('a check that mends the last entry of a change that was taken back is written on its card', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const card = await world.newest();
  await claim(world, 'offer', ['acme'], { period: '14 days' });
  await world.change('acme', returns(30));
  await world.ada.click(world.slack.latest(card), 'Data updated');
  await world.ada.dialog('What did you update?');
  await world.ada.submit({ 'What did you update?': 'Back to 30.', period: '30 days' });
  await world.ada.dialog('Your check is recorded');
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('Back to 30.');
});

test('Friday’s summary has the last days of which the channel is warned', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await setClaim(world.context, { id: 'offer', sources: ['acme'], values: {}, until: '2026-03-09' }, TESTER);
  world.clock.advance(4 * DAY);
  expect((await world.cli('check', '--summary')).out).toContain('offer: has its last day on Mon 9 Mar');
});

test('a source that lapses though nothing fails is in the queue, and its notice says why', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30), { every: '7d', freshDays: 2 });
  await world.pass(3 * DAY);
  expect(textOf(await world.slack.message('has lapsed'))).toContain('It is loaded less often than it may go unread');
  expect(textOf(await world.ada.openHome())).toMatch(/Unread for too long \(1\)\nacme\nIt is loaded less often/);
});

test('a passing error is not given as the sign that a page is gone', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const card = await world.newest();
  for (const status of [404, 500]) await world.change('acme', { status });
  expect(textOf(world.slack.latest(card))).toContain('The page looked gone in an earlier load. The last load: ');
});

test('the history names what an edit changed of the address and the rule', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  const url = world.site.url('/new');
  await editSource(world.context, 'acme', { url, rule: { dropLines: ['Noise'] } }, TESTER);
  expect(textOf(await world.ada.ask('/monitor history acme'))).toContain(
    `changed the address to ${url}, and edited the rule (lines to ignore)`,
  );
});

test('wherever a change is decided on, it is said if the page has left it', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const days of [14, 30, 14, 30]) await world.change('acme', returns(days));
  const status = await world.ada.ask('/monitor status acme');
  expect(textOf(status)).toContain('It showed an accepted text, and not the one that awaits a decision.');
  await world.ada.click(await world.slack.message('This page alternates'), 'Accept');
  expect(textOf(await world.ada.dialog('What does it mean'))).toContain(
    'The page showed another text at its last load.',
  );
  await world.change('acme', { status: 404 });
  expect((await world.cli('export-review')).out).toMatch(/The last load failed[^]*404/);
});

test('whoever accepts a change of an unlisted source is told that this does not list it', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const card = await world.newest();
  await checkByHand(world, 'acme', { result: 'differs' });
  await world.bot.deliver();
  await world.ada.click(world.slack.latest(card), 'Accept');
  expect(textOf(await world.ada.dialog('What does it mean'))).toContain('stays lapsed until a check passes');
});

test('an escalation shows the dispute with which it was answered', async () => {
  const world = await awaitingTwo();
  await world.decide('acme', { kind: 'escalate', to: world.ben.id, note: 'Look.' });
  await world.decide('acme', { kind: 'reject', reason: 'disputed', note: 'No.' });
  expect(textOf(world.slack.directMessages(world.ben.id)[0])).toContain('disputed it');
});

test('what applied on a day says that the page was left to checks by hand', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  await editSource(world.context, 'acme', { rule: { watch: 'manual' } }, TESTER);
  world.clock.advance(9 * DAY);
  expect((await world.cli('on', 'acme', '2026-03-10')).out).toMatch(
    /checked it by hand, and did not load it, since Mon 2 Mar[^]*does not say whether a claim was listed/,
  );
});

test('a check by hand covers a source from the edit that has it loaded, and its card says until when', async () => {
  const world = await startWorld();
  world.site.serve('/acme', returns(30));
  await addManual(world, 'acme', { checkDays: 2 });
  await checkByHand(world, 'acme');
  await editSource(world.context, 'acme', { rule: { watch: 'text' } }, TESTER);
  expect(await world.status('acme')).toMatchObject({ reason: 'manual_check' });
  await world.check();
  expect(textOf(await world.newest())).toMatch(
    /Decide by Mar 16.*\nIt lapses sooner, on Mar 4.*unless a version is accepted/,
  );
});

test('a lapse whose cause has changed keeps its first one', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.pass(15 * DAY);
  const notice = await world.slack.message('has lapsed');
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  expect(textOf(world.slack.latest(notice))).toContain('At first: a review was not done in time. Now: the update');
});

test('the pack and the Accept dialog name the heading that the card names', async () => {
  const world = await startWorld();
  const page = (days: number) =>
    terms(`<h2>Leaving</h2><ul><li>New customers only<li>Cancel within ${days} days.</ul>`);
  await world.watch('acme', page(30));
  await world.change('acme', page(21));
  await world.ada.click(await world.newest(), 'Accept');
  expect(textOf(await world.ada.dialog('What does it mean'))).toContain('Leaving\n');
  const pack = join(scratchFolder(), 'pack.zip');
  await world.cli('evidence', 'acme', '--out', pack);
  expect((await unpacked(readFileSync(pack))).read('timeline.html')).toContain('under “<bdi>Leaving</bdi>”');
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

test('a shared card says that an update went with its source', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  for (const id of ['acme', 'bolt']) world.site.serve(`/${id}`, returns(14));
  await world.check();
  const card = await world.slack.message('The same change on 2 pages');
  for (const id of ['acme', 'bolt']) await world.decide(id, { kind: 'accept', impact: 'update' });
  await removeSource(world.context, 'bolt', TESTER);
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('No longer watched, so that no update is awaited: bolt');
});
