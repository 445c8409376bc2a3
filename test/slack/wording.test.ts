// Statements that must stay true after the state behind them has moved.
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/core/time.js';
import { goAway } from '../../src/flows/away.js';
import { decide } from '../../src/flows/decide.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { editSource, removeSource } from '../../src/flows/sources.js';
import { people, textOf } from '../../src/sandbox/slack/index.js';
import { conditions, FOLLOW, offer } from '../documents/support.js';
import { index, INDEX_RULE } from '../evidence/everything.js';
import { checkByHand, claim, costs, PRICED, returns } from '../standing/support.js';
import { startWorld, terms, TESTER } from '../support/world.js';

test('a card that an edit of the rule superseded does not blame the page', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('It costs €10.', 'Only €10 today.', 'Back in 30 days.', 'Noise'));
  await world.change('acme', terms('It costs €12.', 'Only €12 today.', 'Back in 14 days.', 'Noise'));
  const card = await world.newest();
  expect(card.text).toBe('acme changed: €10 → €12, 30 days → 14 days');
  await editSource(world.context, 'acme', { rule: { dropLines: ['Noise'] } }, TESTER);
  await world.check('acme');
  await world.slack.redrawn(card, 'Superseded: the page was read anew after Tess Tester’s edit of the source.');
});

test('a day on which the page was gone is not given the text of the days around it', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  for (const page of [{ status: 404 }, { status: 404 }, returns(30)]) {
    world.clock.advance(2 * DAY);
    await world.change('acme', page);
  }
  const shown = async (day: string) => (await world.cli('on', 'acme', day)).out;
  expect(await shown('2026-03-05')).toMatch(/showed\n {2}Not known: no load read the page then\.\n {2}2 loads from/);
  expect(await shown('2026-03-08')).not.toContain('Not known');
  await editSource(world.context, 'acme', { paused: true }, TESTER);
  world.clock.advance(2 * DAY);
  expect(await shown('2026-03-09')).toContain('We had paused the watch since Sun 8 Mar');
});

test('an offer that ended is no comparison, and neither it nor a new index muddles the summary', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await world.change('acme', { status: 404 });
  await checkByHand(world, 'acme', { result: 'differs', pause: true });
  await world.add('measures', index(1, 2), { rule: INDEX_RULE });
  await world.check('measures');
  expect((await world.cli('history', 'acme')).out).toContain('said that the offer has ended');
  expect((await world.cli('check', '--summary')).out).toContain(
    '2 sources loaded: 0 unchanged, 0 changed, 1 new, 0 unreadable, 0 errors, 1 removed, or no longer loaded after a failure.',
  );
  await world.change('measures', index(1, 2, 3));
  expect((await world.cli('check', '--summary')).out).toContain('1 source loaded: 0 unchanged, 1 changed,');
});

test('an escalation names its addressee, and tells a deputy for whom they are asked', async () => {
  const world = await startWorld();
  const { slack, ada, ben } = world;
  const cleo = slack.addPerson('Cleo Sample');
  await goAway(world.context, { person: ben.id, deputy: cleo.id, lastDay: '2026-12-31' });
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const card = await world.newest();
  await ada.click(card, 'Escalate');
  await ada.submit({ to: ben.id, Note: 'Yours.' });
  await slack.redrawn(card, 'to @Ben Sample, who was away, and to the deputy @Cleo Sample');
  await world.bot.deliver();
  expect(slack.textOf(slack.directMessages(cleo)[0])).toContain('as the deputy of @Ben Sample, who was away');
  expect(slack.textOf(slack.directMessages(people.ben)[0])).not.toContain('deputy');
  expect((await world.cli('register')).out).toContain('Ben Sample (U0BEN)');
});

