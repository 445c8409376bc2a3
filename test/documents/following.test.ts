import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/core/time.js';
import { editSource } from '../../src/flows/sources.js';
import { publishSamples } from '../../src/sandbox/samples/index.js';
import { makePdf } from '../../src/sandbox/samples/pdf.js';
import { buttonsOf, textOf } from '../../src/sandbox/slack/index.js';
import { redirect } from '../fetch/support.js';
import { startRuns } from '../run/support.js';
import { claim } from '../standing/support.js';
import { NO_IMPACT, startWorld, terms, TESTER, type World } from '../support/world.js';
import { conditions, FOLLOW, offer, pdf } from './support.js';

/** What a step adds to the channel. */
async function newMessages(world: World, step: () => Promise<unknown>) {
  await world.bot.deliver();
  const before = world.slack.messages().length;
  await step();
  await world.tick();
  return world.slack.messages().slice(before);
}

test('a document that is replaced, moved or put on another host gives one card with its clause', async () => {
  const world = await startWorld();
  const { site, ada } = world;
  site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, { Conditions: '/a.pdf' }), FOLLOW);
  const cardOf = async (step: () => Promise<unknown>) => {
    const messages = await newMessages(world, step);
    expect(messages).toHaveLength(1);
    return messages[0];
  };

  // The page answers 304.
  site.serve('/a.pdf', conditions(6));
  expect(textOf(await cardOf(() => world.pass(DAY)))).toMatch(/3 months → 6 months[^]*“Conditions”[^]*1 edit/);
  expect(site.log.findLast(({ path }) => path === '/acme')?.status).toBe(304);
  await world.decide('acme', NO_IMPACT);

  site.serve('/2027.pdf', conditions(12));
  const moved = textOf(await cardOf(() => world.change('acme', offer(10, { 'Small print': '/2027.pdf' }))));
  expect(moved).toMatch(/6 months → 12 months[^]*2 edits/);
  await world.decide('acme', NO_IMPACT);

  site.serve('/2027.pdf', redirect(site.serve('https://files.host.example/x.pdf', conditions(18))));
  const notice = await cardOf(() => world.check());
  expect(textOf(notice)).toMatch(/“Small print” cannot be read/);
  expect(site.log.filter(({ host }) => host === 'files.host.example')).toEqual([]);
  const card = await cardOf(async () => {
    await ada.click(notice, 'Allow files.host.example');
    await ada.dialog('is changed');
    await ada.cancel();
    await world.check();
  });
  expect(textOf(card)).toMatch(/changed[^]*12 months → 18 months/);
  expect(textOf(card)).not.toMatch(/only the rule/);
});

test('a document that fails keeps its text, hides no change, and leaves its source unconfirmed', async () => {
  const world = await startWorld();
  const { site, ada } = world;
  const links = { Conditions: '/a.pdf' };
  site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, links), FOLLOW);
  const readAt = world.clock.now();
  world.clock.advance(HOUR);

  const soft404 = '<title>Acme</title><h1>Our shop</h1><p>Have a look at all that we sell.</p>';
  for (const broken of [
    { status: 404 },
    { status: 500 },
    soft404,
    redirect('/'),
    { ...conditions(3), body: '%PDF-1.4' },
  ]) {
    site.serve('/a.pdf', broken);
    expect(await world.check()).toMatchObject([{ outcome: 'unreadable', reason: 'part' }]);
    expect(await world.status('acme')).toMatchObject({ standing: 'under_review', reason: 'unreadable' });
  }
  expect(world.slack.messages().filter((message) => /cannot be read/.test(textOf(message)))).toHaveLength(1);

  const [card, ...others] = await newMessages(world, () => world.change('acme', offer(12, links)));
  expect(others).toEqual([]);
  expect(textOf(card)).toMatch(
    /€10 → €12[^]*1 edit[^]*“Conditions” cannot be read \(its text of Mon 2 Mar 2026, 10:00/,
  );
  expect(buttonsOf(card)).toContain('Stop following “Conditions”');
  await world.decide('acme', NO_IMPACT);
  expect(await world.status('acme')).toMatchObject({
    standing: 'under_review',
    validUntil: new Date(readAt + 7 * DAY).toISOString(),
  });

  // Its link now leads where nobody may go.
  const elsewhere = { Download: 'https://cdn.example/b.pdf' };
  expect(await world.change('acme', offer(12, elsewhere))).toMatchObject({ outcome: 'changed', reason: 'part' });
  const latest = await world.newest();
  expect(textOf(latest)).not.toMatch(/bonus is paid/);
  expect(buttonsOf(latest)).toContain('Allow cdn.example');
  await world.decide('acme', NO_IMPACT);

  await world.check();
  const notice = world.slack
    .messages()
    .findLast((message) => buttonsOf(message).includes('Stop following “Download”'))!;
  await ada.click(notice, 'Stop following “Download”');
  await ada.dialog('is changed');
  await ada.cancel();
  await world.check();
  expect(textOf(await world.newest())).toMatch(
    /only the rule changed[^]*A document that has left it was not read again/,
  );
  await world.decide('acme', NO_IMPACT);
  expect(await world.status('acme')).toMatchObject({ standing: 'confirmed', warnings: [] });
});

