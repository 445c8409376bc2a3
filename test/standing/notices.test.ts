import { describe, expect, test } from 'vitest';
import { Calendar } from '../../src/core/calendar.js';
import { LONGEST_WARNING, warningTime } from '../../src/core/deadlines.js';
import { DAY, HOUR, MINUTE } from '../../src/core/time.js';
import { channels, groups, mentionsOf, people } from '../../src/sandbox/slack/index.js';
import { NO_IMPACT, startWorld } from '../support/world.js';
import { addManual, checkByHand, returns, saying, summariesOf, tickAt } from './support.js';

describe('warnings', () => {
  test.each([
    ['Thursday', '2026-03-05T09:00Z', '2026-03-04T09:00Z'],
    ['Saturday', '2026-03-07T09:00Z', '2026-03-06T09:00Z'],
    ['Sunday', '2026-03-08T09:00Z', '2026-03-06T09:00Z'],
    ['Monday', '2026-03-09T09:00Z', '2026-03-06T09:00Z'],
    ['Monday after the clocks went back', '2026-10-26T22:30Z', '2026-10-22T22:30Z'],
  ])('of a lapse on a %s are due on a working day', (_day, lapse, warning) => {
    expect(warningTime(Date.parse(lapse), new Calendar('Europe/Berlin'))).toBe(Date.parse(warning));
    expect(Date.parse(lapse) - Date.parse(warning)).toBeLessThanOrEqual(LONGEST_WARNING);
  });

  test('and the notice of a lapse come once, on time, and to the owner too', async () => {
    const [reviewDays, warning] = [7, '2026-03-06T09:00Z'];
    const world = await startWorld();
    const { slack, clock } = world;
    const lapse = clock.now() + reviewDays * DAY;
    await world.watch('acme', returns(30), { reviewDays, owner: people.ben.id, channel: channels.second.id });
    await world.change('acme', returns(14));
    const counts = (words: string) =>
      [slack.messages(channels.second), slack.directMessages(people.ben)].map((all) => saying(all, words).length);

    await tickAt(world, Date.parse(warning) - MINUTE);
    expect(counts('lapses on')).toEqual([0, 0]);
    await tickAt(world, warning);
    expect(counts('lapses on')).toEqual([1, 1]);
    await tickAt(world, lapse - MINUTE);
    expect(counts('has lapsed')).toEqual([0, 0]);
    await tickAt(world, lapse);
    expect(counts('has lapsed')).toEqual([1, 1]);
    await world.pass(DAY);
    expect([...counts('was to lapse on'), ...counts('has lapsed')]).toEqual([1, 1, 1, 1]);
  });

  test.each([
    [3, 3],
    [11, 1],
  ])('of %i sources take %i in all', async (sources, messages) => {
    const world = await startWorld();
    for (let n = 0; n < sources; n++) {
      await addManual(world, `offer-${n}`, { owner: groups.editors.id });
      await checkByHand(world, `offer-${n}`);
    }
    for (const [wait, words] of [
      [29 * DAY, /^(\S+ lapses on|11 sources are about to lapse)/],
      [DAY, /^(\S+ has lapsed|11 sources have lapsed)/],
    ] as const) {
      await world.pass(wait);
      const texts = saying(world.slack.messages(), words);
      expect(texts).toHaveLength(messages);
      expect(texts.join().match(/offer-\d+/g)).toHaveLength(sources);
    }
    expect(mentionsOf(world.slack.messages().at(-2)!)).toEqual([groups.editors.id]);
  });

  test('do not come for a healthy source whose next load will keep it fresh, which delays no other', async () => {
    const world = await startWorld();
    await world.watch('acme', returns(30), { every: '6h', freshDays: 1 });
    for (let n = 0; n < 8; n++) await world.pass(6 * HOUR);
    expect(saying(world.slack.messages(), 'lapse')).toEqual([]);

    // It is Wednesday, so this review is due on Monday.
    await world.cli('source', 'edit', 'acme', '--review-days', '5');
    await world.change('acme', returns(14));
    for (const hours of [12, 12, 12, 11, 1]) await world.pass(hours * HOUR);
    expect(saying(world.slack.messages(), /^acme lapses on .*is settled/)).toHaveLength(1);
    await world.pass(6 * HOUR);
    expect(saying(world.slack.messages(), /^acme lapses on/)).toHaveLength(1);
    await world.decide('acme', NO_IMPACT);
    expect((await world.cli('check', '--summary')).out).toContain('was to lapse on Mon 9 Mar 2026, 10:00 (settled');
  });
});

describe('the summary', () => {
  test('comes on an empty day, and late and once after an outage', async () => {
    const world = await startWorld();
    await world.tick();
    await tickAt(world, '2026-03-03T06:59Z');
    expect(summariesOf(world)).toEqual([]);
    await world.pass(MINUTE);
    await world.pass(MINUTE);
    expect(summariesOf(world)).toEqual([
      'Daily summary: 0 sources loaded: 0 unchanged, 0 changed, 0 unreadable, 0 errors.\n' +
        `Still open: 0 to review, 0 failing. Head of the chain of 0 records: ${'0'.repeat(64)}`,
    ]);

    await world.stop();
    world.clock.advance(3 * DAY + 5 * HOUR);
    await world.start();
    await world.tick();
    await world.pass(HOUR);
    expect(summariesOf(world)).toHaveLength(2);
    expect(summariesOf(world)[1]).toContain('since the last summary, of Tue 3 Mar 2026, 08:00.');
  });

  test('reports a failure the first and the third time, and then the recovery', async () => {
    const world = await startWorld({ mode: null });
    await world.watch('acme', returns(30));
    const said = [];
    for (const page of [...Array(4).fill({ status: 500 }), returns(30), returns(30)]) {
      await world.change('acme', page);
      said.push((await world.cli('check', '--summary')).out);
    }
    expect(said.map((text) => text.match(/^(Failing|Recovered) \(1\)$/m)?.[1] ?? null)).toEqual([
      'Failing',
      null,
      'Failing',
      null,
      'Recovered',
      null,
    ]);
    expect(said[2]).toContain('acme: Failed 3 times in a row.');
    expect(said[3]).toMatch(/^1 source loaded: 0 unchanged, 0 changed, 0 unreadable, 1 error\.\n.*1 failing\./s);
    expect(said[4]).toContain('acme: read after 4 failures');
  });

  test('does not ask for what was settled before it came', async () => {
    const world = await startWorld({ mode: null });
    await world.watch('acme', returns(30), { reviewDays: 1 });
    await world.change('acme', returns(14));
    await world.decide('acme', NO_IMPACT);
    const { out } = await world.cli('check', '--summary');
    expect(out).toContain('- acme: changed (no longer to review)');
    expect(out).toContain('- acme: was to lapse on Tue 3 Mar 2026, 10:00 (settled since)');
  });

  test('that somebody asks for goes to Slack, keeps out of JSON rows, and leaves the daily one', async () => {
    const world = await startWorld();
    await world.tick();
    await world.add('acme', returns(30));
    await world.stop();
    const { rows, err } = await world.cli('check', '--summary', '--json');
    expect(rows).toMatchObject([{ source: 'acme', outcome: 'changed' }]);
    expect(err).toContain('New to review (1)\n- acme: first version');
    await world.start();
    await world.pass(DAY);
    expect(summariesOf(world).map((text) => text.includes('first version'))).toEqual([true, false]);
  });
});
