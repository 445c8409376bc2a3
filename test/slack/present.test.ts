import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/core/time.js';
import { buttonsOf, people, textOf } from '../../src/sandbox/slack/index.js';
import { checkByHand, claim, costs, PRICED, returns, saying, summariesOf } from '../standing/support.js';
import { backedUp, expectMessagesCurrent } from '../support/messages.js';
import { NO_IMPACT, startWorld, terms } from '../support/world.js';

async function watching(spec = {}) {
  const world = await startWorld();
  await world.watch('acme', returns(30), spec);
  await claim(world, 'offer', ['acme']);
  const now = async (message) => (await world.bot.deliver(), world.slack.latest(message));
  return { world, ...world, now, text: async (message) => textOf(await now(message)) };
}

test('warnings, lapses, escalations and alerts say that their matter is settled, and lose their buttons', async () => {
  const { world, slack, now, text } = await watching({ reviewDays: 2, owner: people.ben.id });
  await world.change('acme', returns(14));
  const card = await world.newest();
  for (const days of [30, 14]) await world.change('acme', returns(days));
  await world.decide('acme', { kind: 'escalate', to: people.ada.id, note: 'Yours.' });
  for (const days of [1, 1]) await world.pass(days * DAY);

  expect(await text(card)).toMatch(/Lapsed: a review was not completed in time.\nNot listed: offer[^]*overdue, due/);
  const told = [
    ...slack.messages().filter(({ text }) => text.includes('lapse')),
    ...slack.thread(card).filter(({ text }) => text.includes('alternates')),
    ...slack.directMessages(people.ada),
    ...slack.directMessages(people.ben),
  ];
  expect(told).toHaveLength(6);
  await world.decide('acme', NO_IMPACT);
  for (const message of told) {
    expect(await text(message)).not.toMatch(/has lapsed|lapses on|Not listed|asks you|awaits|alternates/);
    expect(buttonsOf(await now(message))).toEqual([]);
  }

  await world.decide('acme', { kind: 'undo' });
  expect(await text(slack.directMessages(people.ada)[0])).toContain('asks you to decide');
});

test('a card and a notice follow their source, and a check is written where it was made', async () => {
  const { world, ada, now, text } = await watching();
  await world.change('acme', { status: 404 });
  const old = await world.newest();
  await world.change('acme', returns(14));
  const card = await world.newest();
  expect([await text(old), buttonsOf(await now(old))]).toEqual([
    expect.stringContaining('The address gave a text'),
    [],
  ]);

  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await checkByHand(world, 'acme', { result: 'differs', scope: 'We still say 30.' });
  expect(await text(card)).toMatch(/Not listed: offer[^]*it differs[^]*Update our data by/);
  await ada.click(await now(card), 'Data updated');
  expect(textOf((await ada.submit({ 'What did you update': 'The period.' })).view!)).toMatch(
    /Confirmed[^]*Listed: offer/,
  );
  await ada.cancel();
  expect(await text(card)).toContain('it was updated');
  expect(await text(old)).not.toContain('checked our data');

  await world.change('acme', returns(7));
  const open = await world.newest();
  await world.change('acme', { status: 404 });
  const gone = await world.newest();
  expect(await text(open)).toContain('The page looks gone');
  await checkByHand(world, 'acme');
  expect(await text(gone)).toMatch(/It lapses on Mar 16[^]*Listed: offer/);
  await world.cli('source', 'pause', 'acme');
  expect(await text(open)).toContain('This source is paused');
  await expectMessagesCurrent(world);
});

test('“Offer ended” refuses once the page is back, and after a resume its notice says what is listed', async () => {
  const { world, ada, now, text } = await watching();
  await world.change('acme', { status: 404 });
  await ada.click(await world.newest(), 'Offer ended');
  await world.change('acme', returns(30));
  expect(textOf((await ada.submit()).view!)).toMatch(/Nothing was recorded. The page can be read again/);
  await ada.cancel();
  expect((await world.status('acme')).standing).toBe('confirmed');

  await world.change('acme', { status: 404 });
  const gone = await world.newest();
  await ada.click(gone, 'Offer ended');
  await ada.submit();
  expect(buttonsOf(await now(gone))).toEqual(['Resume']);
  await world.tick();
  expect(saying(world.slack.messages(), 'has lapsed')).toEqual([]);
  await world.cli('source', 'resume', 'acme');
  expect(await text(gone)).toMatch(/stays lapsed until a new check of the source passes.\nNot listed: offer/);
  await world.change('acme', returns(30));
  expect(textOf(await world.newest())).toMatch(/^acme has lapsed[^]*Not listed: offer/);
});

test('a page that cannot be read is told at once, and its warning gives the cause', async () => {
  const { world, slack } = await watching({ freshDays: 2 });
  await world.change('acme', '<title>Just a moment...</title><p>Verify you are human. Checking your browser.</p>');
  expect(textOf(await world.newest())).toMatch(/^acme cannot be read[^]*Under review/);
  await world.pass(DAY);
  expect(saying(slack.messages(), /^acme lapses on/)).toEqual([expect.stringMatching(/The last load failed: .*verif/)]);
});