test.each(['the page', 'our rule'])(
  'a document that %s drops and that returns broken is not shown as deleted',
  async (who) => {
    const world = await startWorld();
    const links = { Conditions: '/a.pdf' };
    const unfollow = (...addresses: string[]) =>
      editSource(world.context, 'acme', { rule: { unfollow: addresses } }, TESTER);
    const address = world.site.serve('/a.pdf', conditions(3));
    await world.watch('acme', offer(10, links), FOLLOW);
    await world.pass(DAY);
    const readAt = world.clock.now();
    world.clock.advance(HOUR);
    if (who === 'our rule') await unfollow(address);
    await world.change('acme', offer(10, who === 'our rule' ? links : {}));

    world.site.serve('/a.pdf', { status: 500 });
    if (who === 'our rule') await unfollow();
    expect(await world.change('acme', offer(12, links))).toMatchObject({ outcome: 'changed', reason: 'part' });
    const card = textOf(await world.slack.message('€10 → €12'));
    expect(card).toMatch(/1 edit[^]*“Conditions” cannot be read \(its text of Tue 3 Mar 2026/);
    expect(await world.change('acme', offer(10, links))).toMatchObject({ outcome: 'unreadable', reason: 'part' });
    expect(await world.status('acme')).toMatchObject({
      standing: 'under_review',
      validUntil: new Date(readAt + 7 * DAY).toISOString(),
    });

    world.site.serve('/a.pdf', conditions(6));
    expect(await world.check()).toMatchObject([{ outcome: 'changed', reason: null }]);
    expect(textOf(await world.newest())).toContain('3 months → 6 months');
  },
);

test('the only document that is followed can be unticked', async () => {
  const world = await startWorld();
  const { site, ada } = world;
  world.slack.faults.untouchedAsNull = true;
  site.serve('/a.pdf', pdf('These are the conditions.'));
  await world.watch('acme', offer(10, { Conditions: '/a.pdf' }), FOLLOW);
  await ada.command('/monitor edit acme');
  await ada.dialog('Document: Conditions');
  await ada.fill({ 'Watch its documents too': [] });
  await ada.dialog('The effect of this edit');
  await ada.submit();
  await ada.dialog('is saved');
  expect((await world.context.store.sources.byId('acme'))?.spec.rule.unfollow).toEqual([site.url('/a.pdf')]);
});

test('a new source follows what is ticked, and one that exists is warned and starts by a change of its rule', async () => {
  const world = await startWorld();
  const { site, ada } = world;
  for (const path of ['/a.pdf', '/b.pdf', 'https://cdn.example/c.pdf']) site.serve(path, pdf(`This is ${path}`));
  const page = offer(10, { Conditions: '/a.pdf', Brochure: '/b.pdf', Fees: 'https://cdn.example/c.pdf' });
  const boxes = 'Watch its documents too';

  await ada.command(`/monitor add ${site.serve('/new', page)}`);
  await ada.dialog(boxes);
  expect(ada.values()[boxes]).toBe('Conditions, Brochure');
  await ada.fill({ [boxes]: ['Conditions'] });
  await ada.click(await ada.dialog(/This is \/a.pdf\n\d+ characters/), 'Allow cdn.example');
  await ada.dialog('Document: Fees');
  expect(ada.values()[boxes]).toBe('Conditions, Fees');
  await ada.submit();
  await world.slack.message('has its first version');
  expect((await world.context.store.sources.list())[0].spec.rule).toMatchObject({
    follow: ['documents'],
    unfollow: [site.url('/b.pdf')],
    hosts: ['cdn.example'],
  });
  await ada.cancel();

  await world.add('old', page);
  await world.check('old');
  const first = await world.newest();
  expect((await world.status('old')).warnings).toMatchObject([{ code: 'documents_unread' }]);
  await ada.click(first, 'Follow documents');
  await ada.dialog('is changed');
  await ada.cancel();
  await world.check('old');
  expect((await world.status('old')).warnings).toMatchObject([{ message: expect.stringContaining('cdn.example') }]);
  await world.decide('old', { kind: 'accept' });

  for (const follow of ['', 'documents']) {
    await world.cli('source', 'edit', 'old', '--follow', follow);
    await world.check('old');
    expect(textOf(await world.newest())).toMatch(/only the rule changed/);
    await world.decide('old', NO_IMPACT);
  }

  // A refused redirect of the page itself, in the dialog for a new address.
  await world.change('old', redirect(site.serve('https://shop.acme.example/old', offer(10, {}))));
  const gone = await world.newest();
  expect(buttonsOf(gone)).toContain('Allow shop.acme.example');
  await ada.click(gone, 'New address');
  await ada.click(await ada.dialog('could not be loaded'), 'Allow shop.acme.example');
  await ada.dialog('would be watched');
});

test('a shared document is asked for and read once a run, and its change is one card', async () => {
  const world = await startRuns({ mode: 'socket' });
  const shared = world.site.serve('https://cdn.example/a.pdf', conditions(3));
  const rule = { follow: 'documents', hosts: 'cdn.example' };
  const ids = ['a', 'b', 'c', 'd', 'e'];
  for (const [price, id] of ids.entries())
    await world.add(id, offer(price, { Conditions: shared }), { url: `https://${id}.sites.example/offer`, rule });
  await world.check();
  for (const id of ids) await world.decide(id, { kind: 'accept' });

  const read: unknown[] = [];
  const { reader } = world.context;
  const aDayLater = async () => {
    world.clock.advance(DAY);
    world.site.log.length = read.length = 0;
    const counting: typeof reader = { ...reader, read: (...args) => (read.push(args[0].url), reader.read(...args)) };
    await world.run({}, { reader: counting });
    return world.site.log.filter(({ host }) => host === 'cdn.example').map(({ path, status }) => `${path} ${status}`);
  };
  expect(await aDayLater()).toEqual(['/robots.txt 404', '/a.pdf 304']);
  expect(read).toEqual([]);

  world.site.serve(shared, conditions(12));
  const cards = await newMessages(world, async () =>
    expect(await aDayLater()).toEqual(['/robots.txt 404', '/a.pdf 200']),
  );
  expect(read.filter((url) => url === shared)).toHaveLength(1);
  expect(cards.map(({ text }) => text)).toEqual(['The same change on 5 pages: 3 months → 12 months']);
});

test('the demo’s partner can replace and move its conditions', async () => {
  const world = await startRuns({ mode: 'socket' });
  const samples = publishSamples(world.site);
  const { url, text } = samples.conditions;
  await world.cli('source', 'add', 'bonus', samples.bonus.url, '--follow', 'documents');
  await world.check();
  await world.decide('bonus', { kind: 'accept' });
  samples.setBreakage(url, 'new_address');
  samples.edit(url, text.replace('3 months', '12 months'));
  await world.check();
  expect(textOf(await world.newest())).toMatch(/3 months → 12 months[^]*\/new\/documents/);
});

test('a page that is back no longer looks gone, though its document fails', async () => {
  const world = await startWorld();
  const page = terms('See the <a href="/conditions.txt">conditions</a>.');
  world.site.serve('/conditions.txt', { headers: { 'content-type': 'text/plain' }, body: 'Paid after 3 months.' });
  await world.watch('acme', page, { rule: { follow: ['main a'] } });
  world.site.serve('/conditions.txt', { status: 500 });
  await world.change('acme', { status: 404 });
  const gone = await world.newest();
  await world.change('acme', page);
  expect(world.slack.textOf(world.slack.latest(gone))).toMatch(/^acme looked gone[^]*The address gave a text/);
  expect((await world.newest()).text).toBe('acme cannot be read in full');
  expect(await world.status('acme')).toMatchObject({ standing: 'under_review' });
});

test.each([
  ['application/json', '{"error":"not found"}'],
  ['application/xml', '<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>'],
  ['text/plain', 'Invalid download token.'],
])('an answer in %s in the place of a PDF is a failure', async (type, body) => {
  const world = await startWorld({ mode: null });
  const pdf = makePdf(['Setup costs 69 EUR. These conditions apply to every order with this invented company.']);
  world.site.serve('/fees.pdf', { headers: { 'content-type': 'application/pdf' }, body: pdf });
  await world.watch('acme', terms('See the <a href="/fees.pdf">fees</a>.'), { rule: { follow: ['documents'] } });
  world.site.serve('/fees.pdf', { headers: { 'content-type': type }, body });
  expect(await world.check()).toMatchObject([{ outcome: 'unreadable', reason: 'part' }]);
});

test('a document that is read at last is blamed on neither the partner nor the rule', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('See the <a href="/fees">fees</a>.'), { rule: { follow: ['main a'] } });
  world.site.serve('/fees', terms('Setup costs €69.'));
  await world.check();
  expect((await world.newest()).text).toMatch(/^acme: a document could be read for the first time/);
});

