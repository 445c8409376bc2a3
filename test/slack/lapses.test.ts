// A lapse is told with its true date, its causes and all that would end it.
import { expect, test } from 'vitest';
import { NEVER_LOADED } from '../../src/core/health.js';
import { sourceSchema } from '../../src/core/source.js';
import { DAY, HOUR } from '../../src/core/time.js';
import { setClaim } from '../../src/flows/claims.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { editSource, removeSource } from '../../src/flows/sources.js';
import { sourceStatus } from '../../src/flows/views/status.js';
import { lapseInWords } from '../../src/present/standing.js';
import { textOf } from '../../src/sandbox/slack/index.js';
import { cardText, UPDATE } from '../standing/our-page.js';
import {
  addManual,
  checkByHand,
  claim,
  costs,
  PRICED,
  returns,
  saying,
  summariesOf,
  tickAt,
} from '../standing/support.js';
import { NO_IMPACT, startWorld, terms, TESTER } from '../support/world.js';

test('a warning names the deadline that comes after its own', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  world.clock.advance(8 * DAY);
  await world.check('acme');
  await editSource(world.context, 'acme', { paused: true }, TESTER);
  await tickAt(world, '2026-03-13T12:00Z');
  expect(textOf(await world.slack.message('acme lapses on Mar 16'))).toMatch(
    /It also lapses on Mar 17.*, unless it is resumed and read again/,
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
  expect(textOf(world.slack.latest(notice))).toMatch(/had lapsed, as .* on Mar 2.*At present it is not listed/);
});

test('a source is not called never checked once a claim was checked against it', async () => {
  const world = await startWorld();
  await addManual(world, 'acme');
  for (const id of ['offer', 'other']) await claim(world, id, ['acme']);
  await recordCheck(world.context, { claim: 'offer' }, { result: 'matches', scope: 'All.' }, TESTER);
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain('Checked by a person only for single claims');
  expect(textOf(await world.ada.openHome())).toContain('Never checked as a whole, and lapsed');
});

test('a first version that was read too long ago needs a load as well as its acceptance', async () => {
  const world = await startWorld();
  await world.add('acme', returns(30));
  await world.check();
  await world.change('acme', { status: 404 });
  const notice = await world.slack.message('looks gone');
  await world.pass(8 * DAY);
  expect(textOf(world.slack.latest(notice))).toMatch(
    /until it is checked by hand, or both its first version is accepted and the page is read in full\./,
  );
});

test('the status of a lapsed source names the claim that is confirmed all the same', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const id of ['offer', 'other']) await claim(world, id, ['acme']);
  await checkByHand(world, 'acme', { result: 'differs' });
  await recordCheck(world.context, { claim: 'offer' }, { result: 'matches', scope: 'All.' }, TESTER);
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain('The claim offer · Confirmed\nClaims: other');
});

test('a claim that ends on a day which its source has changed says so', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('Valid until 4 March 2026.'));
  await setClaim(world.context, { id: 'offer', sources: ['acme'], values: {}, until: '2026-03-04' }, TESTER);
  await world.change('acme', terms('Valid until 31 March 2026.'));
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await tickAt(world, '2026-03-05T12:00Z');
  expect(textOf(await world.slack.message('had its last day on'))).toContain(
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
  expect(textOf(await world.ada.dialog('is saved'))).toContain(
    'It has lapsed through this edit. It stays lapsed until its change is settled',
  );
});

test('the status says that the next load moves its date', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain('If it is not read again, it lapses on Mar 9');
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
  expect(textOf(world.slack.latest(notice))).toContain(
    'A cause when this was posted: a review was not completed in time.',
  );
});

test('App Home says when a failing source lapses', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', { status: 404 });
  expect(textOf(await world.ada.openHome())).toMatch(/First failed on .* · Lapses on Mon 9 Mar/);
});

test('a check at a former address does not confirm a source that is no longer loaded', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await checkByHand(world, 'acme');
  await editSource(world.context, 'acme', { url: world.site.serve('/new', returns(30)) }, TESTER);
  await world.check();
  await editSource(world.context, 'acme', { rule: { watch: 'manual' } }, TESTER);
  world.clock.advance(8 * DAY);
  expect(await world.status('acme')).toMatchObject({ standing: 'under_review', reason: 'unreadable' });
});