test('sources that lapse together are not called settled, and each is told all that it needs', async () => {
  const world = await startWorld();
  const ids = Array.from({ length: 12 }, (_, n) => `offer-${n}`);
  for (const id of ids) await world.add(id, returns(30));
  await world.check();
  for (const id of ids) await world.decide(id, { kind: 'accept' });
  for (const id of ids) world.site.serve(`/${id}`, returns(14));
  await world.check();
  await editSource(world.context, 'offer-0', { paused: true }, TESTER);
  await world.pass(11 * DAY + HOUR);
  const warning = await world.slack.message('sources are about to lapse');
  await world.pass(3 * DAY);
  expect(world.slack.textOf(await world.slack.redrawn(warning, 'These did lapse'))).not.toContain('called off');
  await world.slack.message(
    'It stays lapsed until its change is settled and any update is made; and it is resumed and read again.',
  );
});

test('an ended offer whose page fails is not said to need more than a check', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', { status: 404 });
  const notice = await world.newest();
  await checkByHand(world, 'acme', { result: 'differs', pause: true });
  await world.pass(8 * DAY);
  expect(world.slack.textOf(world.slack.latest(notice))).not.toContain('resumed and read again');
  await checkByHand(world, 'acme');
  expect(await world.status('acme')).toMatchObject({ standing: 'confirmed', reason: 'manual_check' });
});

test('the warning and the status name the deadline that holds after an acceptance', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.pass(13 * DAY + HOUR);
  const warning = await world.slack.message('unless its change is settled and any update is made');
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await world.slack.redrawn(warning, 'unless our data is updated, and somebody records that');
  await world.change('acme', returns(7));
  await world.ada.command('/monitor status acme');
  expect(world.slack.textOf(await world.ada.answer('Decide by'))).toMatch(
    /Decide by Mar 29.*\nUpdate our data by Mar 16/,
  );
});

test('an unlisted source is in the queue, and a card says that it compares two addresses', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await checkByHand(world, 'acme', { result: 'differs' });
  expect(world.slack.textOf(await world.ada.openHome())).toContain(
    'acme\nLapsed at least until a check of the source passes',
  );
  await editSource(world.context, 'acme', { url: world.site.serve('/other', returns(14)) }, TESTER);
  await world.check();
  const card = await world.slack.message('The two texts are from different addresses');
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  expect(world.slack.textOf(world.slack.latest(card))).toMatch(/from different addresses[^]*accepted the change/);
});

test('a claim that has had its own update is not said to be at stake', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const id of ['done', 'left']) await claim(world, id, ['acme']);
  await world.change('acme', returns(14));
  const card = await world.newest();
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await recordCheck(world.context, { claim: 'done' }, { result: 'updated', scope: 'All.' }, TESTER);
  await world.slack.redrawn(card, 'Claims at stake: left\nConfirmed by a check of its own: done');
});

test('a check is not named as the remedy where it cannot stand in for a load', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30), { every: '1w', freshDays: 2 });
  await world.pass(3 * DAY);
  await world.slack.message('It stays lapsed until the page is read again.');
});

test('the summary counts a source that was paused since, and names first what still needs somebody', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('done', returns(30));
  await world.add('open', returns(30));
  await world.check();
  await editSource(world.context, 'done', { paused: true }, TESTER);
  expect((await world.cli('check', '--summary')).out).toMatch(
    /2 sources loaded: 0 unchanged, 0 changed, 2 new,[^]*- open: first version\n- done: first version \(no longer/,
  );
});

test('where only a document fails, reading the page is no remedy, and a change of the page is in the history', async () => {
  const world = await startWorld();
  const links = { Conditions: '/a.pdf' };
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, links), FOLLOW);
  world.site.serve('/a.pdf', { status: 404 });
  await world.check();
  const remedy = 'unless the page and any followed documents are read, or it is checked by hand.';
  const notice = await world.slack.message(remedy);
  await world.change('acme', { status: 500 });
  expect(textOf(world.slack.latest(notice))).toContain(remedy);
  await world.change('acme', offer(12, links));
  expect((await world.cli('history', 'acme')).out).toContain('Read: a text that needed review. The document');
  await world.cli('check', '--summary');
  expect((await world.cli('check', '--force', '--summary')).out).toContain('0 changed, 1 unreadable');
  await editSource(world.context, 'acme', { rule: { follow: [] } }, TESTER);
  expect((await world.cli('check', '--summary')).out).toContain('acme: no followed document fails any more');
});