test('a document that we stop following beside a change outdates nothing', async () => {
  const world = await startWorld({ mode: null });
  const links = { Conditions: '/a.pdf' };
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, links), FOLLOW);
  await claim(world, 'bonus', ['acme'], { price: '€10', wait: '3 months' });
  await world.cli('source', 'edit', 'acme', '--follow', '');
  await world.change('acme', offer(12, links));
  expect((await world.cli('claim', 'list', '--json')).rows[0].outdated).toMatchObject([{ was: '€10' }]);
});

test('a document that changes while its entry into the watch awaits review is the partner’s change', async () => {
  const world = await startWorld();
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, { Conditions: '/a.pdf' }));
  await editSource(world.context, 'acme', FOLLOW, TESTER);
  await world.check();
  expect((await world.newest()).text).toMatch(/^acme: only the rule changed/);
  world.site.serve('/a.pdf', conditions(6));
  await world.check();
  expect(textOf(await world.newest())).toMatch(/^acme changed[^]*3 months → 6 months/);
});

test('a load that missed a document is no fresher for a later text being rejected', async () => {
  const world = await startWorld();
  const links = { Conditions: '/a.pdf' };
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, links), FOLLOW);
  const validUntil = new Date(world.clock.now() + 7 * DAY).toISOString();
  world.site.serve('/a.pdf', { status: 404 });
  world.clock.advance(3 * DAY);
  await world.change('acme', offer(11, links));
  await world.decide('acme', NO_IMPACT);
  world.clock.advance(HOUR);
  await world.change('acme', offer(12, links));
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Another shop.' });
  expect(await world.status('acme')).toMatchObject({ validUntil });
});

