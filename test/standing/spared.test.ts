// Which places that state a changed figure are right all the same, and which are not.
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { setClaim } from '../../src/flows/claims.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { editSource } from '../../src/flows/sources.js';
import { claimStatus } from '../../src/flows/views/claims.js';
import { textOf } from '../../src/sandbox/slack/index.js';
import { findingsOf } from '../../src/slack/messages/claim-lines.js';
import { conditions, FOLLOW, offer as withDocuments } from '../documents/support.js';
import { timelineOf } from '../evidence/unpack.js';
import { standingInWords } from '../../src/present/standing.js';
import { NO_IMPACT, startWorld, terms, TESTER } from '../support/world.js';
import { offer, ours, OURS, PERIOD, PRICE, quotes, row, tickets, UPDATE, withOurPage } from './our-page.js';
import { checkByHand, claim, costs, PRICED, returns, saying } from './support.js';

test('cells that are mended to a price which the next plan had are spared, in one edit or in several', async () => {
  const world = await startWorld();
  const table = (...[a, b, c]: number[]) =>
    terms(`<table><tr><td>Fibre 250<td>€${a}<td>€${b}<tr><td>Fibre 500<td>€${c}<td>€60</table>`);
  const mend = async (...prices: number[]) => {
    world.site.serve(OURS, table(...prices));
    await checkByHand(world, 'acme', { result: 'updated' });
    return (await row(world)).outdated.map(({ was }) => was).sort();
  };
  await world.watch('acme', table(20, 30, 40));
  const page = world.site.serve(OURS, table(20, 30, 40));
  await setClaim(world.context, { id: 'fibre', sources: ['acme'], page }, TESTER);
  await world.change('acme', table(30, 40, 50));
  await world.decide('acme', UPDATE);
  expect(await mend(30, 30, 40)).toEqual(['€30', '€40']);
  expect(await mend(30, 40, 40)).toEqual(['€40']);
  expect(await quotes(world)).toEqual(['Fibre 500 | €40 | €60']);
  expect((await world.cli('claim', 'list')).out).toContain(
    'Our page says “Fibre 500 | €40 | €60” (€40 → €50, but €40 also came into the text)',
  );
  expect(await mend(30, 40, 50)).toEqual([]);
  world.site.serve(OURS, terms('Fibre 250 is €30 at first, and €40 later.'));
  await checkByHand(world, 'acme', { result: 'updated' });
  expect(await quotes(world)).toEqual([]);
});

test('an entry says that its figure stayed in another place', async () => {
  const world = await startWorld({ mode: null });
  const plans = (small: number) => terms(`<table><tr><td>Small<td>€${small}<tr><td>Large<td>€30</table>`);
  await world.watch('acme', plans(30));
  await claim(world, 'fibre', ['acme'], { large: '€30' });
  await world.change('acme', plans(10));
  expect((await world.cli('claim', 'list')).out).toContain('(€30 → €10, but the text still had €30 after that change)');
});

test('an entry says that a later change brought its figure to another place, until it goes from there too', async () => {
  const world = await startWorld({ mode: null });
  const plans = (small: number, large: number) =>
    terms(`<table><tr><td>Small<td>€${small}<tr><td>Large<td>€${large}</table>`);
  await world.watch('acme', plans(10, 30));
  await claim(world, 'fibre', ['acme'], { price: '€30' });
  await world.change('acme', plans(10, 40));
  await world.decide('acme', UPDATE);
  await world.change('acme', plans(30, 40));
  expect((await world.cli('claim', 'list')).out).toContain('(€30 → €40, but €30 also came into the text)');
  await world.decide('acme', NO_IMPACT);
  await world.change('acme', plans(35, 40));
  expect((await world.cli('claim', 'list')).out).toContain(
    'Our price is still “€30” (€30 was changed, moved or dropped in a version of the watched text)',
  );
});

