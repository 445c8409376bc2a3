import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { DAY, iso } from '../../src/core/time.js';
import { setClaim } from '../../src/flows/claims.js';
import { editSource } from '../../src/flows/sources.js';
import { listClaims } from '../../src/flows/views/claims.js';
import { claimJson } from '../../src/present/json.js';
import { textOf } from '../../src/sandbox/slack/index.js';
import { START } from '../support/clock.js';
import { expectMessagesCurrent } from '../support/messages.js';
import { NO_IMPACT, startWorld, terms, TESTER } from '../support/world.js';
import { cardText, listed, offer, ours, OURS, PERIOD, PRICE, quotes, row, UPDATE, withOurPage } from './our-page.js';
import { addManual, checkByHand, claim, costs, PRICED, returns, saying, summariesOf, tickAt } from './support.js';

test('with no field, a change names our two sentences, and mending both confirms the claim', async () => {
  const world = await startWorld();
  const { ada } = world;
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 14));
  const card = await world.newest();
  expect(textOf(card)).toContain(`We still say on our page for Best fibre deals: “${PRICE}” (€29.90 → €34.90)`);
  expect((await row(world)).outdated).toEqual([
    { source: 'acme', was: '€29.90', now: '€34.90', where: 'page', quote: PRICE },
    { source: 'acme', was: '30 days', now: '14 days', where: 'page', quote: PERIOD },
  ]);
  expect((await world.cli('export-review')).out).toContain(
    `fibre: Our page still says “${PERIOD}” (30 days → 14 days)`,
  );

  await ada.click(card, 'Accept');
  await ada.dialog(PERIOD);
  await ada.submit({ 'What does it mean for us?': 'Our data must be updated' });
  await world.bot.deliver();
  expect(await row(world)).toMatchObject({ reason: 'update_needed' });

  world.site.serve(OURS, ours('Our tip: fibre for 34,90 € a month.', PERIOD));
  await ada.click(world.slack.latest(card.ts), 'Data updated');
  await ada.submit({ 'What did you update?': 'The price' });
  const answer = textOf(await ada.dialog('this still looks wrong'));
  expect([answer.includes(PERIOD), answer.includes(PRICE)]).toEqual([true, false]);
  expect(await row(world)).toMatchObject({
    standing: 'under_review',
    reason: 'values_differ',
    outdated: [{ quote: PERIOD }],
  });
  await world.pass(DAY);
  await world.pass(DAY);
  expect(summariesOf(world).at(-1)).toContain(
    `Best fibre deals: Lapses on Mon 16 Mar 2026, 10:00 at the latest. Our page still says “${PERIOD}”`,
  );
  expect(textOf(await world.ben.openHome())).toMatch(/Outdated \(1\)\nBest fibre deals\nOur page still says/);
  expect(cardText(world, card)).toContain(PERIOD);
  await expectMessagesCurrent(world);

  world.site.serve(OURS, ours('Our tip: fibre for 34,90 € a month.', 'Try it for two weeks.'));
  await ada.submit();
  await ada.dialog('Confirmed');
  expect(await row(world)).toMatchObject({ standing: 'confirmed', outdated: [] });
  await world.bot.deliver();
  expect(cardText(world, card)).not.toMatch(/We still say|Data updated/);
  await expectMessagesCurrent(world);
});

