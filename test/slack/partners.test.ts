import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { effectsOnPartner } from '../../src/flows/ignore.js';
import { importSources } from '../../src/flows/import.js';
import { setPartner } from '../../src/flows/partners.js';
import { editSource } from '../../src/flows/sources.js';
import { people, textOf } from '../../src/sandbox/slack/index.js';
import { returns } from '../standing/support.js';
import { startWorld, terms, TESTER, type World } from '../support/world.js';

const IDS = ['a', 'b', 'c', 'd'];
const page = (id: string, viewers: number, fee = 10) =>
  terms(`Offer ${id} costs €${fee}.`, `${viewers} people are viewing this offer.`);
const specOf = async (world: World, id: string) => (await world.context.store.sources.byId(id))!.spec;

async function withPartner() {
  const world = await startWorld();
  for (const [n, id] of IDS.entries()) await world.add(id, page(id, n + 2), { partner: 'Acme' });
  await world.check();
  for (const id of IDS) await world.decide(id, { kind: 'accept' });
  const serve = (viewers: number, fees: Record<string, number> = {}) =>
    IDS.forEach((id, n) => world.site.serve(`/${id}`, page(id, viewers + n, fees[id])));
  const outcomes = async () => (await world.check()).map(({ source, outcome }) => `${source} ${outcome}`).sort();
  return { world, serve, outcomes };
}

test('one `partner set` quiets a counter on all of a partner’s pages, in one message, and hides no price', async () => {
  const { world, serve, outcomes } = await withPartner();
  const { ada, slack } = world;
  serve(20, { d: 12 });
  await world.check();
  const before = slack.messages().length;
  await world.cli('partner', 'set', 'acme', '--mask', '\\d+ people are viewing');
  serve(30, { d: 12 });
  await world.tick();

  const fresh = slack.messages().slice(before);
  const shared = fresh.find((message) => textOf(message).includes('3 sources that the edit of Acme’s rule changes'))!;
  expect(fresh.filter((message) => message !== shared).map((message) => textOf(message))).toEqual([
    expect.stringContaining('€10 → €12'),
  ]);
  await ada.click(shared, 'Accept all 3');
  await ada.submit({ impact: 'No impact', Note: 'The counter.' });
  serve(40, { c: 11, d: 12 });
  expect(await outcomes()).toEqual(['a unchanged', 'b unchanged', 'c changed', 'd changed']);
});

test('“Ignore a line” shows what it would hide on each of the partner’s pages', async () => {
  const { world } = await withPartner();
  const { ada } = world;
  await world.change('a', page('a', 77));
  await ada.click(await world.newest(), 'Ignore a line');
  await ada.submit();
  await ada.submit({ 'Where?': 'On all of Acme’s pages' });
  expect(textOf(await ada.dialog('4 of Acme’s 4 pages'))).toMatch(/b: “3 people are”[^]*c: “4 people are”/);
  expect((await specOf(world, 'b')).rule.masks).toEqual([]);
  await ada.submit();
  await world.slack.message('4 sources that the edit of Acme’s rule changes');
  expect((await world.context.store.sources.byId('a'))!.declared!.rule.masks).toBeUndefined();
});