test('a figure stays marked as still right when another in its sentence is mended, but its twin does not become so', async () => {
  const world = await startWorld();
  await withOurPage(world);
  const say = async (sentences: string[], stillRight?: string[]) => {
    world.site.serve(OURS, ours(...sentences));
    await checkByHand(world, 'acme', { result: 'updated', stillRight: stillRight && { entries: stillRight } });
    return (await row(world)).outdated.map(({ was, quote }) => `${was}: ${quote}`);
  };
  const idOf = async (quote: string) =>
    findingsOf([await claimStatus(world.context, 'fibre')]).find(
      ({ entry }) => entry.said === '30 days' && entry.quote === quote,
    )!.id;
  await world.change('acme', offer('€34.90', 14));
  await world.decide('acme', UPDATE);
  const old = ['Pay €29.90 within 30 days.', 'Get €5 after 30 days.', 'Get €6 after 30 days.'];
  await say(old);
  await say(old, [await idOf(old[0]), await idOf(old[1])]);
  expect(await say(['Pay €34.90 within 30 days.', old[1], 'Get €7 after 30 days.'])).toEqual([
    '30 days: Get €7 after 30 days.',
  ]);
});

test('an undecided change of a document keeps its entries when that is no longer followed', async () => {
  const world = await startWorld();
  const page = (fee: number) => withDocuments(fee, { Conditions: '/a.pdf' });
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', page(10), FOLLOW);
  await claim(world, 'fibre', ['acme'], { wait: '3 months' });
  await claim(world, 'mended', ['acme'], { wait: '3 months' });
  const url = world.site.serve('/a.pdf', conditions(6));
  await world.check();
  await claim(world, 'mended', ['acme'], { wait: '6 months' });
  await editSource(world.context, 'acme', { rule: { unfollow: [url] } }, TESTER);
  for (const fee of [10, 12]) {
    await world.change('acme', page(fee));
    expect((await row(world)).outdated).toMatchObject([{ was: '3 months', now: '6 months' }]);
    expect(await quotes(world, 'mended')).toEqual([]);
  }
  await world.decide('acme', UPDATE);
  await checkByHand(world, 'acme', { result: 'updated' });
  expect(await row(world)).toMatchObject({ reason: 'values_differ' });
});

test('“No impact” is refused if more has become outdated since its dialog was opened', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 30));
  await world.ada.click(await world.newest(), 'Accept');
  await world.ada.dialog('What does it mean');
  world.site.serve(OURS, ours(PRICE, 'Only €29.90!'));
  await world.check();
  const { errors } = await world.ada.submit({ 'What does it mean': 'No impact', Note: 'Another plan.' });
  expect(Object.values(errors)).toEqual([expect.stringContaining('Nothing was recorded')]);
  expect(await quotes(world)).toHaveLength(2);
});

test('days that become working days are outdated until we say so too', async () => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', terms('Monthly price: €29.90', 'You may cancel within 30 working days.'));
  expect(await quotes(world)).toEqual([PERIOD]);
  world.site.serve(OURS, ours('You have 30 working days.'));
  await world.check();
  expect(await quotes(world)).toEqual([]);
});

test('a source’s first claim is not held against a change that later ones have overtaken', async () => {
  const world = await startWorld();
  await world.watch('acme', offer('€44', 30));
  for (const [price, intent] of [
    ['€41', UPDATE],
    ['€42', NO_IMPACT],
    ['€44', NO_IMPACT],
  ] as const) {
    await world.change('acme', offer(price, 30));
    await world.decide('acme', intent);
  }
  await claim(world, 'fibre', ['acme'], { price: '€44' });
  await world.check();
  expect(await quotes(world)).toEqual([]);
  await world.change('acme', offer('€39', 30));
  expect((await row(world)).outdated).toMatchObject([{ was: '€44', now: '€39' }]);
});

test('a value that differed is not confirmed by the partner dropping its field', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€20'), PRICED);
  await claim(world, 'fibre', ['acme'], { price: '€20' });
  for (const page of [costs('€15'), terms('Ask us for a voucher.')]) {
    await world.change('acme', page);
    await world.decide('acme', NO_IMPACT);
  }
  expect(await row(world)).toMatchObject({ standing: 'under_review', reason: 'values_differ' });
  expect((await world.cli('claim', 'list')).out).toContain(
    'Our price is “€20”, but another text said “€15”, and the accepted one has no price that can be read',
  );
  await claim(world, 'fibre', ['acme'], {});
  expect(await row(world)).toMatchObject({ standing: 'confirmed' });
});