test('an entry ends with no impact, still right or the return of its figure, and an undo brings it back', async () => {
  const world = await startWorld();
  const { ada } = world;
  await withOurPage(world);
  await world.change('acme', offer('<del>€29.90</del> €19.90', 30));
  expect((await row(world)).outdated).toMatchObject([{ was: '€29.90', now: '€19.90' }]);
  await world.decide('acme', NO_IMPACT);
  expect(await row(world)).toMatchObject({ standing: 'confirmed', outdated: [] });
  await world.decide('acme', { kind: 'undo' });
  expect(await quotes(world)).toEqual([PRICE]);

  await world.decide('acme', UPDATE);
  await world.change('acme', offer('€39.90', 14));
  const card = await world.newest();
  expect((await row(world)).outdated).toMatchObject([{ was: '€29.90', now: '€39.90' }, { was: '30 days' }]);
  await world.decide('acme', UPDATE);
  await ada.click(world.slack.latest(card.ts), 'Data updated');
  await ada.submit({ '“30-day”': 'Still right', 'What did you update?': 'The trial is our own' });
  await ada.dialog('this still looks wrong');
  await world.bot.deliver();
  expect(cardText(world, card)).toMatch(/Ada.* checked our data.*\(still right: “30-day”\)/);
  expect(await quotes(world)).toEqual([PRICE]);

  await world.change('acme', offer('€29.90', 14));
  await world.decide('acme', NO_IMPACT);
  expect(await row(world)).toMatchObject({ standing: 'confirmed', outdated: [] });

  await world.change('acme', offer('€9.90', 14));
  await world.decide('acme', UPDATE);
  const check = (figure: string) =>
    world.cli(
      'record-check',
      'acme',
      '--by',
      'Ben',
      '--result',
      'matches',
      '--scope',
      'All',
      '--still-right',
      figure,
      '--json',
    );
  expect(await check('€129.90')).toMatchObject({ status: 2, err: expect.stringContaining('These are: 29.90 EUR.') });
  expect((await check('29,90 €')).rows).toMatchObject([{ by: 'Ben', stillRight: [{ claim: 'fibre', quote: PRICE }] }]);
  expect(await row(world)).toMatchObject({ standing: 'confirmed', outdated: [] });
  await world.bot.deliver();
  await expectMessagesCurrent(world);
});

test('a page of ours that cannot be read is said, and is held against the change once it can be', async () => {
  const world = await startWorld();
  await world.watch('acme', offer('€29.90', 30));
  const set = await world.cli('claim', 'set', 'fibre', '--source', 'acme', '--page', OURS);
  expect(set.out).toMatch(/Under review: we do not know what our page says.*\n {2}Our page could not be read: .*404/);
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain(
    'fibre · Under review: we do not know what our page says',
  );
  await world.change('acme', offer('€34.90', 30));
  expect(textOf(await world.newest())).toContain('Not compared: fibre. Our page could not be read');
  await world.decide('acme', UPDATE);
  await checkByHand(world, 'acme', { result: 'updated' });
  expect(await row(world)).toMatchObject({
    reason: 'unreadable',
    listed: true,
    pageError: expect.stringContaining('404'),
  });
  expect(textOf(await world.ada.openHome())).toContain('Claims whose page cannot be read (1)');

  world.site.serve(OURS, ours(PRICE));
  await world.pass(DAY);
  expect(await row(world)).toMatchObject({ reason: 'values_differ', pageError: null, outdated: [{ quote: PRICE }] });
  world.site.serve(OURS, { status: 503 });
  await world.check('acme');
  expect(await row(world)).toMatchObject({ pageError: expect.stringContaining('503'), outdated: [{ quote: PRICE }] });
  await expectMessagesCurrent(world);
});