test('a source inherits what it does not set, and an export holds what was declared', async () => {
  const world = await startWorld();
  const { ada } = world;
  await world.add('a', terms('A.'), { partner: 'Acme', every: '1d', rule: { remove: ['.own'] } });
  await world.add('b', terms('B.'), { partner: 'Acme' });
  await world.add('c', terms('C.'), { partner: 'Acme', every: '1h' });
  await world.cli(
    'partner',
    'set',
    'Acme',
    '--every',
    '1w',
    '--at',
    '06:00',
    '--remove',
    '.banner',
    '--watch',
    'markup',
  );
  expect(await specOf(world, 'a')).toMatchObject({ every: '1d', at: '06:00', rule: { remove: ['.banner', '.own'] } });
  expect(await specOf(world, 'b')).toMatchObject({ every: '1w', rule: { watch: 'markup', remove: ['.banner'] } });
  expect(await specOf(world, 'c')).not.toHaveProperty('at');
  expect((await world.cli('partner', 'set', 'Acme', '--mask', '(')).err).toMatch(/not valid[^]*for the source a/);

  await ada.command('/monitor partner acm');
  await ada.submit({ Owner: people.ben });
  await ada.dialog('Acme is saved, for 3 sources');
  await world.cli('partner', 'pause', 'Acme');
  expect(textOf(await ada.ask('/monitor resume #b'))).toContain('stays paused, since its partner Acme is');
  expect(await specOf(world, 'b')).toMatchObject({ paused: true, owner: people.ben.id });
  expect((await world.cli('history', 'b')).out).toContain('paused the source, through the partner Acme');
  expect((await world.cli('partner', 'list', '--json')).rows).toMatchObject([
    { partner: 'Acme', paused: true, sources: ['a', 'b', 'c'] },
  ]);

  const yaml = (await world.cli('source', 'export')).out;
  expect(yaml.match(/\.banner/g)).toHaveLength(1);
  const other = await startWorld({ mode: null });
  for (const flags of [[], ['--format', 'csv'], ['--json']]) {
    const upload = { name: 'export', content: Buffer.from((await world.cli('source', 'export', ...flags)).out) };
    const load = async (into: World) =>
      (await importSources(into.context, upload, { dryRun: false, skipBad: false, folder: null }, TESTER)).entries;
    expect((await load(world)).map(({ action }) => action)).toEqual(['known', 'known', 'known']);
    await other.cli('partner', 'set', 'Acme', '--every', '2w', '--runbook', 'To be overwritten.');
    await load(other);
    expect((await other.cli('source', 'export')).out).toBe(yaml);
    expect(await specOf(other, 'b')).toEqual(await specOf(world, 'b'));
  }
});

test('a deputy is mentioned, told and has the queue until the last day is over', async () => {
  const world = await startWorld();
  const { ada, ben, slack } = world;
  await world.watch('acme', terms('The fee is €1.'), { owner: people.ada.id, reviewDays: 5 });
  await world.change('acme', terms('The fee is €2.'));
  const card = await world.newest();
  await ada.command('/monitor away');
  expect((await ada.submit({ Deputy: people.guest, 'Last day': '2026-03-08' })).errors).toHaveProperty('Deputy');
  expect((await ada.submit({ Deputy: people.ben, 'Last day': '1 March 2026' })).errors).toEqual({
    'Last day away': 'That day is over.',
  });
  await ada.submit({ 'Last day': '8 March 2026' });
  await slack.redrawn(card, '@Ben');
  expect(textOf(await ben.openHome())).toContain('Yours');

  await world.decide('acme', { kind: 'escalate', to: people.ada.id, note: 'Yours?' });
  await world.pass(4 * DAY);
  expect(slack.directMessages(people.ben).map((message) => textOf(message))).toEqual([
    expect.stringContaining('Yours?'),
    expect.stringContaining('acme'),
  ]);
  await world.pass(3 * DAY);
  // Only the escalation still names him, as it was made.
  expect(textOf(slack.latest(card)).match(/.{11}@Ben/g)).toEqual(['the deputy @Ben']);
  expect(textOf(await ben.openHome())).not.toContain('Yours');
});

test('a resume under a paused partner says that it lifted the source’s own pause, as does the history', async () => {
  const world = await startWorld();
  await world.add('acme', terms('Text.'), { partner: 'Acme', paused: true });
  await world.cli('partner', 'pause', 'Acme');
  expect(textOf(await world.ben.ask('/monitor resume acme'))).toContain('has no pause of its own any more, but stays');
  expect((await world.cli('history', 'acme')).out).toMatch(/Ben Sample.*lifted its own pause/);
});

test('a shared card does not give one page’s runbook as that of all', async () => {
  const world = await startWorld();
  const card = await world.shareChange(terms('Returns within 30 days.'), terms('Returns within 14 days.'));
  await editSource(world.context, 'acme', { runbook: 'Ring Acme.' }, TESTER);
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('Runbook: not the same for all of them');
});