test('the summary counts what happened in its period, and lists only what still holds', async () => {
  const world = await startWorld({ mode: null });
  const summary = async () => (await world.cli('check', '--summary')).out;
  for (const id of ['priced', 'flaky', 'removed']) await world.watch(id, costs('€10'), PRICED);
  await claim(world, 'offer', ['priced'], { price: '€10' });
  expect(await summary()).toContain('0 unchanged, 0 changed, 3 new');

  for (const price of ['€11', '€12']) await world.change('priced', costs(price));
  for (const page of [{ status: 503 }, costs('€10')]) await world.change('flaky', page);
  await world.change('removed', { status: 404 });
  await world.cli('source', 'remove', 'removed');
  const busy = await summary();
  expect(busy).toMatch(
    /^3 sources loaded: 1 unchanged, 1 changed, .*1 removed, or no longer loaded after a failure[^]*Recovered \(1\)[^]*€12/,
  );
  expect(busy).not.toMatch(/Failing|€11|removed:/);

  await world.check();
  expect(await summary()).toMatch(/^2 sources loaded: 2 unchanged, 0 changed[^]*Still open: 1 to review/);
});

test('after a restore, known cards are drawn again, the others disowned, and every source is loaded', async () => {
  const { world, ada, slack, now, text } = await watching();
  await world.watch('other', terms('Delivery takes 2 days.'));
  await world.change('acme', returns(14));
  const known = await world.newest();
  const restore = await backedUp(world);
  await world.decide('acme', NO_IMPACT);
  await world.change('other', terms('Delivery takes 5 days.'));
  const unknown = await world.newest();

  await restore();
  expect(await text(known)).not.toContain('accepted');
  expect(buttonsOf(await now(known))).toContain('Accept');
  await ada.click(unknown, 'Accept');
  await ada.dialog('no record of this message');
  expect(buttonsOf(await now(unknown))).toEqual(['Show the queue']);
  expect(saying(slack.messages(), '2 days → 5 days')).toHaveLength(1);
});

test('what an outage has settled is not sent, and the summaries that it held up come as one', async () => {
  const { world, slack } = await watching();
  await world.tick();
  await world.stop();
  world.clock.advance(9 * DAY);
  await world.start();
  await world.tick();
  expect(saying(slack.messages(), /^acme (has|had) lapsed/)).toEqual([]);
  expect(summariesOf(world)).toEqual([expect.stringMatching(/Lapsed \(1\)\n.*settled since/)]);

  slack.down();
  for (const page of [{ status: 404 }, returns(30), returns(14), returns(14), returns(14)]) {
    world.site.serve('/acme', page);
    await world.pass(DAY);
  }
  slack.up();
  for (let n = 0; n < 3; n++) await world.pass(10 * MINUTE);
  expect(summariesOf(world).slice(1)).toEqual([expect.stringMatching(/This covers the time since[^]*acme: changed/)]);
  expect(saying(slack.messages(), /gone/)).toEqual([]);
});

test('sources that go one by one over a day share their messages, which say when it is over', async () => {
  const world = await startWorld();
  const ids = Array.from({ length: 14 }, (_, n) => `offer-${n}`);
  for (const id of ids) await world.add(id, returns(30), { owner: people.ben.id, freshDays: 2 });
  await world.check();
  for (const id of ids) await world.decide(id, { kind: 'accept' });
  for (const id of ids) {
    await world.check(id);
    await world.change(id, { status: 404 });
    world.clock.advance(HOUR);
  }
  const list = await world.newest();
  expect(list.text).toBe('11 sources look gone');
  for (let hours = 0; hours < 51; hours += 3) await world.pass(3 * HOUR);

  const told = [...world.slack.messages(), ...world.slack.directMessages(people.ben)].filter(({ text }) =>
    /gone|lapse/.test(text),
  );
  expect(told.length).toBeLessThanOrEqual(20);
  for (const id of ids) expect(saying(told, new RegExp(`${id} has lapsed`)), id).toHaveLength(2);

  for (const id of ids) world.site.serve(`/${id}`, returns(30));
  await world.check();
  expect([world.slack.latest(list).text, buttonsOf(world.slack.latest(list))]).toEqual(['11 sources looked gone', []]);
});

test('a page that comes and goes gets no further message until it stays away', async () => {
  const { world, slack } = await watching();
  const outages = () => saying(slack.messages(), /^acme look(s|ed) gone/);
  for (let n = 0; n < 5; n++) for (const page of [{ status: 404 }, returns(30)]) await world.change('acme', page);
  await world.change('acme', { status: 404 });
  expect(outages()).toEqual([expect.anything(), expect.stringMatching(/^acme looks gone[^]*several outages/)]);
  for (const hours of [1, 6]) await world.pass(hours * HOUR);
  expect(outages().map((text) => text.split('\n')[0])).toEqual([
    'acme looked gone',
    'acme looked gone',
    'acme looks gone',
  ]);
});

test('a page that swings between the accepted text and ever new ones keeps one card, and calls when a text stays', async () => {
  const { world, slack } = await watching();
  for (let days = 1; days <= 8; days++)
    for (const page of [returns(days + 1), returns(30)]) await world.change('acme', page);
  expect(saying(slack.messages(), /^acme changed/)).toHaveLength(3);
  expect((await world.status('acme')).standing).toBe('under_review');

  await world.change('acme', returns(14));
  const card = await world.newest();
  expect(textOf(card)).toContain('30 days → 14 days');
  for (let n = 0; n < 2; n++) await world.pass(DAY);
  expect(saying(slack.thread(card), 'showed one version for a while')).toHaveLength(1);
});
