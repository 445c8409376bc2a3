// What a message names, be it a source, an address or the size of a change, is the one that it means.
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { setClaim } from '../../src/flows/claims.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { editSource, removeSource } from '../../src/flows/sources.js';
import { tryOut } from '../../src/flows/trial.js';
import { sourceStatus } from '../../src/flows/views/status.js';
import { textOf } from '../../src/sandbox/slack/index.js';
import { bold } from '../../src/slack/blocks/text.js';
import { findingLine } from '../../src/slack/messages/claim-lines.js';
import { timelineOf } from '../evidence/unpack.js';
import { cardText } from '../standing/our-page.js';
import { checkByHand, claim, costs, PRICED, returns } from '../standing/support.js';
import { NO_IMPACT, startWorld, terms, TESTER } from '../support/world.js';

test('a name that a removed source shares is not taken for that one, and a removal is part of what applied', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30), { name: 'Acme' });
  await removeSource(world.context, 'acme', TESTER);
  world.clock.advance(DAY);
  await world.add('acme-2', returns(30), { name: 'Acme' });
  expect(textOf(await world.ada.ask('/monitor history Acme'))).toMatch(/Which one[^]*Acme \(removed on Mon 2 Mar/);
  expect((await world.cli('on', 'acme', '2026-03-03')).out).toContain(
    'We had removed the source from the watch since Mon 2 Mar',
  );
});

test('a page that looked gone is not said to be read again when another address was', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', { status: 404 });
  const notice = await world.slack.message('looks gone');
  await editSource(world.context, 'acme', { url: world.site.serve('/new', returns(30)) }, TESTER);
  await world.check('acme');
  await world.slack.redrawn(notice, 'Another address was read in its place on');
});

test('an address that is set back is no edit of the rule', async () => {
  const world = await startWorld();
  const url = await world.watch('acme', returns(30));
  await editSource(world.context, 'acme', { url: world.site.serve('/new', returns(14)) }, TESTER);
  await world.check('acme');
  const card = await world.newest();
  await editSource(world.context, 'acme', { url }, TESTER);
  await world.check('acme');
  await world.slack.redrawn(
    card,
    /two texts are from different addresses[^]*Closed after Tess Tester’s edit of the source/,
  );
});

test('the difference from the previous version says when it is not all of it', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('It costs €10 a month.', 'Back in 30 days.'));
  await world.change('acme', terms('It costs €12 a month.', 'Back in 30 days.'));
  await world.change('acme', terms('It costs €12 a week.', 'Back in 14 days.'));
  expect(textOf(await world.newest())).toContain('Since the previous changed text: 30 days → 14 days, and more.');
  await world.change('acme', terms('It costs €12 a week.', 'Back in 7 days.'));
  expect(textOf(await world.newest())).toContain('Since the previous changed text: 14 days → 7 days.');
});

test('a closed card goes on calling a claim unconfirmed while a newer change is open', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€10' });
  await world.change('acme', costs('€12'));
  const card = await world.newest();
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await checkByHand(world, 'acme');
  await world.change('acme', terms('Price: €12', 'New words.'));
  expect(textOf(world.slack.latest(card))).toContain('Listed: offer (not confirmed)');
});

test('a line that is watched again is previewed as it is now, and its card’s alert blames the edit', async () => {
  const world = await startWorld();
  const { slack } = world;
  await world.watch('acme', returns(30));
  await world.change('acme', terms('You may return goods within 30 days.', 'A surcharge of €9 applies.'));
  const card = await world.newest();
  await editSource(world.context, 'acme', { rule: { dropLines: ['surcharge'] } }, TESTER);
  await world.check('acme');
  const { source } = await sourceStatus(world.context, 'acme');
  const trial = await tryOut(
    world.context,
    { ...source.spec, rule: { ...source.spec.rule, dropLines: [] } },
    source,
    'a',
  );
  expect(trial.effect?.edits).toMatchObject([{ kind: 'added', segments: [{ text: 'A surcharge of €9 applies.' }] }]);

  await editSource(world.context, 'acme', { rule: { dropLines: null } }, TESTER);
  await world.check('acme');
  expect(textOf(slack.thread(card).at(-1))).toContain(
    'after an edit of the source, a version that had gone awaits a decision',
  );
});

