import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { buttonsOf, people, textOf } from '../../src/sandbox/slack/index.js';
import { startWorld, terms } from '../support/world.js';

const fee = (euros: number) => terms(`The fee is €${euros}.`);
const PRICE = { fields: { price: { type: 'money', pattern: 'fee is (€\\d+)' } } };

test('a source is found by any part of its name or address, and a slip gets a suggestion', async () => {
  const world = await startWorld();
  const { ada } = world;
  await world.add('one', fee(1), { name: 'Borealis weekday stay', url: 'https://hotels.example/midweek' });
  await world.add('two', fee(1), { name: 'Borealis weekend stay' });
  const says = async (line: string) => textOf(await ada.ask(`/monitor ${line}`));

  expect(await says('status WEEKDAY')).toContain('Borealis weekday stay\nLapsed');
  expect(await says('status midweek')).toContain('Borealis weekday stay\nLapsed');
  expect(await says('status borealis')).toContain('2 sources match');
  expect(await says('stauts')).toContain('Did you mean status?');
  expect(await says('status 100%_')).toContain('No source matches');
  await ada.click(await ada.ask('/monitor pause weeknd'), 'This one', { nth: 0 });
  await ada.dialog('Borealis weekend stay is paused');
  await ada.cancel();
  await ada.fill({ 'Choose a source': 'Borealis weekend stay' }, await ada.ask('/monitor resume'));
  await ada.dialog('is loaded again');
});

test('check loads now and answers, and remove asks first and keeps the history', async () => {
  const world = await startWorld();
  const { ada } = world;
  await world.watch('acme', fee(1));
  world.site.serve('/acme', fee(2));
  await ada.command('/monitor check acme');
  await ada.answer('There is something to review');
  const card = await world.slack.message('€1 → €2');
  await ada.command('/monitor check');
  await ada.answer('1 source loaded: 0 unchanged, 1 to review');

  await world.cli('claim', 'set', 'offer', '--source', 'acme');
  expect(textOf(await ada.ask('/monitor remove acme'))).toContain('These claims rest on');
  await world.cli('claim', 'remove', 'offer');
  await ada.command('/monitor remove acme');
  await ada.submit();
  expect(buttonsOf(await world.slack.redrawn(card, 'This source was removed'))).toEqual([]);
  expect(textOf(await ada.ask('/monitor history acme'))).toContain('Tess Tester accepted the first version');
});

test('App Home is the queue by deadline, mine first, with a filter, and follows my decisions', async () => {
  const world = await startWorld();
  const { ada } = world;
  const specs = { early: { partner: 'Acme' }, late: { tags: ['travel'] }, mine: { owner: people.ada.id }, asked: {} };
  for (const [id, spec] of Object.entries(specs)) await world.watch(id, fee(1), spec);
  for (const [n, id] of Object.keys(specs).entries()) {
    world.clock.advance(DAY);
    await world.change(id, fee(n + 2));
  }
  await world.decide('asked', { kind: 'escalate', to: people.ada.id, note: 'Yours.' });
  await world.add('broken', { status: 500 });
  await world.add('brochure', '', { rule: { watch: 'manual' } });
  await world.check('broken');

  const home = await ada.openHome();
  expect(textOf(home)).toMatch(
    /To review \(4\)\s+mine[^]*asked[^]*early[^]*late[^]*Failing \(1\)\s+broken[^]*To check by hand \(1\)\s+brochure/,
  );
  await ada.fill({ 'Filter by partner or tag': 'travel' }, home);
  const filtered = await ada.home('To review (1)');
  await ada.click(filtered, 'Review');
  await ada.click(await ada.dialog('late changed'), 'Accept');
  await ada.submit({ impact: 'No impact', Note: 'Fine.' });
  await ada.home(/o change awaits/);
});

test('App Home stays within Slack’s limits at 10,000 sources', async () => {
  const world = await startWorld();
  await world.add('seed', { status: 500 }, { name: '😀'.repeat(250) });
  await world.check();
  const { store } = world.context;
  const [source] = await store.sources.list();
  const [subject] = await store.subjects.liveOf(['seed']);
  const review = { ...subject.review, open: { id: 'c' }, clock: 1, followUp: { since: 1, candidate: 'c' } };
  const ids = Array.from({ length: 10_000 }, (_, n) => `s${n}`);
  const specOf = (id: string, n: number) => ({
    ...source.spec,
    id,
    partner: id,
    rule: { ...source.spec.rule, watch: n % 2 ? 'manual' : 'text' },
  });
  await store.sources.save(ids.map((id, n) => ({ ...source, id, spec: specOf(id, n) })));
  await store.subjects.save(ids.map((id) => ({ ...subject, id, source: id, review })));

  expect(textOf(await world.ada.openHome())).toMatch(/To review \(10,000\)[^]*And 9,964 more/);
  expect(textOf(await world.ada.ask('/monitor pending'))).toContain('To review (10,000)');
});

