import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { buttonsOf, linksOf, mentionsOf, people, textOf } from '../../src/sandbox/slack/index.js';
import { NO_IMPACT, startWorld, terms } from '../support/world.js';

const fee = (euros: number) => terms(`The fee is €${euros}.`);
const DECIDE = ['Accept', 'Reject', 'Escalate'];

/** The fee of €10 is accepted. Each `show` passes a day, and gives the newest message. */
async function start(spec = {}) {
  const world = await startWorld();
  await world.watch('acme', fee(10), { name: 'Acme', ...spec });
  const show = async (page: number | string) => {
    world.clock.advance(DAY);
    await world.change('acme', typeof page === 'number' ? fee(page) : page);
    return world.newest();
  };
  const now = (card) => world.slack.latest(card);
  return { world, ...world, show, now, status: () => world.status('acme') };
}

test('a change brings one card that mentions the owner, and seeing it again only moves observedAt', async () => {
  const { slack, show, status, clock } = await start({ owner: people.ben.id, runbook: 'Update the portal.' });
  const card = await show(12);
  const first = await status();
  expect(textOf(card)).toMatch(/Acme changed[^]*€10 → €12[^]*Runbook: Update the portal.[^]*Decide by/);
  expect(mentionsOf(card)).toEqual([people.ben.id]);
  expect(first).toMatchObject({ standing: 'under_review', reviewDue: new Date(clock.now() + 14 * DAY).toISOString() });

  const calls = slack.calls.length;
  await show(12);
  expect(await status()).toEqual({
    ...first,
    observedAt: new Date(clock.now()).toISOString(),
    validUntil: expect.any(String),
  });
  expect(slack.calls).toHaveLength(calls);
});

test('a newer version supersedes, is compared with the reference, and keeps the clock', async () => {
  const { slack, show, now, status } = await start();
  const b = await show(12);
  const { reviewDue } = await status();
  const c = await show(15);
  expect(textOf(c)).toMatch(/€10 → €15[^]*Since the previous changed text: €12 → €15/);
  expect([buttonsOf(now(b)), linksOf(now(b)).at(-1)]).toEqual([[], slack.permalink(c)]);
  expect((await status()).reviewDue).toBe(reviewDue);
});

test('from the third supersession in a row the open card is redrawn, until somebody decides', async () => {
  const { world, slack, show, now } = await start();
  for (const euros of [11, 12]) await show(euros);
  const card = await show(13);
  const count = slack.messages().length;
  for (const euros of [14, 15]) await show(euros);
  expect(slack.messages()).toHaveLength(count);
  expect(textOf(now(card))).toMatch(/€10 → €15[^]*changed again and again/);
  expect(buttonsOf(now(card))).toEqual([...DECIDE, 'Ignore changing lines']);
  expect(slack.files(card).at(-1)!.text).toContain('€15');

  await world.decide('acme', { kind: 'reject', reason: 'disputed', note: 'Too dear.' });
  await show(16);
  expect(slack.messages()).toHaveLength(count + 1);
});

test('going back to the reference closes the candidate and stops the clock', async () => {
  const { show, now, status } = await start();
  const card = await show(12);
  await show(10);
  expect([textOf(now(card)).includes('Reverted'), buttonsOf(now(card))]).toEqual([true, []]);
  expect(await status()).toMatchObject({ candidate: null, reviewDue: null, standing: 'confirmed' });
});

test('a version that returns reopens its card, alerts once, and no longer closes by itself', async () => {
  const { slack, show, now, status } = await start();
  const card = await show(12);
  for (const euros of [10, 12]) await show(euros);
  const { reviewDue, candidate } = await status();
  for (const euros of [10, 12, 10]) await show(euros);
  expect(textOf(now(card))).toContain('This page has alternated');
  expect(slack.thread(card).filter((reply) => reply.text.includes('alternates'))).toHaveLength(1);
  expect(await status()).toMatchObject({ reviewDue, candidate });
});