test('a card that is redrawn for a version of another card gets its files, once', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const days of [20, 19, 18, 17, 20, 17, 20]) await world.change('acme', returns(days));
  const card = world.slack.messages().findLast((one) => /30 days → 20 days[^]*Accept/.test(textOf(one)))!;
  const observed = world.slack.files(card).filter(({ title }) => title.includes('observed text of Mon 2 Mar'));
  expect(observed.map(({ text }) => /(\d+) days/.exec(text)![1])).toEqual(['18', '17', '20']);
});

test('the summary does not say that only our rule changed, if the page did too', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', terms('Back in 30 days.', 'Noise'));
  await world.change('acme', terms('Back in 14 days.', 'Noise'));
  await world.decide('acme', NO_IMPACT);
  await editSource(world.context, 'acme', { rule: { dropLines: ['Noise'] } }, TESTER);
  await world.check('acme');
  expect((await world.cli('check', '--summary')).out).toMatch(
    /acme: only what we read.*\n- acme: changed \(no longer to review\)/,
  );
});

test('no card of a removed source leads to an open one', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const days of [14, 7]) await world.change('acme', returns(days));
  const card = await world.newest();
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not it.' });
  expect(textOf(world.slack.latest(card))).toContain('Go to the open card');
  await removeSource(world.context, 'acme', TESTER);
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).not.toContain('open card');
});

test('the summary counts all the failures of a page that came and went', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  for (const page of [{ status: 404 }, returns(30), { status: 404 }, returns(30)]) await world.change('acme', page);
  expect((await world.cli('check', '--summary')).out).toContain('read after each of 2 outages, with 2 failures in all');
});

test('“Ignore a line” promises no load while paused, and refuses a pattern that would have no effect', async () => {
  const world = await startWorld();
  const { ada } = world;
  const page = (...more: string[]) => terms('Back in 30 days.', ...more);
  await world.watch('acme', page(), { rule: { masks: ['Seats: \\d+'] } });
  await world.change('acme', page('Seats: 14, and hurry up', 'Welcome'));
  const card = await world.newest();
  await editSource(world.context, 'acme', { paused: true }, TESTER);
  await world.bot.deliver();
  const choose = async (line: string) => {
    await ada.click(world.slack.latest(card), 'Ignore a line');
    await ada.dialog('Which line');
    return ada.submit({ line });
  };
  await choose('Welcome');
  await ada.dialog('Nothing is read while the source is paused');
  await ada.cancel();
  await choose(', and hurry up');
  await ada.dialog('An earlier pattern has cut');
});

test('a difference that our rule made is not given as the one from the superseded version', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('Back in 30 days.', 'Noise'));
  await world.change('acme', terms('Back in 14 days.', 'Noise'));
  const card = await world.newest();
  for (const dropLines of [['Noise'], null]) {
    await editSource(world.context, 'acme', { rule: { dropLines } }, TESTER);
    await world.check('acme');
  }
  expect(textOf(world.slack.latest(card))).toContain('Decide by');
  expect(textOf(world.slack.latest(card))).not.toContain('superseded version');
});

test('a plain paragraph is not the heading of the next', async () => {
  const world = await startWorld();
  const page = (price: string) => terms('Free towels', `The sauna costs ${price} and opens at nine.`);
  await world.watch('acme', page('€8'));
  await world.change('acme', page('€9'));
  expect(textOf(await world.slack.message('€8 → €9'))).not.toContain('Free towels');
});