test('a shared card says which of its pages lapses before the deadline', async () => {
  const world = await startWorld();
  const card = await world.shareChange(returns(30), returns(14));
  await world.change('bolt', { status: 404 });
  expect(textOf(world.slack.latest(card))).toContain('bolt · It lapses sooner, on Mar 9');
});

test('a shared change that was taken back says which of its pages need an update, and by when', async () => {
  const world = await startWorld();
  const show = async (days: number) => {
    for (const id of ['acme', 'bolt']) world.site.serve(`/${id}`, returns(days));
    await world.check();
  };
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  await show(14);
  const card = await world.slack.message('The same change on 2 pages');
  await claim(world, 'offer', ['bolt'], { period: '14 days' });
  await show(30);
  expect(textOf(world.slack.latest(card))).toMatch(/updated for 1\. That is bolt\.[^]*Update our data by Mar 16/);
});

test('a pause does not take a check that is due out of the queue, unless that has failed already', async () => {
  const world = await startWorld();
  await addManual(world, 'acme', { checkDays: 10, paused: true });
  await checkByHand(world, 'acme');
  world.clock.advance(9 * DAY);
  const due = async () => (await world.context.store.queue.checksDue(world.clock.now(), null, 9)).total;
  expect(await due()).toBe(1);
  await checkByHand(world, 'acme', { result: 'differs' });
  expect(await due()).toBe(0);
});

test('the notice of an outage that has lasted says when that began', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const answer of [{ status: 404 }, returns(30), { status: 404 }, returns(30)]) await world.change('acme', answer);
  for (let day = 0; day < 3; day++) {
    world.clock.advance(DAY);
    await world.change('acme', { status: 404 });
  }
  expect(textOf(await world.newest())).toMatch(/Seen Mar 5.*, in an outage that began on Mar 3/);
});

const INDEX = { rule: { watch: 'sentinels', items: 'li', key: 'a' } };
const listOf = (...keys: string[]) => `<ul>${keys.map((key) => `<li><a href="/${key}">${key}</a>`).join('')}</ul>`;

test('an item’s card does not make the lapse of its index depend on that item alone', async () => {
  const world = await startWorld();

  await world.add('acme', listOf('one'), INDEX);
  await world.check();
  world.clock.advance(4 * DAY);
  await world.change('acme', listOf('one', 'two'));
  expect(textOf(await world.newest())).toMatch(/It lapses sooner, on .*, unless the items that are due by then/);
});

test('the summary does not give an outdated claim a lapse that lies after its last day', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', costs('€10'), PRICED);
  await setClaim(
    world.context,
    { id: 'offer', sources: ['acme'], values: { price: '€12' }, until: '2026-03-04' },
    TESTER,
  );
  expect((await world.cli('check', '--summary')).out).toContain('offer: Lapses on Thu 5 Mar 2026, 00:00 at the latest');
});

test('an item’s card that has a failed check also has the check that ended it', async () => {
  const world = await startWorld();
  await world.add('acme', listOf('one'), INDEX);
  await world.check();
  const [{ pin }] = (await sourceStatus(world.context, 'acme')).keys;
  await checkByHand(world, 'acme', { result: 'differs', pin });
  await checkByHand(world, 'acme');
  await world.bot.deliver();
  expect(textOf(await world.slack.message('has a new item'))).toMatch(/it differs[^]*it matches/);
});

test('the warning of a claim says that its last day has come before that deadline', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€9' });
  await tickAt(world, '2026-03-13T12:00Z');
  const warning = await world.slack.message('unless our data is updated');
  await setClaim(
    world.context,
    { id: 'offer', sources: ['acme'], values: { price: '€9' }, until: '2026-03-14' },
    TESTER,
  );
  await world.bot.deliver();
  expect(textOf(world.slack.latest(warning))).toContain(
    'whatever is done, it is not listed after Sat 14 Mar 2026, its last day. Without that day, it would lapse on',
  );
  await tickAt(world, '2026-03-17T12:00Z');
  expect(textOf(world.slack.latest(warning))).toContain('At present it is not listed: its last day');
});