test('a claim’s failed check is one lapse, however many sources it has', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, costs('€20'));
  await claim(world, 'bundle', ['acme', 'bolt']);
  const { clock } = world;
  const ticking = { sleep: (ms: number) => clock.sleep(ms), now: () => (clock.advance(1), clock.now()) };
  await recordCheck(
    { ...world.context, clock: ticking },
    { claim: 'bundle' },
    { result: 'differs', scope: 'All.' },
    TESTER,
  );
  await world.check();
  await checkByHand(world, 'acme', { result: 'updated' });
  await world.check();
  expect(saying(world.slack.messages(), /bundle ha[sd] lapsed/)).toHaveLength(1);
});

test.each([
  ['14 days', '14 business days'],
  ['03/05/2027', '05/03/2027'],
])('%s does not come in elsewhere by becoming %s', async (was, now) => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', terms(`The limit is ${was}.`));
  await claim(world, 'fibre', ['acme'], { limit: was });
  await world.change('acme', terms(`The limit is ${now}.`));
  expect((await world.cli('claim', 'list')).out).toContain(`Our limit is still “${was}” (${was} → ${now})`);
});

test('a check of a source is not written on an old card for the sake of a claim that has ended', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€20'));
  await claim(world, 'old', ['acme'], { price: '€20' });
  await world.change('acme', costs('€25'));
  const card = await world.newest();
  await world.decide('acme', UPDATE);
  await checkByHand(world, 'acme', { result: 'updated' });
  await setClaim(
    world.context,
    { id: 'old', sources: ['acme'], values: { price: '€20' }, until: '2020-01-01' },
    TESTER,
  );
  await checkByHand(world, 'acme', { result: 'matches', scope: 'Something else.' });
  await world.bot.deliver();
  expect(world.slack.textOf(world.slack.latest(card))).not.toContain('Something else.');
});

test('a document that changes between being followed and being accepted brings its entry', async () => {
  const world = await startWorld();
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', withDocuments(10, { Conditions: '/a.pdf' }));
  await claim(world, 'fibre', ['acme'], { wait: '3 months' });
  await editSource(world.context, 'acme', FOLLOW, TESTER);
  await world.check();
  for (const months of [6, 9, 3]) {
    world.site.serve('/a.pdf', conditions(months));
    await world.check();
    expect((await row(world)).outdated).toMatchObject(
      months === 3 ? [] : [{ was: '3 months', now: `${months} months` }],
    );
  }
});

test('ending a claim does not announce its earlier lapse again', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€20'));
  await claim(world, 'fibre', ['acme']);
  await recordCheck(world.context, { claim: 'fibre' }, { result: 'differs', scope: 'All.' }, TESTER);
  await world.check();
  world.clock.advance(DAY);
  await world.ada.click(await world.ada.ask('/monitor claims'), 'Edit');
  await world.ada.click(await world.ada.dialog('End now'), 'End now');
  await world.check();
  expect(await row(world)).toMatchObject({ reason: 'ended' });
  expect(saying(world.slack.messages(), /fibre has lapsed/)).toHaveLength(1);
});

test('€5,000 is not said to be the €5 that the text still had', async () => {
  const world = await startWorld({ mode: null });
  const page = (fee: number) => terms('Pay in €5,000 each year.', `The card costs €${fee}.`);
  await world.watch('acme', page(5));
  await claim(world, 'fibre', ['acme'], { fee: '€5' });
  await world.change('acme', page(6));
  expect((await world.cli('claim', 'list')).out).toContain('Our fee is still “€5” (€5 → €6)');
});

test('our page is not said to have shown its text through a failure', async () => {
  const world = await startWorld({ mode: null });
  await withOurPage(world);
  for (const answer of [ours(PRICE, PERIOD), { status: 404 }, ours(PRICE, PERIOD)]) {
    world.site.serve(OURS, answer);
    await world.check();
    world.clock.advance(DAY);
  }
  expect((await world.cli('on', 'acme', '2026-03-03')).out).toMatch(
    /Before that, \S+ showed our text 1, read on Mon 2 Mar/,
  );
});