test('what another address showed is not put down to the present one', async () => {
  const world = await startWorld({ mode: null });
  const url = await world.watch('acme', returns(30), { rule: { anchors: ['30 days'] } });
  expect((await world.cli('on', 'acme', '2026-03-02')).out).not.toContain('watched address');
  world.clock.advance(DAY);
  await editSource(world.context, 'acme', { url: world.site.serve('/other', returns(14)) }, TESTER);
  await world.check();
  const { out } = await world.cli('on', 'acme', '2026-03-03');
  expect(out).toContain('The text lacks “30 days”, which it must contain.');
  expect(out).toMatch(new RegExp(`address, from .* until .*: ${url}\\n.*address, since .*/other`));
});

test('the history names an owner, and an escalation tells of an approval', async () => {
  const world = await startWorld();
  const { slack, ada, ben } = world;
  await world.watch('acme', returns(30));
  await editSource(world.context, 'acme', { owner: ben.id, approvals: 2 }, TESTER);
  expect(slack.textOf(await ada.ask('/monitor history acme'))).toContain('set the owner to @Ben Sample');
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'escalate', to: ben.id, note: 'Yours.' });
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  expect(slack.textOf(slack.directMessages(people.ben)[0])).toMatch(/Tess Tester approved[^]*A second person must/);
});

test('an old copy is previewed under its own date, and a rule that was put back is not blamed', async () => {
  const world = await startWorld();
  const { ada } = world;
  const page = (euros: number) => terms('Back in 30 days.', `<b>It costs €${euros}.</b>`);
  await world.watch('acme', page(10), { rule: { remove: ['b'] } });
  world.clock.advance(2 * DAY);
  await world.change('acme', page(12));
  await ada.command('/monitor edit acme');
  await ada.dialog('As the page answered on Mar 2,');

  await world.watch('bolt', page(10));
  await editSource(world.context, 'bolt', { rule: { remove: ['b'] } }, TESTER);
  await world.change('bolt', page(12));
  await editSource(world.context, 'bolt', { rule: { remove: [] } }, TESTER);
  await world.check('bolt');
  const card = await world.slack.message('€10 → €12');
  expect(world.slack.textOf(card)).not.toContain('The rule changed too');
  world.clock.advance(HOUR);
  await editSource(world.context, 'bolt', { rule: { anchors: ['30 days'] } }, TESTER);
  await world.check('bolt');
  expect(world.slack.textOf(world.slack.latest(card))).not.toContain('The rule changed too');
});

test('a text that was rejected is not previewed as fit to watch, and undoing that is no recovery', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not ours.' });
  await world.check();
  await world.ada.command('/monitor edit acme');
  expect(world.slack.textOf(await world.ada.dialog('rejected as the wrong page'))).not.toContain('would be watched');
  await world.decide('acme', { kind: 'undo' });
  await world.slack.message('The rejection was undone on');
  expect((await world.cli('check', '--summary')).out).not.toContain('Recovered');
});

test('a claim that fails a check of its own is told, queued and in the summary until one passes', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  await recordCheck(world.context, { claim: 'offer' }, { result: 'differs', scope: 'The price.' }, TESTER);
  await world.tick();
  const notice = await world.slack.message('offer has lapsed, and is not listed');
  expect(world.slack.textOf(await world.ada.openHome())).toContain('offer\nNot listed at least until a check passes');
  expect((await world.cli('check', '--summary')).out).toContain('- offer: Not listed at least until a check passes\n');
  await recordCheck(world.context, { claim: 'offer' }, { result: 'updated', scope: 'The price.' }, TESTER);
  await world.slack.redrawn(notice, 'That lapse is over.');
});

test('“Keep two” holds for a source that has left its partner since, and is in the history', async () => {
  const world = await startWorld();
  const { slack, ada, ben } = world;
  await world.cli('partner', 'set', 'Acme', '--approvals', '2');
  await world.add('acme', returns(30), { partner: 'Acme' });
  await ada.command('/monitor partner Acme');
  await ada.submit({ approvals: 'One person' });
  const request = await slack.message('one approval would be enough');
  await editSource(world.context, 'acme', { partner: 'Other' }, { via: 'api', name: 'portal' });
  await ben.click(request, 'Keep two');
  await slack.redrawn(request, 'A new version needs two: acme');
  expect((await world.cli('history', 'acme')).out).toContain('Ben Sample left it at two approvals');
});