test('a document that we stopped following for a while is not said to have lost its clauses', async () => {
  const world = await startWorld();
  const links = { Conditions: '/a.pdf' };
  const url = world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, links), FOLLOW);
  await world.change('acme', offer(12, links));
  for (const [price, unfollow] of [
    [12, [url]],
    [14, []],
  ] as const) {
    await editSource(world.context, 'acme', { rule: { unfollow } }, TESTER);
    await world.change('acme', offer(price, links));
  }
  expect(textOf(await world.newest())).toContain('Undecided when the source was edited again: €10 → €12.');
});

test('nor is the rule blamed on a shared card, in the queue or in the note', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt'])
    await world.watch(id, terms('See the <a href="/fees">fees</a>.'), { rule: { follow: ['main a'] } });
  world.site.serve('/fees', terms('Setup costs €69.'));
  await world.check();
  const card = await world.newest();
  expect(card.text).toBe('2 sources: a document could be read for the first time');
  expect(textOf(await world.ada.openHome())).not.toMatch(/our rule/i);
  await world.ada.click(card, 'Accept all 2');
  await world.ada.dialog('You accept each');
  await world.ada.submit({});
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('“Only what we read of it changed.”');
});

test('the notice of a document that first failed beside a change says when that began', async () => {
  const world = await startWorld();
  const links = { Conditions: '/a.pdf' };
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, links), FOLLOW);
  world.site.serve('/a.pdf', { status: 404 });
  await world.change('acme', offer(12, links));
  await world.decide('acme', NO_IMPACT);
  await world.pass(2 * DAY);
  expect(textOf(await world.slack.message('cannot be read in full'))).toContain('in an outage that began on Mar 2');
});