test('of two deadlines that passed during an outage, the earlier is named as the first', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', UPDATE);
  world.clock.advance(6 * DAY);
  await world.change('acme', returns(7));
  world.clock.advance(15 * DAY);
  await world.tick();
  await world.decide('acme', UPDATE);
  await world.tick();
  expect(textOf(await world.slack.message('has lapsed'))).not.toContain('Another cause');
});

test('a warning does not put a claim at stake that a check of its own covers', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const id of ['offer', 'other']) await claim(world, id, ['acme']);
  await world.change('acme', { status: 500 });
  await recordCheck(world.context, { claim: 'offer' }, { result: 'matches', scope: 'All.' }, TESTER);
  await tickAt(world, '2026-03-06T12:00Z');
  expect(textOf(await world.slack.message('acme lapses on'))).toContain(
    'Claims at stake: other\nConfirmed by a check of its own: offer',
  );
});

test('a past warning of a lapsed claim learns that its new last day has passed', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  const endOn = (until: string) => setClaim(world.context, { id: 'offer', sources: ['acme'], until }, TESTER);
  await endOn('2026-03-04');
  await tickAt(world, '2026-03-03T12:00Z');
  const warning = await world.slack.message('has its last day');
  await endOn('2026-03-20');
  await editSource(world.context, 'acme', { paused: true }, TESTER);
  for (const time of ['2026-03-12T12:00Z', '2026-03-22T12:00Z']) await tickAt(world, time);
  expect(textOf(world.slack.latest(warning))).toContain('It has ended, and is not listed.');
});

test('a first version that awaits its decision is not called a change', async () => {
  const world = await startWorld();
  await addManual(world, 'acme');
  await checkByHand(world, 'acme');
  world.site.serve('/acme', returns(30));
  await editSource(world.context, 'acme', { rule: { watch: 'auto' } }, TESTER);
  await world.check('acme');
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain('its first version awaits a decision');
});

test('the summary gives the cause that a lapse has by then', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30), { freshDays: 60 });
  await world.change('acme', returns(14));
  await tickAt(world, '2026-03-16T12:00Z');
  await world.decide('acme', UPDATE);
  await tickAt(world, '2026-03-17T12:00Z');
  expect(summariesOf(world).at(-1)).toMatch(/Lapsed[^]*acme: the update of our data was not completed/);
});

test('a claim’s warning says that its source has a deadline before that', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€20'), { ...PRICED, freshDays: 60 });
  await world.change('acme', costs('€15'));
  world.clock.advance(HOUR);
  await claim(world, 'offer', ['acme'], { price: '€5' });
  await tickAt(world, '2026-03-13T12:00Z');
  expect(textOf(await world.slack.message('offer lapses on'))).toContain('Its source has a deadline before that.');
});

test('a card that waits for a differing value says that the source lapses sooner', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€20'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€20' });
  await world.change('acme', costs('€15'));
  const card = await world.newest();
  await world.decide('acme', NO_IMPACT);
  await world.change('acme', { status: 404 });
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('It lapses sooner, on Mar 9');
});

test('a change that was taken back in plain view is not recalled as undecided', async () => {
  const world = await startWorld();
  const page = (fee: number, days: number) =>
    terms(`The fee is €${fee}.`, `Return within ${days} days.`, 'Try our app.');
  await world.watch('acme', page(19, 30));
  await world.change('acme', page(25, 30));
  await editSource(world.context, 'acme', { rule: { dropLines: ['^Try'] } }, TESTER);
  for (const next of [page(25, 30), page(19, 14)]) await world.change('acme', next);
  expect(textOf(await world.newest())).not.toContain('Undecided when');
});

test('a passing check of one source says why a claim is still not listed', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  await claim(world, 'offer', ['acme', 'bolt']);
  await recordCheck(world.context, { claim: 'offer' }, { result: 'differs', scope: 'All.' }, TESTER);
  await checkByHand(world, 'acme');
  await world.change('acme', returns(14));
  expect(textOf(await world.slack.message('acme changed'))).toContain(
    'Not listed: offer (a failed check stands: check the claim)',
  );
});