test('a value that is left in, mistyped or edited later is objected to, queued, and lapses', async () => {
  const world = await startWorld();
  const { ada } = world;
  await world.watch('acme', costs('€29.90'), PRICED);
  await claim(world, 'fibre', ['acme'], { price: '€29.90' });
  await world.change('acme', costs('€34.90'));
  const card = await world.newest();
  await world.decide('acme', UPDATE);

  await ada.click(world.slack.latest(card.ts), 'Data updated');
  for (const price of ['€29.90', '€43.90']) {
    await ada.submit({ 'What did you update?': 'The price', price });
    await ada.dialog(
      new RegExp(`this still looks wrong[^]*Our price is “${price}”, but the accepted text says “€34.90”`),
    );
    expect(await row(world)).toMatchObject({ standing: 'under_review', reason: 'values_differ' });
  }
  await ada.submit({ price: '34.90 EUR' });
  await ada.dialog('Confirmed');
  await ada.cancel();
  expect(await row(world)).toMatchObject({ standing: 'confirmed' });

  await world.pass(DAY);
  await claim(world, 'fibre', ['acme'], { price: '€1.00' });
  expect(textOf(await ada.ask('/monitor claims'))).toMatch(
    /price: €1.00\nOur price is “€1.00”, but the accepted text says “€34.90”/,
  );
  expect(textOf(await ada.openHome())).toContain('Outdated (1)');
  for (const days of [5, 5, 3]) await world.pass(days * DAY);
  expect(await row(world)).toMatchObject({ reason: 'values_differ', validUntil: iso(START + 15 * DAY) });
  expect(saying(world.slack.messages(), /fibre lapses on .*unless our data is updated/)).toHaveLength(1);
  await world.pass(DAY);
  expect(await row(world)).toMatchObject({ standing: 'lapsed', reason: 'update_overdue' });
  expect([await listed(world, true), await listed(world, false)]).toEqual([[], ['fibre']]);
  await claim(world, 'fibre', ['acme'], { price: '€34.90' });
  await world.bot.deliver();
  expect(await listed(world, true)).toEqual(['fibre']);
  await expectMessagesCurrent(world);
});

test('when the page takes back a change that we had followed, an update is needed again and people are told', async () => {
  const world = await startWorld();
  const page = world.site.serve(OURS, ours(PERIOD));
  const following = {
    checked: () => checkByHand(world, 'checked', { result: 'updated' }),
    edited: () => claim(world, 'edited', ['edited'], { returns: '14 days' }),
    rewritten: () => world.site.serve(OURS, ours('There is a 14-day trial.')),
    untouched: () => undefined,
  };
  for (const [id, follow] of Object.entries(following)) {
    await world.watch(id, terms(`${id}: you may return goods within 30 days.`));
    const says = id === 'rewritten' ? { page } : { values: { returns: '30 days' } };
    await setClaim(world.context, { id, sources: [id], ...says }, TESTER);
    await world.change(id, terms(`${id}: you may return goods within 14 days.`));
    await follow();
    await world.change(id, terms(`${id}: you may return goods within 30 days.`));
  }
  const rows = (await listClaims(world.context)).map(claimJson);
  expect(rows).toMatchObject([
    { claim: 'checked', reason: 'update_needed' },
    { claim: 'edited', reason: 'values_differ', outdated: [{ was: '14 days', now: '30 days', where: 'returns' }] },
    { claim: 'rewritten', reason: 'values_differ', outdated: [{ quote: 'There is a 14-day trial.' }] },
    { claim: 'untouched', standing: 'confirmed' },
  ]);
  const alerts = () => saying(world.slack.messages(), 'Our data must be compared again');
  expect(alerts()).toHaveLength(3);
  await checkByHand(world, 'checked', { result: 'updated' });
  await claim(world, 'edited', ['edited'], { returns: '30 days' });
  await world.bot.deliver();
  expect(alerts()).toEqual([expect.stringContaining('14-day trial')]);
  await expectMessagesCurrent(world);
});

test('a value that an earlier release stored is not confirmed while it differs, even before the first run', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', costs('€29.90'), PRICED);
  await claim(world, 'fibre', ['acme'], { price: '€1.00' });
  await world.context.store.database.db.execute(sql`update claim_sources set assessment = null, lapses_at = null`);
  expect(await row(world)).toMatchObject({ reason: 'values_differ' });
  await world.tick();
  expect(await world.context.store.claims.unassessedSources()).toEqual([]);
});

