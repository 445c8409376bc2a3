import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { setClaim } from '../../src/flows/claims.js';
import { decide } from '../../src/flows/decide.js';
import { textOf } from '../../src/sandbox/slack/index.js';
import { NO_IMPACT, startWorld, terms, TESTER } from '../support/world.js';
import { index, INDEX_RULE, returns } from './everything.js';
import { timelineOf } from './unpack.js';

test('the three answers follow changes, failures, wrong pages, undos and evictions', async () => {
  const world = await startWorld({ start: '2026-03-02T09:00:00Z' });
  const publish = (days: string) =>
    setClaim(world.context, { id: 'returns', sources: ['acme'], values: { days } }, TESTER);
  const nextDay = (page) => (world.clock.advance(DAY), world.change('acme', page));
  await world.watch('acme', returns(30), { name: 'Acme returns' });
  await publish('30');
  await nextDay(returns(30)); // 3 March
  await nextDay(returns(30));
  await nextDay(returns(28)); // 5 March
  await nextDay(returns(14));
  await world.decide('acme', NO_IMPACT);
  await publish('14');
  await nextDay({ status: 500 }); // 7 March
  await nextDay(terms('Under construction.'));
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'A placeholder.' });
  await nextDay(returns(14)); // 9 March
  await nextDay(returns(7));
  await world.decide('acme', NO_IMPACT);
  await nextDay(returns(7)); // 11 March
  await world.decide('acme', { kind: 'undo' });
  await world.pass(100 * DAY);
  const on = async (date: string) => (await world.cli('on', 'acme', date, '--json')).rows[0];
  const says = (days: number) => expect.stringContaining(`within ${days} days`);

  expect(await on('2026-03-01')).toMatchObject({
    showed: { fingerprint: null, steady: false },
    accepted: null,
    published: [],
  });
  expect(await on('2026-03-03')).toMatchObject({
    from: '2026-03-02T23:00:00.000Z',
    showed: { steady: true, text: says(30) },
    accepted: { by: TESTER.name, text: says(30) },
    published: [{ claim: 'returns', values: { days: '30' } }],
  });
  expect(await on('2026-03-05 18:00')).toMatchObject({
    showed: {
      steady: false,
      kept: false,
      text: null,
      before: { at: '2026-03-05T09:00:00.000Z' },
      after: { at: '2026-03-06T09:00:00.000Z' },
    },
    accepted: { text: says(30) },
  });
  expect(await on('2026-03-06')).toMatchObject({
    accepted: { text: says(14) },
    acceptedEarlier: [{ until: '2026-03-06T09:00:00.000Z' }],
    published: [{ values: { days: '30' } }, { values: { days: '14' } }],
  });
  expect((await on('2026-03-08')).showed).toMatchObject({
    text: says(14),
    failures: [{ reason: 'status' }, { reason: 'wrong_page' }],
  });
  expect((await on('2026-03-10')).accepted).toMatchObject({ text: says(7), undoneAt: '2026-03-11T09:00:00.000Z' });
  expect((await on('2026-03-12')).accepted).toMatchObject({
    text: says(14),
    since: '2026-03-11T09:00:00.000Z',
    until: null,
  });

  const { out } = await world.cli('on', 'acme', '2026-03-05');
  expect(out).toContain('The change fell between two loads, those of Wed 4 Mar 2026, 10:00 and Thu 5 Mar 2026, 10:00.');
  expect(out).toContain('Text 2 (no longer kept)');
  expect(await world.cli('on', 'acme', '03/05/2026')).toMatchObject({
    status: 2,
    err: expect.stringContaining('year-month-day'),
  });
  expect((await world.cli('on', 'nobody', '2026-03-05')).status).toBe(1);

  const answer = await world.ada.ask('/monitor on Acme returns 2026-03-03 12:00');
  expect(textOf(answer)).toMatch(
    /What the page showed.*Text 1.*What we had accepted.*Tess Tester.*What we published.*days = “30”/s,
  );
  await world.ada.click(answer, 'Send me the text');
  expect(
    (await world.slack.until(() => world.slack.files().find(({ name }) => name === 'acme-text-1.txt'))).text,
  ).toEqual(says(30));
  expect(textOf(await world.ada.ask('/monitor on acme'))).toContain('Name a source and a day');
  expect(textOf(await world.ada.ask('/monitor on acme 2030-01-01'))).toContain('in the future');
});

test('for an index, it tells which keys were listed and which acknowledged', async () => {
  const world = await startWorld({ mode: null });
  const key = (n: number) => `https://www.acme.example/docs/${n}.pdf`;
  await world.add('measures', index(1, 2), { rule: INDEX_RULE });
  await world.check();
  world.clock.advance(DAY);
  await decide(world.context, 'measures', (await world.status('measures')).keys![0].pin, {
    intent: NO_IMPACT,
    actor: TESTER,
  });
  await world.change('measures', index(1, 3));

  const on = async (date: string) => (await world.cli('on', 'measures', date, '--json')).rows[0].index;
  expect(await on('yesterday')).toEqual({ listed: [key(1), key(2)], acknowledged: [] });
  expect(await on('today')).toMatchObject({ listed: [key(1), key(3)], acknowledged: [{ key: key(1) }] });
  expect((await world.cli('on', 'measures', 'today')).out).toContain(`cited in our reviewed data): ${key(3)}`);
});

test('a first reading is not dated as if a rejected one had not come before it', async () => {
  const world = await startWorld({ start: '2026-03-02T09:00:00Z' });
  await world.add('acme', terms('Under construction.'));
  await world.check();
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'A placeholder.' });
  world.clock.advance(2 * DAY);
  await world.change('acme', returns(30));
  for (const day of ['2026-03-03', '2026-03-04'])
    expect((await world.cli('on', 'acme', day)).out).toContain('first read, wrong pages aside, on Wed 4 Mar');
  expect(await timelineOf(world)).toContain('The page was first read, wrong pages aside.');
});