test('a claim that has ended is not said to publish anything', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€20'), PRICED);
  await setClaim(
    world.context,
    { id: 'offer', sources: ['acme'], values: { price: '€25' }, until: '2026-02-01' },
    TESTER,
  );
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain('offer published “€25”');
  expect((await world.cli('check', '--summary')).out).not.toContain('publishes');
});

test('an undo that brings a lapse gives it one cause', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.pass(20 * DAY);
  await world.decide('acme', { kind: 'undo' });
  await world.tick();
  expect(textOf(await world.slack.message('has lapsed'))).toContain('has lapsed: a review was not completed in time.');
});

test('a lapse that is over keeps both of the causes that it gave', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await checkByHand(world, 'acme', { result: 'differs' });
  await editSource(world.context, 'acme', { paused: true }, TESTER);
  await world.pass(8 * DAY);
  world.site.serve('/acme', { status: 500 });
  await editSource(world.context, 'acme', { paused: false }, TESTER);
  await world.tick();
  await world.change('acme', returns(30));
  await checkByHand(world, 'acme');
  await world.tick();
  expect(textOf(await world.slack.message('the source has not been read'))).toMatch(
    /had lapsed\. At the time: a person reported.*; and the source has not been read/,
  );
});

test('a lapse whose two causes both hold puts them in no order', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', { status: 404 });
  await world.pass(8 * DAY);
  const notice = await world.slack.message('has lapsed');
  await checkByHand(world, 'acme', { result: 'differs' });
  await world.tick();
  expect(textOf(world.slack.latest(notice))).toMatch(
    /has lapsed: a person reported.*; and the source has not been read/,
  );
});

test('a lapse asks for an update once', () => {
  const spec = sourceSchema.parse({ id: 'acme', url: 'https://acme.example/' });
  const progress = { accepted: true, observedAt: 30 * DAY, clock: 0, followUp: 0, open: 1 };
  expect(lapseInWords({ spec, progress, health: NEVER_LOADED, lastCheck: null }, 30 * DAY)).toBe(
    'It stays lapsed until its change is settled; and our data is updated, and somebody records that.',
  );
});

test('a claim that has ended is not said to lapse later', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€9' });
  await tickAt(world, '2026-03-13T12:00Z');
  const warning = await world.slack.message('offer lapses on');
  await setClaim(
    world.context,
    { id: 'offer', sources: ['acme'], values: { price: '€9' }, until: '2026-03-12' },
    TESTER,
  );
  await world.tick();
  expect(cardText(world, warning)).toMatch(/offer was to lapse on.*its last day is over/);
});

test('a claim that is off the list is not said to run until its last day', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await setClaim(world.context, { id: 'offer', sources: ['acme'], until: '2026-03-04' }, TESTER);
  await checkByHand(world, 'acme', { result: 'differs' });
  await world.tick();
  expect(textOf(await world.ada.openHome())).toContain('Last day: Wed 4 Mar 2026 · Not listed');
  await world.pass(DAY);
  expect(summariesOf(world).at(-1)).toContain('has its last day on Wed 4 Mar 2026, and is not listed at present');
  await world.pass(2 * DAY);
  expect(summariesOf(world).at(-1)).toContain('had its last day on Wed 4 Mar 2026');
});

test('a claim that outlasts its source by a check of its own is warned of its lapse, and told', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  await checkByHand(world, 'acme', { result: 'differs' });
  await recordCheck(world.context, { claim: 'offer' }, { result: 'matches', scope: 'All.' }, TESTER);
  await world.change('acme', returns(14));
  await tickAt(world, '2026-03-13T12:00Z');
  expect(textOf(await world.slack.message('offer lapses on Mar 16'))).toMatch(
    /change is settled and any update is made\.\n/,
  );
  await tickAt(world, '2026-03-16T12:00Z');
  expect(saying(world.slack.messages(), 'offer has lapsed')).toEqual([
    expect.stringContaining('a review was not completed in time'),
  ]);
});

