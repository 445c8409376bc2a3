// What a message or a record sums up or leaves out must not make the rest untrue.
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { setClaim } from '../../src/flows/claims.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { editSource } from '../../src/flows/sources.js';
import { sourceState } from '../../src/flows/state/source-state.js';
import { candidateView } from '../../src/flows/views/candidates.js';
import { textOf } from '../../src/sandbox/slack/index.js';
import { endingOf } from '../../src/slack/messages/outcome-lines.js';
import { checkByHand, claim, costs, PRICED, returns, summariesOf, tickAt } from '../standing/support.js';
import { NO_IMPACT, startWorld, terms, TESTER, type World } from '../support/world.js';

test('loads that were redirected are not counted with those that were not', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.check('acme');
  const location = world.site.serve('/new', returns(30));
  await world.change('acme', { status: 302, headers: { location } });
  world.clock.advance(DAY);
  await world.change('acme', { status: 302, headers: { location: `${location}?visit=2` } });
  expect((await world.cli('history', 'acme')).out.trim().split('\n').at(-1)).toMatch(
    /needed review\. It was redirected to https:\S+\/new\. .*\(2 times\)$/,
  );
});

test('a value that two sources make wrong in the same way is named once', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  await claim(world, 'both', ['acme', 'bolt'], { returns: '30 days' });
  for (const id of ['acme', 'bolt']) world.site.serve(`/${id}`, returns(14));
  await world.check();
  expect(textOf(await world.slack.message('The same change on 2 pages')).match(/We still say/g)).toHaveLength(1);
  expect((await world.cli('claim', 'list')).out.match(/is still/g)).toHaveLength(1);
});

test('a card says that it leaves steps out, and which one Undo takes back', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const card = await world.newest();
  await world.decide('acme', { kind: 'escalate', to: world.ben.id, note: 'Look.' });
  await world.decide('acme', NO_IMPACT);
  await world.decide('acme', { kind: 'undo' });
  await checkByHand(world, 'acme');
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('2 more steps are in the history.');
  expect(JSON.stringify(world.slack.latest(card))).toContain('It takes back: Tess Tester escalated it.');
});

test('a change is held against the accepted variant too', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'));
  await claim(world, 'offer', ['acme'], { price: '€10' });
  for (const price of ['€12', '€10', '€12']) await world.change('acme', costs(price));
  await world.decide('acme', { ...NO_IMPACT, variant: true });
  for (const price of ['€10', '€15']) await world.change('acme', costs(price));
  const card = await world.newest();
  const against = 'Against another accepted text: €10 → €15.';
  expect(textOf(card)).toContain(against);
  expect(textOf(card)).toContain('“€10” (€10 → €15)');
  await world.ada.click(card, 'Accept');
  expect(textOf(await world.ada.dialog('What does it mean for us?'))).toContain(against);
  await world.decide('acme', NO_IMPACT);
  expect(textOf(world.slack.latest(card))).toContain(against);
});

test('a value that was mended to another plan’s old price is not called outdated', async () => {
  const world = await startWorld();
  const fares = (weekday: number, weekend: number) =>
    terms(`On weekdays the entry is €${weekday}.`, `At weekends you pay €${weekend} at the door.`);
  await world.watch('acme', fares(8, 10));
  await claim(world, 'entry', ['acme'], { weekday: '8 EUR', weekend: '10 EUR' });
  await world.change('acme', fares(10, 12));
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await claim(world, 'entry', ['acme'], { weekday: '10 EUR', weekend: '10 EUR' });
  expect((await world.cli('claim', 'list')).out.match(/Our \w+ is/g)).toEqual(['Our weekend is']);
  await claim(world, 'entry', ['acme'], { weekday: '10 EUR', weekend: '12 EUR' });
  await checkByHand(world, 'acme', { result: 'updated' });
  expect((await world.cli('claim', 'list')).out).toContain('Confirmed');

  await world.change('acme', fares(11, 12));
  expect((await world.cli('claim', 'list')).out).toContain('Our weekday is still “10 EUR” (€10 → €11)');
});

test('an open card says that its source is now checked by hand, and lapses for want of a check', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const card = await world.newest();
  await editSource(world.context, 'acme', { rule: { watch: 'manual' } }, TESTER);
  await world.pass(8 * DAY);
  expect(textOf(world.slack.latest(card))).toMatch(/so the page is not read[^]*Lapsed: no check by hand covers it/);
});