test('the page of a claim that has ended is not said to still state anything', async () => {
  const world = await startWorld({ mode: null });
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 30));
  await setClaim(world.context, { id: 'fibre', sources: ['acme'], until: '2020-01-01' }, TESTER);
  expect(await timelineOf(world)).toContain(`Our page last said “${PRICE}”`);
});

test('nor is it said to be unreadable, since it is no longer read', async () => {
  const world = await startWorld({ mode: null });
  await withOurPage(world);
  world.site.serve(OURS, { status: 404 });
  await world.pass(DAY);
  expect((await row(world)).pageError).toContain('404');
  await setClaim(world.context, { id: 'fibre', sources: ['acme'], until: '2020-01-01' }, TESTER);
  expect((await row(world)).pageError).toBeNull();
});

test('a new claim is not confirmed on a page that is known to be outdated by its source', async () => {
  const world = await startWorld({ mode: null });
  await withOurPage(world);
  await world.change('acme', offer('€34.90', 30));
  await world.decide('acme', UPDATE);
  await checkByHand(world, 'acme', { result: 'updated' });
  await setClaim(world.context, { id: 'summer', sources: ['acme'], page: OURS }, TESTER);
  expect(await row(world, 'summer')).toMatchObject({ reason: 'values_differ', outdated: [{ quote: PRICE }] });
});

test('while a page alternates, an accepted change names no successor from the undecided text', async () => {
  const world = await startWorld({ mode: null });
  await withOurPage(world);
  await world.change('acme', offer('€29.90', 14));
  await world.decide('acme', UPDATE);
  for (const days of [7, 14, 7, 14]) await world.change('acme', offer('€29.90', days));
  expect((await row(world)).outdated).toMatchObject([{ was: '30 days', now: null }]);
});

test('that we state the old figure spares nothing, if the source had it in another place all along', async () => {
  const world = await startWorld();
  await world.watch('acme', tickets(12, 12));
  const page = world.site.serve(OURS, ours('Adults pay €12.', 'Children pay €12.'));
  await setClaim(world.context, { id: 'fibre', sources: ['acme'], page }, TESTER);
  await world.change('acme', tickets(8, 12));
  world.site.serve(OURS, ours('Adults pay €8.', 'Children pay €12.'));
  await world.check();
  await world.change('acme', tickets(12, 12));
  expect(await quotes(world)).toEqual(['Adults pay €8.']);
});

test.each(['720 hours', '30 Tage'])('a period that is only spelled as %s outdates nothing', async (period) => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€29.90', 30).replace('30 days', period));
  expect(await quotes(world)).toEqual([]);
});

test('a figure from a wrong page gets no arrow, as if the partner had moved it', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme'], { returns: '30 days' });
  await world.change('acme', returns(14));
  await claim(world, 'offer', ['acme'], { returns: '14 days' });
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not ours.' });
  expect(textOf(await world.ada.ask('/monitor claims'))).toContain(
    '14 days also stood in a text that was rejected; compare 30 days',
  );
});

test('a figure that stood twice, and moved in two steps, is given no single successor', async () => {
  const world = await startWorld();
  const page = (price: number, repair: number) => terms(`The price is €${price}.`, `Repairs cost €${repair} an hour.`);
  await world.watch('acme', page(20, 20));
  await claim(world, 'offer', ['acme'], { repair: '€20' });
  await world.change('acme', page(25, 20));
  await world.decide('acme', UPDATE);
  await world.change('acme', page(25, 30));
  expect(textOf(await world.ada.ask('/monitor claims'))).toContain(
    '(€20 was changed, moved or dropped in a version of the watched text)',
  );
});

test('a figure that two changes moved to different amounts is given no successor', async () => {
  const world = await startWorld();
  await world.watch('acme', tickets(14, 8));
  await claim(world, 'fibre', ['acme'], { children: '€8' });
  await world.change('acme', tickets(14, 14));
  await claim(world, 'fibre', ['acme'], { children: '€14' });
  await world.change('acme', tickets(10, 8));
  await world.decide('acme', UPDATE);
  expect((await row(world)).outdated).toMatchObject([{ was: '€14', now: null }]);
});