test('a variant lets both texts count as unchanged, until the next ordinary acceptance', async () => {
  const { world, ada, show, now, status } = await start();
  const card = await show(12);
  for (const euros of [10, 12, 10]) await show(euros);
  await ada.click(now(card), 'Accept');
  await ada.submit({ impact: 'No impact', Note: 'Two servers.', variant: 'Accept it as a variant' });
  for (const euros of [10, 12, 10])
    expect(await world.change('acme', fee(euros))).toMatchObject({ outcome: 'unchanged' });
  await show(20);
  await world.decide('acme', NO_IMPACT);
  await show(10);
  expect((await status()).candidate).not.toBeNull();
});

test('accepting one side of an alternating page makes the other alert anew', async () => {
  const { world, show } = await start();
  for (const euros of [12, 10, 12, 10]) await show(euros);
  await world.decide('acme', NO_IMPACT);
  expect(textOf(await world.newest())).toContain('€12 → €10');
  expect(buttonsOf(await world.newest())).toEqual(DECIDE);
});

test('“no impact” needs its note, and “must be updated” leaves a follow-up on the same clock', async () => {
  const { ada, slack, show, status, clock } = await start();
  const card = await show(12);
  const { reviewDue } = await status();
  clock.advance(2 * DAY);
  await ada.click(card, 'Accept');
  expect((await ada.submit({ impact: 'No impact' })).errors).toEqual({
    Note: 'This must say why this has no impact on our data',
  });
  await ada.submit({ impact: 'must be updated' });
  const accepted = await slack.redrawn(card, 'Update our data by');
  expect(buttonsOf(accepted)).toEqual(['Data updated', 'Undo']);
  expect(await status()).toMatchObject({ reason: 'update_needed', reviewDue, lastChecked: null });

  await ada.click(accepted, 'Data updated');
  await ada.submit({ scope: 'The fee.' });
  expect(await status()).toMatchObject({ standing: 'confirmed', lastChecked: new Date(clock.now()).toISOString() });
  await slack.until(() => !buttonsOf(slack.latest(card)).includes('Data updated'));
});

test('a wrong page is unreadable in the past and the future, and the earlier candidate is back', async () => {
  const { world, ada, slack, show, now, status } = await start();
  const real = await show(12);
  const before = await status();
  const wrongPage = terms('Welcome to our shop, where everything is new.');
  const wrong = await show(wrongPage);
  await ada.click(wrong, 'Reject');
  await ada.submit({ reason: 'wrong page', Note: 'Their front page.' });

  const { observed, observedAt, candidate, reviewDue } = before;
  expect(await status()).toMatchObject({ observed, observedAt, candidate, reviewDue });
  expect(linksOf(await slack.redrawn(wrong, 'wrong page'))).toContain(slack.permalink(real));
  await world.bot.deliver();
  expect(buttonsOf(now(real))).toEqual(DECIDE);
  expect(await world.change('acme', wrongPage)).toMatchObject({ outcome: 'unreadable', reason: 'wrong_page' });
  const outcomes = async () =>
    (await world.cli('history', 'acme', '--json')).rows.flatMap(({ outcome }) => outcome ?? []);
  expect(await outcomes()).toEqual(['changed', 'changed', 'unreadable', 'unreadable']);

  await ada.click(now(wrong), 'Undo');
  await slack.until(() => buttonsOf(now(wrong)).includes('Accept'));
  expect(await outcomes()).toEqual(['changed', 'changed', 'changed', 'changed']);
  expect(await status()).toMatchObject({ reviewDue, observedAt: new Date(world.clock.now()).toISOString() });
});