test('App Home says when it was drawn, and is drawn again on request', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  const home = await world.ada.openHome();
  expect(textOf(home)).toMatch(/0 to review.* As of Mar 2/);
  world.clock.advance(DAY);
  await world.change('acme', returns(14));
  await world.ada.click(home, 'Refresh');
  expect(textOf(await world.ada.home('1 to review'))).toContain('As of Mar 3');
});

test('a notice names the last day of a claim, which ends it whatever the source does', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await setClaim(world.context, { id: 'offer', sources: ['acme'], values: {}, until: '2026-03-03' }, TESTER);
  await world.change('acme', { status: 404 });
  const notice = await world.slack.message('looks gone');
  await checkByHand(world, 'acme');
  await world.bot.deliver();
  expect(textOf(world.slack.latest(notice))).toContain('Listed: offer (last day: Tue 3 Mar 2026)');
  await world.pass(2 * DAY);
  expect(textOf(world.slack.latest(notice))).toContain('Not listed: offer (its last day is over)');
});

test('a claim that its own check lists again, though the offer has ended, is said to be so', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  await world.change('acme', returns(14));
  await world.change('acme', { status: 404 });
  const notice = await world.slack.message('looks gone');
  await checkByHand(world, 'acme', { result: 'differs', pause: true });
  await world.ada.click(await world.ada.ask('/monitor claims'), 'Edit');
  await world.ada.click(await world.ada.dialog('offer'), 'Checked by hand');
  expect(textOf(await world.ada.dialog('What did you find?'))).toContain(
    'Somebody reported that acme has ended, or that our data differs. A check that passes overrules that for this claim.',
  );
  await recordCheck(world.context, { claim: 'offer' }, { result: 'matches', scope: 'All.' }, TESTER);
  await world.bot.deliver();
  expect(textOf(world.slack.latest(notice))).toMatch(
    /said that the offer has ended[^]*Listed by a check of its own: offer/,
  );
});

test('a card says what became of it, or of its update, on another card', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const first = await world.newest();
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await world.change('acme', returns(7));
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  expect(textOf(world.slack.latest(first))).toContain('That update is no longer awaited here');

  await world.watch('bolt', returns(30));
  await world.change('bolt', returns(14));
  const ended = await world.newest();
  await world.decide('bolt', { kind: 'undo' });
  await world.decide('bolt', { kind: 'reject', reason: 'wrong-page', note: 'Not ours.' });
  expect(textOf(world.slack.latest(ended))).toContain('This text was rejected as the wrong page, on another card.');
});

test('a claim that has ended is not counted among those that are about to', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const until of ['2026-03-08', '2026-03-09'])
    await setClaim(world.context, { id: `until-${until}`, sources: ['acme'], values: {}, until }, TESTER);
  await tickAt(world, '2026-03-06T12:00Z');
  const warning = await world.slack.message('2 claims: about to be unlisted');
  await tickAt(world, '2026-03-09T12:00Z');
  expect(textOf(world.slack.latest(warning))).toContain('1 claim: about to be unlisted');
});

test('a first version that is overdue needs nothing but its acceptance', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.decide('acme', { kind: 'undo' });
  await world.pass(15 * DAY);
  expect(textOf(await world.slack.message('has lapsed'))).toContain('until its first version is accepted.');
});

test('an open card names the earlier deadline of an update that is still owed', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  world.clock.advance(DAY);
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  world.clock.advance(2 * DAY);
  await world.change('acme', returns(7));
  expect(textOf(await world.newest())).toMatch(/Decide by Mar 19[^]*Update our data for another card by Mar 16/);
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  expect(textOf(await world.newest())).toContain('That includes the update that another card asked for.');
});

test('a claim that is unlisted already is not said to be about to be', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await setClaim(world.context, { id: 'offer', sources: ['acme'], values: {}, until: '2026-03-04' }, TESTER);
  await tickAt(world, '2026-03-03T12:00Z');
  const warning = await world.slack.message('has its last day');
  await checkByHand(world, 'acme', { result: 'differs' });
  await world.bot.deliver();
  expect(world.slack.latest(warning).text).toBe('offer: not listed');
  expect(textOf(world.slack.latest(warning))).toContain('At present it is not listed: a person reported');
});

async function withVariant(impact: 'none' | 'update') {
  const world = await startWorld();
  await world.watch('acme', costs('€10'));
  await claim(world, 'offer', ['acme'], { price: '€10' });
  for (const price of ['€12', '€10', '€12']) await world.change('acme', costs(price));
  await world.decide('acme', { ...NO_IMPACT, impact, variant: true });
  await world.change('acme', costs('€15'));
  return world;
}