test('a clause that a document lost beside our edit is still recalled after the next', async () => {
  const world = await startWorld();
  const page = terms('See the <a href="/terms">conditions</a>.', 'Try our app.');
  world.site.serve('/terms', terms('Returns are free.', 'The bonus is paid.'));
  await world.watch('acme', page, { rule: { follow: ['main a'] } });
  world.site.serve('/terms', terms('The bonus is paid.'));
  for (const dropLines of [['^Nothing'], ['^Try']]) {
    await editSource(world.context, 'acme', { rule: { dropLines } }, TESTER);
    await world.check('acme');
  }
  expect(textOf(await world.newest())).toMatch(/Undecided when the source was edited: .*Returns are free/);
});

test('a document that returns broken has the text that was last read of it, not an older one that was accepted', async () => {
  const world = await startWorld();
  const links = { Conditions: '/a.pdf' };
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, links), FOLLOW);
  world.site.serve('/a.pdf', conditions(6));
  await world.pass(2 * DAY);
  const readAt = world.clock.now();
  await world.change('acme', offer(10, {}));
  await world.pass(6 * DAY);

  world.site.serve('/a.pdf', { status: 500 });
  await world.change('acme', offer(10, links));
  expect(await world.status('acme')).toMatchObject({
    standing: 'under_review',
    reason: 'changed',
    validUntil: new Date(readAt + 7 * DAY).toISOString(),
  });
  await world.change('acme', offer(12, links));
  expect(textOf(await world.slack.message('€10 → €12'))).toContain('3 months → 6 months');
});

test('a document that fails after a wrong page was rejected has the date of its last reading', async () => {
  const world = await startWorld();
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, { Conditions: '/a.pdf' }), FOLLOW);
  await world.pass(9 * DAY);
  await world.check();
  const readAt = world.clock.now();
  world.clock.advance(HOUR);
  world.site.serve('/a.pdf', conditions(6));
  await world.check();
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not it.' });
  world.site.serve('/a.pdf', { status: 404 });
  await world.check();
  expect(await world.status('acme')).toMatchObject({ validUntil: new Date(readAt + 7 * DAY).toISOString() });
});

/** The document moves and changes; then its link goes back to the old address, which fails. */
async function movedAndLost(world: World) {
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, { Conditions: '/a.pdf' }), FOLLOW);
  world.site.serve('/b.pdf', conditions(6));
  await world.change('acme', offer(10, { Conditions: '/b.pdf' }));
  world.site.serve('/a.pdf', { status: 404 });
  await world.change('acme', offer(10, { Conditions: '/a.pdf' }));
}

async function leaveAndReturn(world: World) {
  for (const links of [{}, { Conditions: '/a.pdf' }]) await world.change('acme', offer(10, links));
}

test('a document that returns broken has the text that another address gave last, and is no revert', async () => {
  const world = await startWorld();
  await movedAndLost(world);
  await leaveAndReturn(world);
  expect(await world.status('acme')).toMatchObject({ reason: 'changed' });
  expect((await world.cli('diff', 'acme')).out).toContain('6 months');
});

test('a kept text is not put down to another address once its own has given it', async () => {
  const world = await startWorld();
  await movedAndLost(world);
  world.site.serve('/a.pdf', conditions(6));
  await world.check('acme');
  await world.decide('acme', NO_IMPACT);
  world.site.serve('/a.pdf', { status: 404 });
  await leaveAndReturn(world);
  expect(textOf(await world.slack.message('cannot be read in full'))).toContain('(its text of');
});
