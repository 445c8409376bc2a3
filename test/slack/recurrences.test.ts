// What has been before is not told as new, and what has not been is not told as past.
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { NEVER_LOADED } from '../../src/core/health.js';
import { sourceSchema } from '../../src/core/source.js';
import { DAY } from '../../src/core/time.js';
import { compare } from '../../src/diff/compare.js';
import { proposeIgnore } from '../../src/diff/ignore.js';
import { setClaim } from '../../src/flows/claims.js';
import { setPartner } from '../../src/flows/partners.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { editSource } from '../../src/flows/sources.js';
import { lapseInWords } from '../../src/present/standing.js';
import { people, textOf } from '../../src/sandbox/slack/index.js';
import { bold } from '../../src/slack/blocks/text.js';
import { findingLine } from '../../src/slack/messages/claim-lines.js';
import { timelineOf } from '../evidence/unpack.js';
import { cardText, offer, quotes, UPDATE, withOurPage } from '../standing/our-page.js';
import { checkByHand, claim, costs, PRICED, returns, saying, summariesOf, tickAt } from '../standing/support.js';
import { NO_IMPACT, startWorld, terms, TESTER } from '../support/world.js';

test('a text that comes back says when it was first read, and that it was accepted', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', NO_IMPACT);
  world.clock.advance(3 * DAY);
  await world.change('acme', returns(30));
  const card = await world.slack.message('14 days → 30 days');
  const past = /This text was first read on Mar 2.*, and has been accepted before\./;
  expect(textOf(card)).toMatch(past);
  await world.ada.click(card, 'Reject');
  expect(textOf(await world.ada.dialog('Why?'))).toMatch(past);
});

test('a card that an undo voids does not say that the undo closed it', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', NO_IMPACT);
  await world.change('acme', returns(7));
  const card = await world.slack.message('14 days → 7 days');
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'undo' });
  expect(textOf(world.slack.latest(card))).toContain('it compares with a text whose acceptance was undone');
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

test('a plain paragraph is not the heading of the next', async () => {
  const world = await startWorld();
  const page = (price: string) => terms('Free towels', `The sauna costs ${price} and opens at nine.`);
  await world.watch('acme', page('€8'));
  await world.change('acme', page('€9'));
  expect(textOf(await world.slack.message('€8 → €9'))).not.toContain('Free towels');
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

test('the review export says that a check has failed', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await checkByHand(world, 'acme', { result: 'differs' });
  expect((await world.cli('export-review')).out).toContain('Its last check failed: a person reported');
});

test('a claim on a source with no accepted text is not said to await a change', async () => {
  const world = await startWorld();
  await world.add('acme', { status: 503 });
  await world.check();
  await claim(world, 'offer', ['acme']);
  await checkByHand(world, 'acme');
  await world.change('acme', returns(30));
  expect(textOf(await world.ada.ask('/monitor claims'))).toContain('a source’s first version awaits a decision');
});

test('a card that is redrawn does not pass over the accepted text that was read in between', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const days of [14, 30, 10, 30, 7, 30, 5]) await world.change('acme', returns(days));
  expect(textOf(await world.slack.message('30 days → 5 days'))).toContain(
    'Since the previous changed text: 7 days → 5 days',
  );
});