test('a claim’s notice follows it to another source', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  await claim(world, 'offer', ['acme']);
  await recordCheck(world.context, { claim: 'offer' }, { result: 'differs', scope: 'All.' }, TESTER);
  await world.pass(DAY);
  const notice = await world.slack.message('offer has lapsed');
  for (const name of ['Spring', 'Summer']) {
    await setClaim(world.context, { id: 'offer', sources: ['bolt'], name }, TESTER);
    await world.tick();
  }
  expect(cardText(world, notice)).toContain('Summer has lapsed');
});

test('of two equal figures in our sentence, neither is singled out', () => {
  const entry = { was: { text: '€5' }, now: '€6', value: 'fees', said: '€5', quote: '€5 or €55, and then €5.' };
  const line = findingLine({ entry, claim: { id: 'offer', name: null, page: null }, others: 0 } as never);
  expect(line.filter((part) => isDeepStrictEqual(part, bold('€5')))).toHaveLength(2);
});

test('a pack tells of a claim from when it rests on the source, and says what an id is', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  for (const sources of [['bolt'], ['acme', 'bolt'], ['bolt']]) await claim(world, 'offer', sources);
  await editSource(world.context, 'acme', { owner: 'U0CLEO' }, TESTER);
  const timeline = await timelineOf(world);
  expect(timeline.match(/rests on other sources only/g)).toHaveLength(1);
  expect(timeline).toContain('the Slack user U0CLEO');
});

test('the summary calls a claim by its name where a field diverges', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€20'), PRICED);
  await setClaim(
    world.context,
    { id: 'offer', name: 'Hotel deal', sources: ['acme'], values: { price: '€25' } },
    TESTER,
  );
  expect((await world.cli('check', '--summary')).out).toContain('Hotel deal publishes “€25”');
});

test('a pack names an owner to whom a change was escalated', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'escalate', to: 'U0CLEO', toName: 'Cleo Sample', note: 'Yours.' });
  await editSource(world.context, 'acme', { owner: 'U0CLEO' }, TESTER);
  expect(await timelineOf(world)).toContain('owner to “Cleo Sample (U0CLEO)”');
});

test('a card shows its own two versions as what they are, whatever the source watches by now', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', NO_IMPACT);
  const [textCard, asAccepted] = [await world.newest(), textOf(await world.newest())];
  const watch = async (kind) => {
    await editSource(world.context, 'acme', { rule: { watch: kind } }, TESTER);
    await world.check();
    return world.newest();
  };
  const mixedCard = await watch('bytes');
  expect(asAccepted).toContain(cardText(world, textCard).replace('\n[Undo]', ''));
  expect(textOf(mixedCard)).toMatch(/~~[^]*Struck-out text leaves the watch/);

  await world.decide('acme', NO_IMPACT);
  await world.change('acme', returns(7));
  const fileCard = await world.newest();
  await watch('auto');
  expect(cardText(world, fileCard)).toMatch(/Before\nType: [^]*After\nType: [^]*The file is kept/);
});

test('a first version that follows another is not compared with a “changed text”', async () => {
  const world = await startWorld();
  await world.add('acme', returns(30));
  await world.check();
  await world.change('acme', returns(14));
  expect(textOf(await world.newest())).toContain('Since the text that was read before: 30 days → 14 days.');
});

test('a check that came after a version had gone does not pass for a check against it', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const card = await world.newest();
  await checkByHand(world, 'acme', { result: 'differs' });
  await world.change('acme', returns(30));
  world.clock.advance(DAY);
  await checkByHand(world, 'acme', { result: 'matches' });
  await world.bot.deliver();
  expect(cardText(world, card).split('That was after this version had gone.')).toEqual([
    expect.stringContaining('it matches'),
    expect.stringContaining('Reverted'),
  ]);
});

test('a claim with two sources says whose text its value differs from', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€15'));
  await world.watch('bolt', costs('€20'), PRICED);
  await claim(world, 'offer', ['acme', 'bolt'], { price: '€15' });
  expect(textOf(await world.ada.ask('/monitor claims'))).toContain('but the accepted text of bolt says “€20”');
});