test('two editors keep each other’s changes to a claim, and a real conflict is refused', async () => {
  const world = await startWorld();
  const { ada, ben } = world;
  await world.watch('acme', costs('€29.90'), PRICED);
  await claim(world, 'fibre', ['acme'], { price: '€19.90', speed: '100 Mbit/s' });
  const open = async () => {
    for (const person of [ada, ben]) await person.click(await person.ask('/monitor claims fib'), 'Edit');
    await Promise.all([ada.dialog('Edit claim'), ben.dialog('Edit claim')]);
  };
  await open();
  await ada.submit({ price: '€29.90' });
  await ben.submit({ speed: '250 Mbit/s', 'Valid until': '31 May 2026' });
  expect(await row(world)).toMatchObject({ values: { price: '€29.90', speed: '250 Mbit/s' }, until: '2026-05-31' });
  await Promise.all([ada.cancel(), ben.cancel()]);

  await open();
  await ada.submit({ speed: '500 Mbit/s' });
  expect((await ben.submit({ speed: '1 Gbit/s', 'Valid until': '03/05/2026' })).errors['Valid until']).toContain(
    'can mean',
  );
  expect((await ben.submit({ 'Valid until': '2026-05-03' })).errors.speed).toContain('changed this to “500 Mbit/s”');
  expect(await row(world)).toMatchObject({ values: { speed: '500 Mbit/s' }, until: '2026-05-31' });

  await ben.click(await ben.dialog(), 'Data updated');
  await ben.dialog('What did you update?');
  await claim(world, 'fibre', ['acme'], { price: '29.90 EUR', speed: '2 Gbit/s' });
  expect((await ben.submit({ 'What did you update?': 'Speed', speed: '1 Gbit/s' })).errors.speed).toContain(
    '“2 Gbit/s”',
  );
  await ben.submit({ speed: '500 Mbit/s', price: '€29.90' });
  expect(await row(world)).toMatchObject({
    values: { price: '29.90 EUR', speed: '2 Gbit/s' },
    until: '2026-05-31',
    lastChecked: iso(START),
  });
});

test('a claim is warned of before its last day, and unlisted when that ends, even while the bot is stopped', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const id of ['spring', 'extended'])
    await world.cli('claim', 'set', id, '--source', 'acme', '--until', '2026-03-05');
  const end = Date.parse('2026-03-06T00:00+01:00');
  await tickAt(world, end - 2 * DAY - 1);
  expect(saying(world.slack.messages(), 'is unlisted when')).toEqual([]);
  expect(textOf(await world.ada.openHome())).toContain('Ending soon (2)');
  await world.pass(1);
  expect(saying(world.slack.messages(), 'spring has its last day on Thu 5 Mar 2026')).toHaveLength(1);
  await world.cli('claim', 'set', 'extended', '--source', 'acme', '--until', '');
  await world.cli('claim', 'set', 'spring', '--source', 'acme', '--name', 'Spring offer');

  await world.stop();
  world.clock.advance(2 * DAY - 1);
  const spring = async () => (await world.cli('claim', 'list', '--json')).rows[1];
  expect(await spring()).toMatchObject({ listed: true, validUntil: iso(end), until: '2026-03-05' });
  world.clock.advance(1);
  expect(await spring()).toMatchObject({ standing: 'lapsed', reason: 'ended', listed: false });

  await world.start();
  await world.tick();
  await world.tick();
  expect(await listed(world, true)).toEqual(['extended']);
  expect(saying(world.slack.messages(), 'Spring offer had its last day on Thu 5 Mar 2026')).toHaveLength(1);

  await world.cli('claim', 'set', 'extended', '--source', 'acme', '--until', '2026-03-06');
  await world.pass(DAY);
  expect(saying(world.slack.messages(), 'extended had its last day on Fri 6 Mar 2026')).toHaveLength(1);
  await expectMessagesCurrent(world);
});

