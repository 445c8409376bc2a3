import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { listClaims } from '../../src/flows/views/claims.js';
import { claimJson } from '../../src/present/json.js';
import { people } from '../../src/sandbox/slack/index.js';
import { NO_IMPACT, startWorld, terms } from '../support/world.js';
import { addManual, checkByHand, claim, costs, PRICED, returns, tickAt } from './support.js';

const DAY_0 = Date.parse('2026-03-02');
/** Sunday 29 March, when Berlin's clocks go forward. */
const SUMMER_TIME = 27;
const OFF = [26, 27, 28];
const TIMES = ['06:00', '08:00', '12:00', '18:00'];
const UPDATE = { kind: 'accept', impact: 'update' } as const;

const dateOf = (day: number) => new Date(DAY_0 + day * DAY).toISOString().slice(0, 10);
const berlin = (day: number, time: string) => Date.parse(`${dateOf(day)}T${time}+0${day < SUMMER_TIME ? 1 : 2}:00`);

/** The standing of each claim at 18:00, by the day from which it holds. */
const STANDINGS = {
  ignored: { 0: 'confirmed', 3: 'under_review changed', 17: 'lapsed review_overdue' },
  twice: { 0: 'confirmed', 1: 'under_review changed', 15: 'lapsed review_overdue', 20: 'confirmed' },
  dies: { 0: 'confirmed', 21: 'under_review unreadable', 27: 'lapsed stale', 33: 'confirmed' },
  manual: { 0: 'confirmed manual_check', 30: 'lapsed never_accepted', 35: 'confirmed manual_check' },
  update: {
    0: 'confirmed',
    35: 'under_review changed',
    36: 'under_review update_needed',
    49: 'lapsed update_overdue',
    51: 'confirmed',
  },
  price: { 0: 'confirmed', 39: 'under_review changed', 42: 'under_review update_needed', 43: 'confirmed' },
};

const expectedOn = (day: number) =>
  Object.fromEntries(
    Object.entries(STANDINGS).map(([id, steps]) => [
      `${id}-listing`,
      Object.entries(steps).findLast(([from]) => +from <= day)![1],
    ]),
  );

test('sixty days, across a change of clocks and three days without the bot', { timeout: 300_000 }, async () => {
  const world = await startWorld({ start: berlin(0, '06:00') });
  const { site, slack } = world;
  const daily = (name: string, more = {}) => ({ name, at: '06:00', ...more });

  const events: Record<string, () => unknown> = {
    async '0 06:00'() {
      await world.add('ignored', returns(30), daily('Ignored offer', { owner: people.ada.id }));
      await world.add('twice', terms('Delivery takes 2 days.'), daily('Restless offer'));
      await world.add('dies', terms('The voucher is worth 5 EUR.'), daily('Dying offer'));
      await world.add('update', terms('Valid on weekdays.'), daily('Weekday offer', { runbook: 'Edit the listing.' }));
      await world.add('price', costs('€9.99'), daily('Priced offer', PRICED));
      await addManual(world, 'manual', { name: 'Members’ offer', owner: people.ben.id });
      for (const id of Object.keys(STANDINGS))
        await claim(world, `${id}-listing`, [id], id === 'price' ? { price: '9.99 EUR' } : {});
    },
    async '0 12:00'() {
      for (const id of ['ignored', 'twice', 'dies', 'update', 'price']) await world.decide(id, { kind: 'accept' });
      await checkByHand(world, 'manual');
    },
    '1 06:00': () => site.serve('/twice', terms('Delivery takes 3 days.')),
    '3 06:00': () => site.serve('/ignored', returns(14)),
    '10 06:00': () => site.serve('/twice', terms('Delivery takes 5 days.')),
    '20 12:00': () => world.decide('twice', NO_IMPACT),
    '21 06:00': () => site.remove('/dies'),
    '26 06:00': () => world.stop(),
    '29 06:00': () => world.start(),
    '33 06:00': () => site.serve('/dies', terms('The voucher is worth 5 EUR.')),
    '35 06:00': () => site.serve('/update', terms('Valid on Mondays.')),
    '35 12:00': () => checkByHand(world, 'manual'),
    '36 12:00': () => world.decide('update', UPDATE),
    '39 06:00': () => site.serve('/price', costs('€12.99')),
    '42 12:00': () => world.decide('price', UPDATE),
    '43 12:00': () =>
      checkByHand(world, 'price', {
        result: 'updated',
        edits: [{ id: 'price-listing', values: { price: '12.99 EUR' } }],
      }),
    '51 12:00': () => checkByHand(world, 'update', { result: 'updated' }),
  };

  const transcript: string[] = [];
  const told = new Set<string>();
  const noteMessages = (heading: string) => {
    // Place by place, since messages to different places overtake each other.
    const places = {
      'in the channel': slack.messages(),
      'in a thread': slack.messages().flatMap((card) => slack.thread(card)),
      'to Ada': slack.directMessages(people.ada),
      'to Ben': slack.directMessages(people.ben),
    };
    for (const [place, messages] of Object.entries(places)) {
      for (const message of messages.filter(({ ts }) => !told.has(ts))) {
        told.add(message.ts);
        transcript.push(`--- ${heading}, ${place}\n${slack.textOf(message).replace(/\b[0-9a-f]{64}\b/, 'HASH')}\n`);
      }
    }
    expect(slack.workspace.messages.all()).toHaveLength(told.size);
  };

  for (let day = 0; day < 60; day++) {
    for (const time of TIMES) {
      world.clock.advance(berlin(day, time) - world.clock.now());
      await events[`${day} ${time}`]?.();
      if (!OFF.includes(day)) await tickAt(world, berlin(day, time));
      noteMessages(`day ${day}, ${dateOf(day)} ${time}`);
    }
    const claims = OFF.includes(day)
      ? (await world.cli('claim', 'list', '--json')).rows
      : (await listClaims(world.context)).map(claimJson);
    const standings = claims.map(({ claim, standing, reason }) => [claim, `${standing} ${reason ?? ''}`.trim()]);
    expect(Object.fromEntries(standings), `day ${day}`).toEqual(expectedOn(day));
  }

  // Dates within cards and notices are in the reader's time zone, which is UTC here.
  await expect(transcript.join('\n')).toMatchFileSnapshot('sixty-days.txt');
});