test('disputing and escalating leave it open with its clock, and the person gets a direct message', async () => {
  const { ada, ben, slack, show, status } = await start();
  const card = await show(12);
  const { candidate, reviewDue, reference } = await status();
  await ada.click(card, 'Reject');
  await ada.submit({ reason: 'dispute', Note: 'Asked them.' });
  await ada.click(await slack.redrawn(card, 'disputed it'), 'Escalate');
  expect((await ada.submit({ to: people.guest, Note: 'Legal?' })).errors).toHaveProperty(['To whom?']);
  await ada.submit({ to: people.ben });
  expect(await status()).toMatchObject({ candidate, reviewDue, reference });

  const direct = await slack.until(() => slack.directMessages(people.ben)[0]);
  expect([textOf(direct).includes('Legal?'), linksOf(direct).at(-1)]).toEqual([true, slack.permalink(card)]);
  await ben.click(direct, 'Review');
  await ben.click(await ben.dialog('€10 → €12'), 'Accept');
  await ben.submit({ impact: 'No impact', Note: 'Agreed by phone.' });
  await slack.redrawn(card, `${people.ben.name} accepted`);
});

test('an undo compares the latest load afresh, on the old clock, and deletes nothing', async () => {
  const { world, show, now, status } = await start();
  const b = await show(12);
  const { reviewDue, reference } = await status();
  await world.decide('acme', NO_IMPACT);
  const c = await show(15);
  await world.decide('acme', { kind: 'undo' });
  expect(textOf(await world.newest())).toContain('€10 → €15');
  expect([buttonsOf(now(b)), buttonsOf(now(c))]).toEqual([[], []]);
  expect(await status()).toMatchObject({ reviewDue, reference });
  expect((await world.context.store.records.ofSource('acme')).map(({ act }) => act.kind)).toEqual([
    'accept',
    'accept',
    'undo',
  ]);
});

test('a double submission, and a click on an old copy of the card, change nothing more', async () => {
  const { world, ada, ben, show } = await start();
  const card = await show(12);
  await ada.click(card, 'Accept');
  await ada.submit({ impact: 'No impact', Note: 'Fine.' }, { times: 2 });
  await ben.click(card, 'Reject');
  await ben.dialog(`Meanwhile, ${people.ada.name} accepted`);
  expect(await world.context.store.records.ofSource('acme')).toHaveLength(2);
});

test('after two acceptances with no impact, the card says where the noise was', async () => {
  const { world, show } = await start();
  const counter = (n: number) => terms('The fee is €10.', `</p><h2>Popularity</h2><p>Seen by ${n} people.`);
  for (const n of [1, 2]) {
    expect(textOf(await show(counter(n)))).not.toContain('narrowing');
    await world.decide('acme', NO_IMPACT);
  }
  expect(textOf(await show(counter(3)))).toMatch(/narrowing the rule.*Popularity/);
});

test('a new section reads as one passage', async () => {
  const { show } = await start();
  const card = await show(
    terms('The fee is €10.', 'Refunds', 'There are no refunds of any kind.', 'Vouchers are never paid out in cash.'),
  );
  expect(textOf(card).match(/Added/g)).toHaveLength(1);
});

test('the dialog shows what is being decided, since a card may have been redrawn', async () => {
  const { ada, show } = await start();
  await ada.click(await show(12), 'Accept');
  expect(textOf(await ada.dialog('What does it mean'))).toContain('~~€10~~ €12');
});

test('a clock that starts again is in the summary, though no new card is posted', async () => {
  const { world, show } = await start();
  for (const euros of [12, 10]) await show(euros);
  await world.cli('check', '--summary');
  await show(12);
  expect((await world.cli('check', '--summary')).out).toMatch(/New to review \(1\)/);
});

test('rejecting what the page shows now as the wrong page makes the source look gone', async () => {
  const { world, show } = await start();
  await show(terms('See our other offers.'));
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not the offer.' });
  await world.tick();
  expect(buttonsOf(await world.slack.message('looks gone'))).toContain('Offer ended');
});

test('a wrong page that took a card over can be undone from that card', async () => {
  const { world, show, now } = await start();
  for (const euros of [11, 12]) await show(euros);
  const card = await show(13);
  await show(14);
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'A slip.' });
  expect([textOf(now(card)).includes('€10 → €13'), buttonsOf(now(card))]).toEqual([true, [...DECIDE, 'Undo']]);
});