test.each([
  [true, ', and that deadline passed. That lapse is over.'],
  [false, '. The claim’s own deadline was called off.'],
])('a claim’s warning still knows whether its lapse came (%s) after a later one', async (came, words) => {
  const world = await startWorld();
  await world.watch('acme', costs('€20'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€25' });
  await tickAt(world, '2026-03-13T12:00Z');
  const warning = await world.slack.message('offer lapses on Mar 16');
  if (came) await tickAt(world, '2026-03-16T12:00Z');
  await claim(world, 'offer', ['acme'], { price: '€20' });
  await tickAt(world, '2026-03-18T12:00Z');
  for (const result of ['differs', 'matches'] as const) {
    await recordCheck(world.context, { claim: 'offer' }, { result, scope: 'All.' }, TESTER);
    await world.tick();
  }
  expect(textOf(world.slack.latest(warning))).toContain(words);
});

test('a shared card does not call a lapse sooner that comes after the deadline which it shows', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30), { reviewDays: id === 'acme' ? 2 : 14 });
  for (const id of ['acme', 'bolt']) world.site.serve(`/${id}`, returns(14));
  await world.check();
  await world.change('bolt', { status: 404 });
  const card = await world.slack.message('The same change on 2 pages');
  expect(textOf(card)).toMatch(/first of them by Mar 4.*\nbolt · It lapses before its own deadline, on Mar 9/);
});

test('a page that is still unread stays a cause of the lapse when its first acceptance is undone', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await editSource(world.context, 'acme', { paused: true }, TESTER);
  await world.pass(8 * DAY);
  const notice = await world.slack.message('has lapsed');
  await world.decide('acme', { kind: 'undo' });
  expect(textOf(world.slack.latest(notice))).toContain(
    'has lapsed: no version has been accepted yet; and the source has not been read in full for too long.',
  );
});

test('a warning about a first version names no later deadline that its acceptance would remove', async () => {
  const world = await startWorld();
  await world.add('acme', returns(30));
  await world.check();
  await world.change('acme', { status: 404 });
  await checkByHand(world, 'acme');
  await world.change('acme', returns(30));
  await tickAt(world, '2026-03-13T12:00Z');
  const warning = textOf(await world.slack.message('acme lapses on Mar 16'));
  expect(warning).toContain('unless its first version is accepted');
  expect(warning).not.toContain('also lapses');
});

test('a claim that was unlisted already is not said to have lapsed on the day of a further deadline', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  await claim(world, 'offer', ['acme', 'bolt']);
  await checkByHand(world, 'bolt', { result: 'differs' });
  await world.pass(DAY);
  await recordCheck(world.context, { claim: 'offer' }, { result: 'differs', scope: 'All.' }, TESTER);
  await world.tick();
  const notice = await world.slack.message('offer has lapsed');
  await world.pass(DAY);
  for (const id of ['acme', 'bolt']) await checkByHand(world, id);
  await world.tick();
  expect(textOf(world.slack.latest(notice))).toContain('offer had lapsed, as a check failed on Mar 3');
});

test('a pause is not blamed where a source is only checked by hand', async () => {
  const world = await startWorld();
  await addManual(world, 'acme');
  await checkByHand(world, 'acme');
  await editSource(world.context, 'acme', { paused: true }, TESTER);
  await world.pass(31 * DAY);
  expect(textOf(await world.slack.message('has lapsed'))).not.toContain('paused, so');
});

test('a claim’s warning does not call a deadline off that its source has in the same minute', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€9' });
  world.clock.advance(5000);
  await world.change('acme', costs('€12'));
  await tickAt(world, '2026-03-13T12:00Z');
  const warning = await world.slack.message('offer lapses on Mar 16');
  await claim(world, 'offer', ['acme'], { price: '€10' });
  await world.tick();
  expect(textOf(world.slack.latest(warning))).toContain('That deadline is now its source’s.');
});