test('the form says that two people are needed while one is asked for', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('Returns within 30 days.'));
  const ben = { via: 'slack', user: people.ben.id, name: 'Ben' } as const;
  for (const approvals of [2, 1]) await editSource(world.context, 'acme', { approvals }, ben);
  await world.ada.command('/monitor edit acme');
  await world.ada.click(await world.ada.dialog('As the page answered'), 'Advanced');
  expect(textOf(await world.ada.dialog('More of the rule'))).toContain('Two approvals are still needed');
});

test('a list of pages that look gone says that this began with an edit', async () => {
  const { world } = await withPartner();
  await world.cli('partner', 'set', 'acme', '--anchor', 'Tulips and roses');
  await world.tick();
  expect(textOf(await world.slack.message('4 sources look gone'))).toContain('This began after an edit of the source');
});

test('a list does not say of a page that comes and goes that it looks gone, once it only shows a screen', async () => {
  const { world, serve } = await withPartner();
  for (let outage = 0; outage < 2; outage++) {
    serve(2);
    await world.check();
    for (const id of IDS) world.site.serve(`/${id}`, { status: 404 });
    await world.check();
  }
  const list = await world.newest();
  expect(list.text).toBe('4 sources look gone');
  for (const next of [page('d', 5), '<title>Just a moment...</title><h1>Verify you are human</h1>'])
    await world.change('d', next);
  await world.bot.deliver();
  expect(world.slack.latest(list).text).toBe('4 sources cannot be read');
});

test('a shared card is not dated by a page that joined it later', async () => {
  const world = await startWorld();
  const [before, after] = [terms('Returns within 30 days.'), terms('Returns within 14 days.')];
  await world.watch('aaa', before);
  const card = await world.shareChange(before, after);
  world.clock.advance(DAY / 2);
  await world.change('aaa', after);
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('Seen on the first of them Mar 2, 2026, 9:00 AM');
});

test('a pause that comes or goes with another partner is put down to that partner', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('Text.'));
  await setPartner(world.context, 'Acme', { paused: true }, TESTER);
  await editSource(world.context, 'acme', { partner: 'Acme' }, TESTER);
  await editSource(world.context, 'acme', { partner: 'Bolt' }, TESTER);
  const history = (await world.cli('history', 'acme')).out;
  expect(history).toContain('paused the source, by giving it to the paused partner Acme');
  expect(history).toContain('resumed the source, by taking it from the paused partner Acme');
});

test('a rule that goes with its partner is not put down to an edit of the rule', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30), { partner: 'Acme' });
  await setPartner(world.context, 'Acme', { rule: { masks: ['viewing'] } }, TESTER);
  world.clock.advance(DAY);
  await editSource(world.context, 'acme', { partner: 'Bolt' }, TESTER);
  const history = textOf(await world.ada.ask('/monitor history acme'));
  expect(history.match(/edited the rule/g)).toHaveLength(1);
  expect(history).toContain('made an edit with which the rule changed (parts to ignore)');
});

test('a source that is added under a paused partner has had no pause lifted', async () => {
  const world = await startWorld();
  await setPartner(world.context, 'Acme', { paused: true }, TESTER);
  await world.add('acme', returns(30), { partner: 'Acme' });
  expect(textOf(await world.ada.ask('/monitor history acme'))).not.toContain('lifted');
});

test('a pattern for all pages is tried on what a page’s own mask has cut out, too', async () => {
  const world = await startWorld();
  const line = 'A booking fee of €2 applies. 12 people are viewing.';
  await world.watch('a', terms('Text.'), { partner: 'Acme' });
  await world.watch('b', terms('Other.', line), { partner: 'Acme', rule: { masks: ['\\d+ people are'] } });
  const effects = await effectsOnPartner(world.context, 'Acme', {
    key: 'dropLines',
    pattern: '\\d+ people are viewing',
  });
  expect(effects.map(({ hidden }) => hidden)).toEqual([
    { passages: [], risks: [] },
    { passages: [line], risks: ['price'] },
  ]);
});

test('of two partners that differ only in case, the one that was typed is opened', async () => {
  const world = await startWorld();
  for (const [id, partner] of Object.entries({ a: 'Alder', b: 'Alder', c: 'alder' }))
    await world.add(id, terms(id), { partner });
  await world.ada.command('/monitor partner Alder');
  expect(textOf(await world.ada.dialog())).toContain('2 sources');
});