test('an entry names no successor while its own figure stands in an accepted variant', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€42'));
  await claim(world, 'fibre', ['acme'], { price: '€42' });
  for (const price of ['€44', '€42', '€44']) await world.change('acme', costs(price));
  await world.decide('acme', { ...UPDATE, variant: true });
  await world.change('acme', costs('€42'));
  expect((await row(world)).outdated).toMatchObject([{ was: '€42', now: null }]);
});

test('a place is spared for taking an accepted figure over while a later change to it is open', async () => {
  const world = await startWorld();
  await world.watch('acme', tickets(10, 12));
  await claim(world, 'fibre', ['acme'], { adults: '€10' });
  await world.change('acme', tickets(12, 14));
  await world.decide('acme', UPDATE);
  await world.change('acme', tickets(13, 14));
  await claim(world, 'fibre', ['acme'], { adults: '€12' });
  expect((await row(world)).outdated).toMatchObject([{ was: '€12', now: '€13' }]);
  await world.change('acme', tickets(12, 14));
  expect(await quotes(world)).toEqual([]);
});

test('“No impact” brings back no entry that its change had ended', async () => {
  const world = await startWorld();
  await world.watch('acme', tickets(10, 12));
  await claim(world, 'fibre', ['acme'], { children: '€12' });
  await world.change('acme', tickets(12, 14));
  await world.decide('acme', UPDATE);
  await world.change('acme', tickets(8, 12));
  expect(await quotes(world)).toEqual([]);
  await world.decide('acme', NO_IMPACT);
  expect(await quotes(world)).toEqual([]);
});

test('“No impact” spares nothing from a later change', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', tickets(8, 10));
  await claim(world, 'fibre', ['acme'], { children: '€10' });
  await world.change('acme', tickets(14, 8));
  await claim(world, 'fibre', ['acme'], { children: '€8' });
  await world.decide('acme', NO_IMPACT);
  await world.change('acme', tickets(14, 10));
  await world.decide('acme', UPDATE);
  expect(await quotes(world)).toEqual(['€8']);
});

test('a date is not said to be still in a text that has only its day and month', async () => {
  const world = await startWorld();
  const ending = (date: string) => terms(`The offer ends on ${date}.`, 'Until 31 March the router is free.');
  await world.watch('acme', ending('31 March 2027'));
  await claim(world, 'offer', ['acme'], { end: '31 March 2027' });
  await world.change('acme', ending('3 April 2027'));
  expect((await world.cli('claim', 'list')).out).toContain('but the text still named that day after that change');
});

test('an undo does not take a document that left the watch for a change that was taken back', async () => {
  const world = await startWorld();
  const page = (fee: number) => withDocuments(fee, { Conditions: '/a.pdf' });
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', page(10), FOLLOW);
  for (const id of ['fibre', 'mended']) await claim(world, id, ['acme'], { wait: '3 months' });
  const url = world.site.serve('/a.pdf', conditions(6));
  await world.check();
  await world.decide('acme', UPDATE);
  await world.change('acme', page(12));
  await editSource(world.context, 'acme', { rule: { unfollow: [url] } }, TESTER);
  await world.check();
  await claim(world, 'mended', ['acme'], { wait: '6 months' });
  await world.decide('acme', { kind: 'undo' });
  await world.check();
  expect(await quotes(world, 'mended')).toEqual([]);
  expect((await row(world)).outdated).toMatchObject([{ was: '3 months', now: '6 months' }]);
  expect(textOf(await world.newest())).toContain('Undecided when the source was edited: 3 months → 6 months');
});

test('the entry of a variant ends when the only accepted text has its figure again', async () => {
  const world = await startWorld();
  await withOurPage(world);
  const page = (days: number, fee: number) =>
    terms('Monthly price: €29.90', `You may cancel within ${days} days.`, `A lost router costs €${fee}.`);
  await world.change('acme', page(30, 79));
  await world.decide('acme', NO_IMPACT);
  for (const days of [14, 30, 14, 30]) await world.change('acme', page(days, 79));
  await world.decide('acme', { ...UPDATE, variant: true });
  await world.change('acme', page(30, 89));
  expect((await row(world)).outdated).toMatchObject([{ was: '30 days', now: null }]);
  await world.decide('acme', NO_IMPACT);
  expect((await row(world)).outdated).toEqual([]);
});