test.each([
  ['acme', 'acme'],
  [{ claim: 'offer' }, { claim: 'offer' }],
  [{ claim: 'offer' }, 'acme'],
])('a passing check does not end the cover of the one before it (%j, %j)', async (...checks) => {
  const world = await startWorld();
  const check = (at: number) => recordCheck(world.context, checks[at], { result: 'matches', scope: 'All.' }, TESTER);
  await world.add('acme', { status: 503 });
  await world.check();
  await claim(world, 'offer', ['acme']);
  await check(0);
  await world.change('acme', returns(30));
  world.clock.advance(HOUR);
  expect((await check(1)).claims).toMatchObject([{ standing: 'under_review', listed: true }]);
  await world.pass(14 * DAY);
  expect((await check(1)).claims).toMatchObject([{ listed: false, reason: 'review_overdue' }]);
});

test('accepting a first version is not given as the way out where it was read too long ago', async () => {
  const world = await startWorld();
  await world.add('acme', { status: 503 });
  await world.check();
  await checkByHand(world, 'acme');
  await world.change('acme', returns(30));
  const card = await world.slack.message('first version');

  world.clock.advance(HOUR);
  await world.change('acme', '<title>Acme</title>');
  await world.pass(8 * DAY);
  expect(textOf(await world.slack.message('acme cannot be read'))).toContain(
    'unless its first version is accepted and the page is read again or checked by hand.',
  );
  await world.ada.click(card, 'Accept');
  expect(textOf(await world.ada.dialog('Later versions'))).toContain('Once this is accepted, the source is lapsed');
});

test('the summary names a claim whose own check has run out', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  await world.change('acme', { status: 503 });
  await recordCheck(world.context, { claim: 'offer' }, { result: 'matches', scope: 'All.' }, TESTER);
  const section = /Claims that have lapsed[^]*offer.*Lapsed, and not listed/;
  for (const days of [1, 28, 2, 1]) await world.pass(days * DAY);
  expect(
    summariesOf(world)
      .slice(-3)
      .map((text) => section.test(text)),
  ).toEqual([false, true, false]);
});

test('a row of the queue says that its source has lapsed before the deadline that it names', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  await world.change('acme', returns(14));
  for (const id of ['acme', 'bolt']) await editSource(world.context, id, { paused: true }, TESTER);
  expect(textOf(await world.ada.openHome())).toMatch(/acme\nChanged · Due [^·]*· Paused\n/);
  await world.pass(8 * DAY);
  expect(textOf(await world.ada.openHome())).toMatch(
    /acme\nChanged · Due .* · Paused · The source has lapsed already[^]*Others unread for too long \(1\)\nbolt/,
  );
});

test('a check is named as a way out of a first version’s lapse whenever it would be one', async () => {
  const world = await startWorld();
  world.site.serve('/acme', returns(30));
  await addManual(world, 'acme', { checkDays: 10 });
  await checkByHand(world, 'acme');
  await editSource(world.context, 'acme', { rule: { watch: 'auto' } }, TESTER);
  await world.check();
  expect(textOf(await world.newest())).toContain('unless a version is accepted, or it is checked by hand before then.');
  const wayOut = async (id: string) => lapseInWords((await sourceStatus(world.context, id)).source, world.clock.now());
  await world.pass(11 * DAY);
  expect(await wayOut('acme')).toContain('checked by hand while its loads fail');
  await world.add('unread', returns(30), { paused: true });
  expect(await wayOut('unread')).toBe('It stays lapsed until a version is accepted, or it is checked by hand.');
});

test('a source that is added again while it is lapsed gets a new notice', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30), { reviewDays: 2 });
  await world.change('acme', returns(14));
  await world.pass(3 * DAY);
  await removeSource(world.context, 'acme', TESTER);
  await world.bot.deliver();
  const standing = () => world.slack.messages().filter((one) => textOf(one).startsWith('acme has lapsed'));
  expect(standing()).toEqual([]);
  await world.add('acme', returns(14), { reviewDays: 2 });
  await world.pass(HOUR);
  expect(standing()).toHaveLength(1);
});

test('a claim whose only fault is an entry is not said to differ for certain', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await setClaim(world.context, { id: 'offer', sources: ['acme'], values: { returns: '30 days' } }, TESTER);
  await world.change('acme', returns(14));
  await world.decide('acme', UPDATE);
  await checkByHand(world, 'acme', { result: 'updated' });
  expect(textOf(await world.ada.ask('/monitor claims'))).toContain('Under review: what we publish may be outdated');
});