test('a card that awaits our update does not quote the page once that has moved on', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€10' });
  await world.change('acme', costs('€12'));
  const card = await world.slack.message('the page says “€12”');
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await world.change('acme', costs('€14'));
  expect(world.slack.textOf(world.slack.latest(card))).not.toContain('the page says “€12”');
});

test('the summary calls a change closed that was superseded by one that is accepted', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  for (const days of [14, 7, 14]) await world.change('acme', returns(days));
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  expect((await world.cli('check', '--summary')).out).toContain('- acme: changed (no longer to review)');
});

test('a check by hand is not called due because a review is', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await editSource(world.context, 'acme', { rule: { watch: 'manual' } }, TESTER);
  await checkByHand(world, 'acme');
  await world.pass(16 * DAY);
  expect(world.slack.textOf(await world.ada.openHome())).not.toContain('To check by hand');
});

test('a shared card says which pages have moved on, and its list which still need our update', async () => {
  const world = await startWorld();
  const ids = ['acme', 'bolt'];
  for (const id of ids) await world.watch(id, returns(30));
  for (const id of ids) world.site.serve(`/${id}`, returns(14));
  await world.check();
  const card = await world.slack.message('The same change on 2 pages');
  for (const id of ids) await world.decide(id, { kind: 'accept', impact: 'update' });
  await checkByHand(world, 'bolt', { result: 'updated' });
  await world.change('acme', returns(7));
  await world.ada.click(await world.slack.redrawn(card, 'take the figures from the source itself: acme'), 'One by one');
  expect(world.slack.textOf(await world.ada.dialog('bolt')).match(/still to be updated/g)).toHaveLength(1);
});

test('a disputed card does not put its version in the mouth of a page that has gone back', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€10' });
  for (const price of ['€12', '€10', '€12', '€10']) await world.change('acme', costs(price));
  await world.decide('acme', { kind: 'reject', reason: 'disputed', note: 'Asking.' });
  const card = await world.slack.message('disputed it');
  expect(world.slack.textOf(card)).toMatch(/may show another just now[^]*this version says “€12”/);
  await world.change('acme', costs('€12'));
  await world.slack.redrawn(card, 'the page says “€12”');
});

test('an item that is set aside is no wrong page', async () => {
  const world = await startWorld({ mode: null });
  await world.add('measures', index(1), { rule: INDEX_RULE });
  await world.check('measures');
  const [{ pin }] = (await world.cli('diff', 'measures', '--json')).rows;
  const intent = { kind: 'reject', reason: 'wrong-page', note: 'An advert.' } as const;
  await decide(world.context, 'measures', pin, { intent, actor: TESTER });
  expect((await world.cli('history', 'measures')).out).toContain('set it aside as no item of the index');
});

test('an alert does not say of a superseded version that it awaits a decision', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const days of [14, 7, 14]) await world.change('acme', returns(days));
  const alert = await world.slack.message('awaits a decision again');
  await world.change('acme', returns(10));
  expect(world.slack.textOf(await world.slack.redrawn(alert, 'Another version took its place'))).not.toContain('again');
});

test('the summary and the review export do not say what a page says that is not being read', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€10' });
  await world.change('acme', costs('€12'));
  await world.change('acme', { status: 404 });
  expect((await world.cli('check', '--summary')).out).toContain('price: the text last read says “€12”');
  expect((await world.cli('export-review')).out).toContain('price: the text last read says “€12”');
});

test('an escalation tells that it is overdue, and ends when a newer version is escalated', async () => {
  const world = await startWorld();
  const { slack, ada, ben } = world;
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'escalate', to: ben.id, note: 'Yours.' });
  const [request] = slack.directMessages(people.ben);
  await world.pass(15 * DAY);
  expect(slack.textOf(slack.latest(request))).toContain('Decide now: overdue, due');
  await world.change('acme', returns(7));
  await world.decide('acme', { kind: 'escalate', to: ada.id, note: 'No, yours.' });
  await world.change('acme', returns(5));
  expect(slack.textOf(slack.latest(request))).toMatch(/asked you[^]*It was escalated again since/);
});