test('a sentence is right once it is mended to a figure that a former variant had too', async () => {
  const world = await startWorld();
  await withOurPage(world);
  const say = async (price: string) => {
    world.site.serve(OURS, ours(`Our tip: fibre for only ${price} EUR a month.`));
    await checkByHand(world, 'acme', { result: 'updated' });
  };
  for (const price of ['€33.90', '€29.90', '€33.90']) await world.change('acme', offer(price, 30));
  await world.decide('acme', { ...UPDATE, variant: true });
  await world.change('acme', offer('€29.90', 21));
  await world.decide('acme', UPDATE);
  await say('33.90');
  expect((await row(world)).outdated).toMatchObject([{ was: '€33.90', now: '€29.90' }]);
  await say('29.90');
  expect((await row(world)).outdated).toEqual([]);
});

test.each([
  ['<p>The minimum term is N months.</p>', '<p>There is no minimum term. Prices are fixed for 24 months.</p>', null],
  [
    '<table><tr><th>Plan<th>Term<tr><td>Gold<td>N months</table>',
    '<table><tr><th>Plan<th>Warranty<tr><td>Gold<td>24 months</table>',
    null,
  ],
  ['<p>Fibre 1000 runs for N months.</p>', '<p>Fibre 750 runs for 24 months.</p>', null],
  ['<p>The term is N months. Ask us.</p>', '<p>The term is 24 months. Write to us.</p>', '24 months'],
])('an entry names a successor only while that means the same: %s', async (form, later, now) => {
  const world = await startWorld({ mode: null });
  const page = (html: string) => terms('MARK').replace('<p>MARK</p>', html);
  await world.watch('acme', page(form.replace('N', '12')));
  await claim(world, 'fibre', ['acme'], { term: '12 months' });
  await world.change('acme', page(form.replace('N', '24')));
  await world.decide('acme', UPDATE);
  expect((await row(world)).outdated).toMatchObject([{ was: '12 months', now: '24 months' }]);
  await world.change('acme', page(later));
  expect((await row(world)).outdated).toMatchObject([{ was: '12 months', now }]);
});

test('a claim that has lapsed through one of several sources says so', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', costs('€10'));
  await world.add('bolt', costs('€20'));
  await claim(world, 'fibre', ['acme', 'bolt']);
  expect(standingInWords(await claimStatus(world.context, 'fibre'))).toBe(
    'Lapsed through one of its sources: no version has been accepted yet',
  );
});

test.each(['before', 'after'])(
  'an entry names no successor that was ignored %s its acceptance, and has changed unseen',
  async (when) => {
    const world = await startWorld({ mode: null });
    const page = (months: number) => terms('Welcome.', `The minimum term is ${months} months.`);
    const ignore = async (dropLines: string[]) => {
      await editSource(world.context, 'acme', { rule: { dropLines } }, TESTER);
      await world.check('acme');
      await world.decide('acme', UPDATE);
    };
    await world.watch('acme', page(12));
    await claim(world, 'fibre', ['acme'], { term: '12 months' });
    await world.change('acme', page(24));
    if (when === 'after') await world.decide('acme', UPDATE);
    await ignore(['minimum term']);
    await world.change('acme', page(36));
    await ignore([]);
    expect((await row(world)).outdated).toMatchObject([{ was: '12 months', now: null }]);
  },
);

test('a figure that enters the watch again in its place has come back', async () => {
  const world = await startWorld({ mode: null });
  const follow = async (unfollow: string[]) => {
    await editSource(world.context, 'acme', { rule: { ...FOLLOW.rule, unfollow } }, TESTER);
    await world.check('acme');
    await world.decide('acme', UPDATE);
  };
  const address = world.site.serve('/a.pdf', conditions(6));
  await world.watch('acme', withDocuments(10, { Conditions: '/a.pdf' }), FOLLOW);
  await claim(world, 'fibre', ['acme'], { wait: '6 months' });
  world.site.serve('/a.pdf', conditions(9));
  await world.check('acme');
  await follow([address]);
  expect(await quotes(world)).toEqual(['6 months']);
  world.site.serve('/a.pdf', conditions(6));
  await follow([]);
  expect(await quotes(world)).toEqual([]);
});