test.each(['720 hours', '30 Tage'])('a period that is only spelled as %s outdates nothing', async (period) => {
  const world = await startWorld();
  await withOurPage(world);
  await world.change('acme', offer('€29.90', 30).replace('30 days', period));
  expect(await quotes(world)).toEqual([]);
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

test('a card at rest tells of its entries again when their claim gets a new last day', async () => {
  const world = await startWorld();
  await withOurPage(world);
  const runUntil = (until: string) => setClaim(world.context, { id: 'fibre', sources: ['acme'], until }, TESTER);
  await world.change('acme', offer('€34.90', 30));
  const card = await world.slack.message('€29.90 → €34.90');
  await world.decide('acme', UPDATE);
  await runUntil('2026-03-01');
  await checkByHand(world, 'acme', { result: 'updated' });
  await world.tick();
  expect(cardText(world, card)).not.toContain('We still say');
  await runUntil('2026-04-01');
  await world.tick();
  expect(cardText(world, card)).toContain('We still say');
});

test('a mask hides the counter of another line rather than the price of its own', () => {
  const [before, after] = [5, 4].map((left) => `Only ${left} left at €49\nOnly 2 left at €20`);
  const proposal = proposeIgnore(compare(before, after).edits[0], [1], { before, after });
  expect(proposal).toMatchObject({ risks: [], rest: '€49', alsoHides: ['Only 2 left at'] });
});

test('a request to decide does not come back with a change that had gone', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'escalate', to: people.ben.id, note: 'Yours.' });
  for (const days of [30, 14]) {
    world.clock.advance(DAY);
    await world.change('acme', returns(days));
  }
  const [request] = saying(world.slack.directMessages(people.ben), 'you to decide');
  expect(request).toMatch(/asked you to decide[^]*That request ended when the change went/);
  await world.change('acme', returns(7));
  expect(textOf(await world.slack.message('30 days → 7 days'))).toContain(
    'On an earlier version, Tess Tester escalated',
  );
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

test('a lapse asks for an update once', () => {
  const spec = sourceSchema.parse({ id: 'acme', url: 'https://acme.example/' });
  const progress = { accepted: true, observedAt: 30 * DAY, clock: 0, followUp: 0, open: 1 };
  expect(lapseInWords({ spec, progress, health: NEVER_LOADED, lastCheck: null }, 30 * DAY)).toBe(
    'It stays lapsed until its change is reviewed; and our data is updated, and somebody records that.',
  );
});

test('the summary counts a page as changed that went back to a superseded version', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const days of [14, 7]) await world.change('acme', returns(days));
  await world.tick();
  await world.pass(DAY);
  await world.change('acme', returns(14));
  await world.pass(DAY);
  expect(summariesOf(world).at(-1)).toContain('0 unchanged, 1 changed');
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

test('an open card goes on naming the change that an edit replaced, however old that is', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await editSource(world.context, 'acme', { rule: { dropLines: ['^You may return'] } }, TESTER);
  await world.check();
  const card = await world.slack.message('Undecided when the source was edited');
  for (const days of [0, 91, 1]) await world.pass(days * DAY);
  await world.ada.click(world.slack.latest(card), 'Accept');
  expect(textOf(await world.ada.dialog('What does it mean'))).toContain('30 days → 14 days');
});

test('a shared warning and the summary name the deadline that follows the first', async () => {
  const world = await startWorld();
  for (const id of ['a', 'b', 'c', 'd', 'e']) {
    await world.watch(id, returns(30));
    await world.change(id, returns(14));
    await world.decide(id, UPDATE);
    await world.change(id, returns(7));
  }
  await tickAt(world, '2026-03-13T12:00Z');
  await world.pass(DAY);
  const both = /unless its change is reviewed.*[Ee]ven so, it lapses on.*unless our data is updated/;
  expect(textOf(await world.slack.message('5 sources are about to lapse'))).toMatch(both);
  expect(summariesOf(world).join()).toMatch(both);
});

test('a figure from a wrong page gets no arrow, as if the partner had moved it', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme'], { returns: '30 days' });
  await world.change('acme', returns(14));
  await claim(world, 'offer', ['acme'], { returns: '14 days' });
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not ours.' });
  expect(textOf(await world.ada.ask('/monitor claims'))).toContain(
    '14 days is from a text that was rejected; compare 30 days',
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
  expect(textOf(await world.ada.ask('/monitor claims'))).toContain('(€20 was changed, moved or removed)');
});

test('of two equal figures in our sentence, neither is singled out', () => {
  const entry = { was: { text: '€5' }, now: '€6', value: 'fees', said: '€5', quote: '€5 or €55, and then €5.' };
  const line = findingLine({ entry, claim: { id: 'offer', name: null, page: null }, others: 0 } as never);
  expect(line.filter((part) => isDeepStrictEqual(part, bold('€5')))).toHaveLength(2);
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

test('a source that is added under a paused partner has had no pause lifted', async () => {
  const world = await startWorld();
  await setPartner(world.context, 'Acme', { paused: true }, TESTER);
  await world.add('acme', returns(30), { partner: 'Acme' });
  expect(textOf(await world.ada.ask('/monitor history acme'))).not.toContain('lifted');
});