test('a figure that two changes make wrong is marked as still right for both', async () => {
  const world = await withVariant('update');
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  const { claims } = await checkByHand(world, 'acme', { stillRight: { figures: ['€10'] } });
  expect(claims).toMatchObject([{ outdated: [], standing: 'confirmed' }]);
});

test('a change that is taken back names no successor where a variant may have come back', async () => {
  const world = await withVariant('none');
  await claim(world, 'offer', ['acme'], { price: '€15' });
  await world.change('acme', costs('€10'));
  expect(JSON.parse((await world.cli('claim', 'list', '--json')).out).outdated).toMatchObject([
    { was: '€15', now: null },
  ]);
});

test('a value’s name that is not allowed is refused with the rule for names', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await expect(claim(world, 'offer', ['acme'], { 'pay in': '€5' })).rejects.toThrow(/pay in: must be/);
});

test('an entry neither ends nor moves on with another plan’s price that happens to be equal', async () => {
  const world = await startWorld();
  const plans = (small: number, medium: number, large: number) =>
    terms(`<table><tr><td>Small<td>€${small}<tr><td>Medium<td>€${medium}<tr><td>Large<td>€${large}</table>`);
  const outdated = async () => JSON.parse((await world.cli('claim', 'list', '--json')).out).outdated;
  await world.watch('acme', plans(34, 29, 39));
  await claim(world, 'medium', ['acme'], { price: '€29' });
  await world.change('acme', plans(34, 34, 39));
  await world.decide('acme', { kind: 'accept', impact: 'update' });

  await world.change('acme', plans(36, 34, 39));
  expect(await outdated()).toMatchObject([{ was: '€29', now: null }]);
  await world.change('acme', plans(34, 34, 29));
  expect(await outdated()).toMatchObject([{ was: '€29', now: '€34' }]);
  await world.change('acme', plans(34, 35, 39));
  expect(await outdated()).toMatchObject([{ was: '€29', now: '€35' }]);
  await world.change('acme', plans(34, 29, 39));
  expect(await outdated()).toEqual([]);
});

test.each([
  ['of the source', (world: World) => world.ada.command('/monitor checked acme')],
  [
    'of a claim',
    async (world: World) => {
      await world.ada.click(await world.ada.ask('/monitor claims'), 'Edit');
      await world.ada.click(await world.ada.dialog('offer'), 'Checked by hand');
    },
  ],
])('a check %s that was begun before a change is not recorded for it', async (_of, begin) => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  await begin(world);
  await world.ada.dialog('What did you find?');
  await world.change('acme', returns(14));
  await world.ada.submit({ 'What did you find?': 'Our data matches', 'What did you compare?': 'All.' });
  expect(textOf(await world.ada.dialog(/recorded/))).toMatch(/Nothing was recorded[^]*changed/);
});

test('a warning that another lapse overtook says so, and comes again once that is over', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await tickAt(world, '2026-03-13T12:00Z');
  const warning = await world.slack.message('acme lapses on Mar 16');
  await checkByHand(world, 'acme', { result: 'differs' });
  await world.tick();
  expect(textOf(world.slack.latest(warning))).toContain('It lapsed sooner');
  await checkByHand(world, 'acme');
  await world.tick();
  expect(textOf(await world.newest())).toContain('acme lapses on Mar 16');
});

test('“No impact” ends the entry that it was said of, while an earlier update is outstanding', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'));
  await claim(world, 'offer', ['acme'], { price: '€10' });
  await world.change('acme', costs('€12'));
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await claim(world, 'offer', ['acme'], { price: '€12' });
  await world.change('acme', costs('€15'));
  await world.decide('acme', NO_IMPACT);
  expect(JSON.parse((await world.cli('claim', 'list', '--json')).out).outdated).toEqual([]);
});

test('a claim that failed its check stays unlisted when its source is exchanged', async () => {
  const world = await startWorld({ mode: null });
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  await claim(world, 'offer', ['acme']);
  await recordCheck(world.context, { claim: 'offer' }, { result: 'differs', scope: 'Our price.' }, TESTER);
  expect((await claim(world, 'offer', ['bolt'])).status).toMatchObject({ listed: false, reason: 'check_failed' });
  const { claims } = await recordCheck(world.context, { claim: 'offer' }, { result: 'updated', scope: 'It.' }, TESTER);
  expect(claims).toMatchObject([{ standing: 'confirmed' }]);
});