test('a card that was accepted as a variant shows what is wrong whenever the page flips', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€10' });
  for (const price of ['€12', '€10', '€12']) await world.change('acme', costs(price));
  await world.decide('acme', { kind: 'accept', impact: 'none', variant: true, note: 'A test of theirs.' });
  const card = await world.slack.message(/acme changed[^]*as a variant/);
  for (const price of ['€10', '€12']) await world.change('acme', costs(price));
  expect(world.slack.textOf(world.slack.latest(card))).toContain('Update our data by');
});

test('adding the address of a removed source says that this begins another history', async () => {
  const world = await startWorld();
  const url = await world.watch('acme', returns(30));
  await removeSource(world.context, 'acme', TESTER);
  await world.ada.command(`/monitor add ${url}`);
  expect(world.slack.textOf(await world.ada.dialog('would be watched'))).toContain(
    'This address was watched before, as “acme”. That history is kept apart',
  );
});

test('a change that was taken back is said to have come back, while our data is still to be compared', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await checkByHand(world, 'acme', { result: 'updated' });
  await world.change('acme', returns(30));
  const notice = await world.slack.message('took a change back');
  await world.change('acme', returns(14));
  await world.slack.redrawn(notice, 'It is open again, and awaits a decision. Our data must be compared again.');
  await world.decide('acme', { kind: 'accept', impact: 'none', note: 'Taken over.' });
  await world.slack.redrawn(notice, 'It has been accepted since.');
});

test('a pause of its own is in a source’s history, though its partner was paused already', async () => {
  const world = await startWorld();
  await world.add('acme', returns(30), { partner: 'Acme' });
  await world.cli('partner', 'pause', 'Acme');
  await editSource(world.context, 'acme', { paused: true }, TESTER);
  expect((await world.cli('history', 'acme')).out).toContain('Tess Tester paused the source');
});

test('a source that is now checked by hand is not failing, and its notice says why', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', { status: 404 });
  const notice = await world.slack.message('looks gone');
  await editSource(world.context, 'acme', { rule: { watch: 'manual' } }, TESTER);
  await world.bot.deliver();
  const text = world.slack.textOf(world.slack.latest(notice));
  expect(text).toMatch(/looked gone[^]*This source is checked by hand, so the page is not read/);
  expect(text).not.toContain('New address');
  await world.ada.command('/monitor status');
  expect(world.slack.textOf(await world.ada.answer('0 failing'))).not.toContain('· failing');
});

test('arrows that are not all of the prices that went say so', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('Members pay €13.50 for the Coast pass. The usual price is €21.00.'));
  await world.change('acme', terms('Members pay €18.50 for the Highland pass. The usual price is €26.00.'));
  const card = await world.newest();
  expect(card.text).toBe('acme changed: €21.00 → €26.00, and other prices');
  expect(world.slack.textOf(card)).toContain('Other prices changed or went too');
});

test('so do arrows that leave out a percentage or a period', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('It costs €10.', 'You get 20% off the Coast pass.'));
  await world.change('acme', terms('It costs €12.', 'You get 25% back as a voucher.'));
  expect(world.slack.textOf(await world.newest())).toContain('€10 → €12\nOther figures changed or went too.');
});

test('the review export says that the accepted text is from another address', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await editSource(world.context, 'acme', { url: world.site.serve('/other', returns(14)) }, TESTER);
  await world.check('acme');
  expect((await world.cli('export-review')).out).toContain('The two texts are from different addresses, so some');
});

test('a setting that went with the partner is not put down to whoever changed the partner', async () => {
  const world = await startWorld();
  await world.add('acme', returns(30), { partner: 'Acme' });
  await world.cli('partner', 'set', 'Acme', '--owner', world.ben.id);
  await editSource(world.context, 'acme', { partner: 'Bolt' }, TESTER);
  expect((await world.cli('history', 'acme')).out).toContain(
    'changed the partner from “Acme” to “Bolt”, and so the inherited owner went from “U0BEN” to none',
  );
});