test('a claim’s check judges that claim alone, and the last of them ends the source’s update', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30), { checkDays: 8 });
  await addManual(world, 'members', { checkDays: 10 });
  await claim(world, 'a', ['acme', 'members']);
  await claim(world, 'b', ['acme']);
  await world.change('acme', returns(14));
  await world.decide('acme', UPDATE);
  const check = (id: string, result: string) =>
    world.cli('record-check', id, '--claim', '--by', 'Ada', '--result', result, '--scope', 'All', '--json');

  expect((await check('a', 'updated')).rows).toMatchObject([{ source: 'acme', claim: 'a' }, { source: 'members' }]);
  expect(await row(world, 'a')).toMatchObject({ standing: 'confirmed', lastChecked: iso(START) });
  expect(await row(world, 'b')).toMatchObject({ reason: 'update_needed', lastChecked: null });
  expect(await world.status('acme')).toMatchObject({ reason: 'update_needed', lastChecked: null });
  await check('b', 'differs');
  expect([await listed(world, true), await listed(world, false)]).toEqual([['a'], ['b']]);
  await check('b', 'updated');
  expect(await world.status('acme')).toMatchObject({ standing: 'confirmed' });
  expect(textOf(await world.ada.openHome())).not.toContain('To check by hand');

  await world.pass(6 * DAY);
  expect(textOf(await world.ada.openHome())).toContain('To check by hand (1)\nacme');
  await world.pass(4 * DAY);
  expect(await row(world, 'a')).toMatchObject({ listed: false });
  expect(await listed(world, true)).toEqual(['b']);
  await checkByHand(world, 'members');
  expect(await listed(world, true)).toEqual(['a', 'b']);
  expect((await world.cli('verify')).status).toBe(0);
});

test('a second change shows what the first has left wrong, and the price in between confirms nothing', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 30));
  const first = await world.newest();
  await world.decide('acme', UPDATE);
  await world.change('acme', offer('€37.90', 30));
  const second = await world.newest();
  expect(textOf(second)).toContain(`“${PRICE}” (€29.90 → €37.90)`);
  await world.ada.click(second, 'Accept');
  await world.ada.dialog('not ended by what you choose here');
  await world.decide('acme', NO_IMPACT);
  expect(cardText(world, first)).toContain('Another text has been read since');

  for (const [price, standing] of [
    ['34.90', 'under_review'],
    ['37.90', 'confirmed'],
  ]) {
    world.site.serve(OURS, ours(`Our tip: ${price} EUR.`, PERIOD));
    await checkByHand(world, 'acme', { result: 'updated' });
    expect(await row(world)).toMatchObject({ standing });
    if (standing === 'confirmed') break;
    expect(textOf(await world.ada.ask('/monitor status acme'))).toContain('The claim Best fibre deals · Under review');
  }
  await world.bot.deliver();
  await expectMessagesCurrent(world);
});

test('a last day that the partner moves is outdated, and is mended in “Data updated”', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('The offer ends on 31 May 2026.'));
  await setClaim(world.context, { id: 'fibre', sources: ['acme'], until: '2026-05-31' }, TESTER);
  await world.change('acme', terms('The offer ends on 15 April 2026.'));
  const card = await world.newest();
  expect(textOf(card)).toContain('We still say as last day of fibre: “2026-05-31” (31 May 2026 → 15 April 2026)');
  await world.decide('acme', UPDATE);
  await world.ada.click(world.slack.latest(card.ts), 'Data updated');
  await world.ada.submit({ 'What did you update?': 'Nothing' });
  expect(await row(world)).toMatchObject({ reason: 'values_differ', outdated: [{ where: 'last day' }] });
  expect((await world.ada.submit({ 'last day': 'soon' })).errors).toHaveProperty('last day');
  await world.ada.submit({ 'last day': '15 April 2026' });
  expect(await row(world)).toMatchObject({ standing: 'confirmed', until: '2026-04-15', outdated: [] });
});