test('where variants are accepted, no card says which of them the page shows', async () => {
  const world = await startWorld();
  const fee = (euros: number) => terms(`The fee is €${euros}.`);
  await world.watch('acme', fee(84));
  await world.change('acme', fee(90));
  const accepted = await world.newest();
  for (const euros of [84, 90]) await world.change('acme', fee(euros));
  await world.decide('acme', { kind: 'accept', impact: 'update', variant: true });
  await world.change('acme', fee(100));
  const reverted = await world.newest();
  await world.change('acme', fee(84));
  await world.bot.deliver();
  expect(textOf(world.slack.latest(reverted))).toContain('the page went back to one of the accepted variants');
  expect(textOf(world.slack.latest(accepted))).toContain('The page may show another variant');

  await world.change('acme', fee(120));
  await world.decide('acme', NO_IMPACT);
  await world.bot.deliver();
  const [{ id }] = (
    await world.context.store.candidates.ofSubject((await sourceState(world.context.store, 'acme')).own.id)
  ).filter(({ status }) => status === 'reverted');
  expect(endingOf(await candidateView(world.context, id))).toContain('one of the accepted variants');
});

test('a claim with a failed check and no wrong figure is not counted as outdated', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  await world.tick();
  await recordCheck(world.context, { claim: 'offer' }, { result: 'differs', scope: 'All.' }, TESTER);
  await world.pass(DAY);
  for (const text of [textOf(await world.ada.openHome()), summariesOf(world).at(-1)]) {
    expect(text).toMatch(/Claims with a failed check \(1\)/);
    expect(text).not.toMatch(/outdated/i);
  }
});

test('the review export says that a check has failed', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await checkByHand(world, 'acme', { result: 'differs' });
  expect((await world.cli('export-review')).out).toContain('Its last check failed: a person reported');
});

test('the summary does not count a wrong page as a change', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.tick();
  await world.pass(DAY);
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not ours.' });
  await world.change('acme', returns(30));
  await world.pass(DAY);
  expect(summariesOf(world).at(-1)).toMatch(/1 unchanged, 0 changed[^]*Recovered/);
  expect(summariesOf(world).at(-1)).not.toContain('New to review');
});

test('a shared card names the update that one of its pages still owes for another card', async () => {
  const world = await startWorld();
  await world.shareChange(returns(30), returns(14));
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await world.decide('bolt', NO_IMPACT);
  world.clock.advance(3 * DAY);
  for (const id of ['acme', 'bolt']) world.site.serve(`/${id}`, returns(7));
  await world.check();
  const card = await world.slack.message('14 days → 7 days');
  expect(textOf(card)).toContain('Our data is still to be updated for another card: acme\n');
});

test('later steps do not push the first of two acceptances off the card', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await editSource(world.context, 'acme', { approvals: 2 }, TESTER);
  await world.change('acme', returns(14));
  const card = await world.newest();
  await world.decide('acme', NO_IMPACT);
  const approval = /Tess Tester .*/.exec(textOf(world.slack.latest(card)))![0];
  for (const note of ['Look.', 'Look again.', 'Well?', 'Please.'])
    await world.decide('acme', { kind: 'escalate', to: world.ben.id, note });
  expect(textOf(world.slack.latest(card))).toContain(approval);
});

test('a day after the last load is not given that load’s text', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  world.clock.advance(6 * DAY);
  expect((await world.cli('on', 'acme', '2026-03-06')).out).toMatch(
    /showed\n {2}Not known: no load read the page then\.\n {2}Text 1, in the load of/,
  );
});

test('a claim whose update is made is not at stake on that card because another of its sources changes', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  await claim(world, 'both', ['acme', 'bolt']);
  await claim(world, 'one', ['acme']);
  await world.change('acme', returns(14));
  const card = await world.newest();
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await recordCheck(world.context, { claim: 'both' }, { result: 'updated', scope: 'All.' }, TESTER);
  await world.change('bolt', returns(20));
  expect(textOf(world.slack.latest(card))).toMatch(/Claims at stake: one\nListed by a check of its own: both/);
});

test('the notice of a claim’s own lapse names another cause that keeps it unlisted', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€9' });
  await world.pass(DAY);
  await world.change('acme', costs('€12'));
  await world.pass(13 * DAY);
  const notice = await world.slack.message('offer has lapsed');
  await world.pass(2 * DAY);
  expect(textOf(world.slack.latest(notice))).toContain(
    'the update of our data was not completed in time; and a review was not completed in time.',
  );
});