test('a claim is made in a dialog, and its values are entered again straight from “Data updated”', async () => {
  const world = await startWorld();
  const { ada, slack } = world;
  await world.watch('acme', fee(10), { name: 'Acme', rule: PRICE });
  await ada.click(await ada.ask('/monitor claims'), 'New claim');
  await ada.fill({ Name: 'Summer offer', 'Rests on': ['Acme'] });
  await ada.dialog('The page says: €10');
  expect((await ada.submit({ price: 'cheap' })).errors).toEqual({
    price: expect.stringContaining('cannot be read as money'),
  });
  await ada.submit({ price: '10 EUR', values: 'slogan = Ten only' });
  await ada.cancel();

  await world.change('acme', fee(12));
  const card = await world.newest();
  expect(textOf(card)).toMatch(
    /price: the page says “€12”; Summer offer publishes “10 EUR”[^]*Claims at stake: Summer offer/,
  );
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await ada.click(slack.latest(card), 'Data updated');
  await ada.submit({ scope: 'The price.', price: '12 EUR' });
  const { rows } = await world.cli('claim', 'list', '--json');
  expect(rows).toMatchObject([
    { claim: 'summer-offer', standing: 'confirmed', values: { price: '12 EUR', slogan: 'Ten only' } },
  ]);
  expect(await world.context.store.claims.historyOf('acme')).toHaveLength(2);
});

test('replies, their edits and deletions are kept with the candidate, once each', async () => {
  const world = await startWorld();
  const { ben, slack } = world;
  slack.faults.eventCopies = 2;
  await world.add('acme', fee(1));
  await world.check();
  const reply = await ben.reply(await world.newest(), 'Is 1 < 2?', { name: 'sums.txt', content: '1 < 2' });
  await ben.deleteReply(await ben.editReply(reply, 'It is.'));
  await ben.reply(await ben.say('Lunch?'), 'Not about a card.');

  const replies = async () =>
    (await world.cli('history', 'acme', '--json')).rows.filter(({ event }) => event === 'reply');
  await expect.poll(replies, { timeout: 20_000 }).toMatchObject([
    { by: people.ben.name, what: 'said', text: 'Is 1 < 2?\n[attached: sums.txt]' },
    { what: 'edited', text: 'It is.\n[attached: sums.txt]' },
    { what: 'deleted', text: 'It is.\n[attached: sums.txt]' },
  ]);
});

test('an import shows its bad rows first, and skips them only when asked', async () => {
  const world = await startWorld();
  const { ada, site } = world;
  const content = `Name;URL\r\nAcme;${site.serve('/a', fee(1))}\r\n\r\nBad;ftp://files.example/x\r\n`;
  await ada.command('/monitor import');
  await ada.submit({ File: { name: 'offers.csv', content } });
  const preview = await ada.dialog('1 source would be added, 1 bad entry');
  expect([textOf(preview).includes('row 4'), preview.submit?.text]).toEqual([true, 'Skip bad rows and import']);
  expect(await world.context.store.sources.list()).toEqual([]);
  await ada.submit();
  await ada.dialog('1 source added');
  await world.slack.message('Acme has its first version');
});

test('an import from Slack cannot name a file on the server', async () => {
  const { ada } = await startWorld();
  const content =
    'sources:\n- id: a\n  url: https://a.example/\n  rule: {watch: sentinels, items: li, key: a, reviewed: {csv: data.csv, column: url}}\n';
  await ada.command('/monitor import');
  await ada.submit({ File: { name: 'sources.yaml', content } });
  expect((await ada.dialog('only the command line may')).submit).toBeFalsy();
});

test('an old button never acts on another source with a like name', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'acme-2']) await world.add(id, fee(1));
  const status = await world.ada.ask('/monitor status acme');
  await world.cli('source', 'remove', 'acme');
  await world.ada.click(status, 'Pause');
  await world.ada.dialog('was removed');
});

test('when a claim’s sources change, a value that was emptied stays removed, and what is typed meanwhile stays', async () => {
  const world = await startWorld();
  const { ada } = world;
  for (const id of ['one', 'two']) await world.add(id, fee(1), { rule: id === 'two' ? PRICE : {} });
  await world.cli('claim', 'set', 'offer', '--source', 'one', '--field', 'slogan=Old');
  await ada.click(await ada.ask('/monitor claims'), 'Edit');
  await ada.dialog('Rests on');
  const release = world.slack.faults.hang('views.update');
  await ada.fill({ slogan: null, 'Rests on': ['one', 'two'], values: 'colour = red' });
  release();
  await world.slack.until(() => 'price' in ada.values());
  await ada.submit();
  const { sources, values } = await world.context.store.claims.byId('offer');
  expect([sources, values]).toEqual([['one', 'two'], { colour: 'red' }]);
});