test('an undo below a newer change names only what differs from the page as it is', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€36.90', 14));
  await world.decide('acme', UPDATE);
  world.site.serve(OURS, ours('Only 36.90 EUR.', 'There is a 14-day trial.'));
  await world.change('acme', offer('€36.90', 7));
  await world.decide('acme', { kind: 'undo' });
  expect((await row(world)).outdated).toMatchObject([{ was: '14 days', now: '7 days' }]);
});

test('a failure of our own page sends nobody to a partner', async () => {
  const world = await startWorld();
  await withOurPage(world);
  world.site.remove(OURS);
  await world.check();
  expect((await row(world)).pageError).toBe('Our page could not be read: The page was not found (HTTP 404 Not Found).');
});

test('an edit of the rule neither outdates a figure nor hides what became of one', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await editSource(world.context, 'acme', { rule: { dropLines: ['cancel within'] } }, TESTER);
  await world.change('acme', offer('€34.90', 30));
  expect((await row(world)).outdated).toMatchObject([{ was: '€29.90', now: '€34.90' }]);
  await world.change('acme', offer('€39.90', 14));
  expect((await row(world)).outdated).toMatchObject([{ now: '€39.90' }, { was: '30 days', now: '14 days' }]);
});

test('“No impact” clears no entry unseen, not even that of a claim that has ended', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€29.90', 10));
  const card = await world.newest();
  await setClaim(world.context, { id: 'fibre', sources: ['acme'], until: '2026-03-01' }, TESTER);
  await world.ada.click(card, 'Accept');
  expect(textOf(await world.ada.dialog('“No impact” says'))).toContain(PERIOD);
});

test.each([
  ['said it all along', 'Fibre 500 for 29.90 EUR.', []],
  ['took it over', 'Fibre 500 for 29.90 EUR. Fibre 250 for €29.90.', ['Fibre 250 for €29.90.']],
])('a figure that is taken back in one row and stands in another, where we %s', async (_, meanwhile, wrong) => {
  const world = await startWorld();
  const rows = (small: string) => terms(`Fibre 250: ${small}`, 'Fibre 500: €29.90');
  await world.watch('acme', rows('€24.90'));
  const page = world.site.serve(OURS, terms('Fibre 500 for 29.90 EUR.'));
  await setClaim(world.context, { id: 'fibre', sources: ['acme'], page }, TESTER);
  await world.change('acme', rows('€29.90'));
  world.site.serve(OURS, terms(meanwhile));
  await world.change('acme', rows('€24.90'));
  expect(await quotes(world)).toEqual(wrong);
  expect(
    world.slack
      .messages()
      .flatMap((card) => world.slack.thread(card))
      .filter(({ text }) => text.includes('took a change back')),
  ).toHaveLength(wrong.length);
});

test('a check that leaves the claim wrong does not put off the deadline on the card', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€29.90', 14));
  const card = await world.newest();
  await world.pass(5 * DAY);
  await world.decide('acme', UPDATE);
  await checkByHand(world, 'acme', { result: 'updated' });
  await world.pass(5 * DAY);
  expect(await row(world)).toMatchObject({ reason: 'values_differ', validUntil: iso(START + 14 * DAY) });
  expect(cardText(world, card)).toContain('Update our data by Mar 16');
  await world.pass(4 * DAY);
  await expectMessagesCurrent(world);
  expect(textOf(await world.ada.openHome())).toMatch(/Overdue, due .* · Lapsed, and not listed/);
  for (const result of ['updated', 'matches', 'updated']) await checkByHand(world, 'acme', { result });
  await world.bot.deliver();
  expect(cardText(world, card)).toContain('Tess Tester accepted the change');
  const notice = await world.slack.message('Best fibre deals has lapsed');
  await world.change('acme', offer('€29.90', 7));
  await world.decide('acme', UPDATE);
  expect(cardText(world, notice)).toContain('has lapsed');
  const newer = await world.slack.message('14 days → 7 days');
  await world.decide('acme', { kind: 'undo' });
  expect(cardText(world, newer)).toContain('Undone: Tess Tester accepted the change');
});