test('a request that still waits says what agreeing would leave as it is', async () => {
  const world = await startWorld();
  await world.cli('partner', 'set', 'Acme', '--approvals', '2');
  for (const id of ['acme', 'bolt']) await world.add(id, returns(30), { partner: 'Acme' });
  await world.ada.command('/monitor partner Acme');
  await world.ada.submit({ approvals: 'One person' });
  const request = await world.slack.message('one approval would be enough');
  await editSource(world.context, 'bolt', { approvals: 2 }, TESTER);
  await world.bot.deliver();
  expect(textOf(world.slack.latest(request))).toContain('Even if somebody agrees, a new version needs two: bolt');
});

test.each([
  ['Dogs cost €1.50. 4 dogs at most.', '€1.00 → €1.50, 3 dogs → 4 dogs.'],
  ['Dogs cost €1.50. 4 dogs at least.', ', and more.'],
])('“and more” is said only of more, in “%s”', async (line, words) => {
  const world = await startWorld();
  await world.watch('acme', terms('Cats are free.</p><p>Dogs cost €1.00. 3 dogs at most.'));
  await world.change('acme', terms('Cats are dear.</p><p>Dogs cost €1.00. 3 dogs at most.'));
  await world.change('acme', terms(`Cats are dear.</p><p>${line}`));
  expect(/Since the previous changed text: .*/.exec(textOf(await world.newest()))[0]).toContain(words);
});

test('a card that was due before it was seen says when its review began', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30), { reviewDays: 2 });
  await world.change('acme', returns(14));
  expect(textOf(await world.newest())).not.toContain('The review began');
  await world.pass(3 * DAY);
  await world.change('acme', returns(10));
  expect(textOf(await world.slack.message('30 days → 10 days'))).toMatch(
    /The review began on .*, with an earlier version/,
  );
});

test('swapped column heads say that prices without an arrow moved too, and Show all has every arrow', async () => {
  const world = await startWorld();
  const rows = ['Exchange<td>€5<td>€10', 'Refund<td>€6<td>€11', 'Upgrade<td>€7<td>€12'];
  const fees = (heads: string, last: string) =>
    terms(
      `Our fees.</p><table><tr><th>Service<th>${heads}<tr><td>${[...rows, last].join('<tr><td>')}</table><p>Ask us.`,
    );
  const swap = async (id: string, last: string) => {
    await world.watch(id, fees('Online<th>Counter', last));
    await world.change(id, fees('Counter<th>Online', last));
    return world.newest();
  };
  expect(textOf(await swap('acme', 'Reprint<td>Free<td>€2'))).toContain('Other prices changed or went too.');
  const card = await swap('bolt', 'Seat<td>€2<td>€2<tr><td>Bike<td>€3<td>€4');
  expect(textOf(card)).toContain('and 4 more figures');
  expect(textOf(card)).not.toContain('Other prices');
  await world.ada.click(card, 'Show all');
  expect(textOf(await world.ada.dialog('Struck-out words')).match(/ → /g)).toHaveLength(8);
});

test('an entry from a version that has been superseded does not pass for an edit of the open card', async () => {
  const world = await startWorld();
  const page = (fee: number, days: number) => terms(`The fee is €${fee}.`, `Cancel within ${days} days.`);
  await world.watch('acme', page(18, 30));
  await claim(world, 'offer', ['acme']);
  await world.change('acme', page(19, 30));
  await claim(world, 'offer', ['acme'], { fee: '€19' });
  await world.change('acme', page(18, 14));
  expect(textOf(await world.slack.message('30 days → 14 days'))).toContain(
    '(€19 → €18; €19 was in an undecided version)',
  );
});

test.each([
  ['It takes between 3 and 5 days.', 'It takes between 4 and 7 days.', 'between 3 and 5 days → between 4 and 7 days'],
  ['It costs between €10 and €20.', 'It costs between €10 and €25.', 'between €10 and €20 → between €10 and €25'],
  ['The rate is 1/2 of the price.', 'The rate is 1/3 of the price.', 'changed\nAcme terms'],
])('a headline has no half of a range or a fraction: %s', async (before, after, words) => {
  const world = await startWorld();
  await world.watch('acme', terms(before));
  await world.change('acme', terms(after));
  expect(textOf(await world.newest())).toContain(words);
});
