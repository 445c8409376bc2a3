import { setImmediate as nextTurn } from 'node:timers/promises';
import { WebAPIPlatformError } from '@slack/web-api';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../src/core/time.js';
import { channels, people } from '../../src/sandbox/slack/index.js';
import { post } from '../../src/sandbox/slack/posting.js';
import { Pacer } from '../../src/slack/pacer.js';
import { refusedBlocks } from '../../src/slack/slack-error.js';
import { manualClock } from '../support/clock.js';
import { startWorld, terms } from '../support/world.js';

test('calls for one channel keep a second apart, even after a failure, and other channels do not wait', async () => {
  const clock = manualClock(0);
  const pacer = new Pacer(clock);
  const made: string[] = [];
  const call = (key: string) => pacer.run(key, async () => void made.push(`${key} ${clock.now()}`));
  await expect(pacer.run('a', () => Promise.reject(new Error('refused')))).rejects.toThrow();
  const all = Promise.all([call('a'), call('a'), call('b')]);
  for (let step = 0; step < 5; step++) await nextTurn().then(() => clock.advance(500));
  await all;
  expect(made).toEqual(['b 0', 'a 1000', 'a 2000']);
});

test('the stand-in objects to a burst, and the log says which block was refused and why', async () => {
  const world = await startWorld();
  const { slack } = world;
  const send = () =>
    fetch(`${slack.apiUrl}chat.postMessage`, {
      method: 'POST',
      body: new URLSearchParams({ token: slack.botToken, channel: channels.second.id, text: 'Hello' }),
    });
  await send().then(send);
  expect(slack.violations.splice(0)).toMatchObject([{ kind: 'too_fast' }]);

  const reasons = ['[ERROR] must be less than 3001 characters [json-pointer:/blocks/1/text]'];
  const error = new WebAPIPlatformError({
    ok: false,
    error: 'invalid_blocks',
    response_metadata: { messages: reasons },
  });
  expect(refusedBlocks(error, [{ type: 'header' }, { type: 'section' }])).toEqual({
    reasons,
    blocks: [{ type: 'section' }],
  });

  slack.faults.refuse('views.open', 'invalid_arguments');
  await world.ada.command('/monitor add');
  await world.ada.answer('Slack would not show this');
  expect(world.log.splice(0).at(-1)).toMatchObject({
    refused: { reasons: [] },
    user: people.ada.id,
    interaction: expect.any(String),
  });
});

test('what was written, edited and deleted while the bot was down is kept, with names and readable links', async () => {
  const world = await startWorld();
  const { ada, ben, slack } = world;
  const replies = async () =>
    (await world.cli('history', 'acme', '--json')).rows
      .filter(({ event }) => event === 'reply')
      .map(({ what, text }) => `${what}: ${text}`);
  await world.add('acme', terms('The fee is €1.'));
  await world.check();
  const card = await world.newest();
  const [first, second] = [await ben.reply(card, 'Ask @ada.'), await ben.reply(card, 'Never mind.')];
  await expect.poll(replies, { timeout: 20_000 }).toHaveLength(2);

  await world.stop();
  await slack.until(() => slack.sockets.count === 0);
  slack.workspace.events.close();
  world.clock.advance(HOUR);
  await ben.editReply(first, 'Ask @cleo.');
  await ben.deleteReply(second);
  world.clock.advance(MINUTE);
  const text = `<#${channels.second.id}> <!here>: see <https://a.example/?a&amp;b|their mail>, <mailto:x@a.example|x@a.example> &lt;3`;
  await post(slack.workspace, { channel: card.channel, user: ada.id, thread_ts: card.ts, text }).told;
  for (let n = 0; n < 15; n++) await ada.reply(card, `Point ${n}`);
  world.clock.advance(MINUTE);
  Object.assign(slack.faults, { fifteenItems: true, historyOncePerMinute: true });
  await world.start();
  await world.tick();
  await world.pass(MINUTE);
  const kept = await replies();
  expect(kept.filter((line) => !line.includes('Point'))).toEqual([
    'said: Ask @Ada Sample.',
    'said: Never mind.',
    'edited: Ask @Cleo Sample.',
    'said: #legal @here: see their mail (https://a.example/?a&b), x@a.example <3',
    'deleted: Never mind.',
  ]);
  expect(kept).toHaveLength(20);
  await world.pass(HOUR);
  await world.pass(MINUTE);
  expect(await replies()).toEqual(kept);
});