test('who says that our data matches, and then that a figure is still right, has updated nothing', async () => {
  const world = await startWorld();
  const { ada } = world;
  await withOurPage(world);
  await world.change('acme', offer('€29.90', 14));
  await world.decide('acme', UPDATE);
  await ada.command('/monitor checked acme');
  await ada.submit({ 'What did you find?': 'Our data matches', 'What did you compare?': 'The price.' });
  await ada.dialog('this still looks wrong');
  await ada.submit({ '“30-day”': ['Still right'] });
  await ada.dialog('Your check is recorded.');
  await world.cli('record-check', 'fibre', '--claim', '--by', 'Tess', '--result', 'matches', '--scope', 'All.');
  const { out } = await world.cli('history', 'acme');
  expect(out).toContain('it matches (still right: “30-day”)');
  expect(out).toContain('checked the claim “Best fibre deals”');
  await world.decide('acme', { kind: 'undo' });
  expect(await quotes(world)).toEqual([]);
});

test('a change that an undo has voided does not call outdated what the page says', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 14));
  await world.decide('acme', UPDATE);
  await world.change('acme', offer('€29.90', 30));
  await world.decide('acme', { kind: 'undo' });
  await world.change('acme', offer('€31.90', 30));
  await world.decide('acme', { kind: 'escalate', to: 'U0BEN', note: 'Yours.' });
  await world.decide('acme', { kind: 'undo' });
  expect((await row(world)).outdated).toMatchObject([{ was: '€29.90', now: '€31.90' }]);
});

test('a figure in a sentence about something else is no successor', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', terms('You may cancel within 30 days of activation and receive a full refund.'));
  await claim(world, 'fibre', ['acme'], { trial: '30 days' });
  await world.change('acme', terms('The router ships within 5 days of the order.'));
  expect((await row(world)).outdated).toMatchObject([{ was: '30 days', now: null }]);
});

test('a check that leaves an overdue claim wrong does not list it again', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€29.90', 14));
  await world.pass(15 * DAY);
  await world.decide('acme', UPDATE);
  await checkByHand(world, 'acme', { result: 'updated' });
  expect(await row(world)).toMatchObject({ listed: false, reason: 'update_overdue' });
  world.site.serve(OURS, ours(PRICE));
  await checkByHand(world, 'acme', { result: 'updated' });
  expect(await row(world)).toMatchObject({ standing: 'confirmed' });
});

test('a claim that stays unlisted after an undo is not told that its lapse is over, or what alone would end it', async () => {
  const world = await startWorld();
  const { ada, slack } = world;
  await withOurPage(world);
  await world.change('acme', offer('€29.90', 14));
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await checkByHand(world, 'acme', { result: 'updated' });
  for (const days of [5, 5, 3.5, 1]) await world.pass(days * DAY);
  const notice = await slack.message('has lapsed, and is not listed');
  await world.decide('acme', { kind: 'undo' });
  expect(textOf(slack.latest(notice))).toContain('At present it is not listed: a review was not completed in time.');
  expect(saying(slack.messages(), /lapse is over|no longer applies/)).toEqual([]);

  await ada.command('/monitor checked acme');
  await ada.submit({ result: 'Our data matches', scope: 'All.' });
  expect(textOf(await ada.dialog('still looks wrong'))).toContain(
    'Not listed: Best fibre deals (a review was not completed in time)',
  );
});

test('a claim that lapses while our page is down is not simply said to lack an update', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 30));
  await world.decide('acme', UPDATE);
  world.site.serve(OURS, { status: 500 });
  await checkByHand(world, 'acme', { result: 'updated' });
  await world.pass(15 * DAY);
  expect(textOf(await world.slack.message('has lapsed, and is not listed'))).toContain(
    'Our page cannot be read, so an update of it is not seen.',
  );
  expect((await world.cli('on', 'acme', '2026-03-10')).out).toContain(`Before that, ${OURS} showed our text 1`);
});
