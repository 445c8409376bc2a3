import { WebAPIPlatformError } from '@slack/web-api';
import { describe, expect, test } from 'vitest';
import { configFrom } from '../../src/config.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/core/time.js';
import { deliver } from '../../src/flows/deliver.js';
import { runWhenFree } from '../../src/flows/run.js';
import { editSource } from '../../src/flows/sources.js';
import { buttonsOf, channels, type Slack, textOf } from '../../src/sandbox/slack/index.js';
import { deliveryAfter } from '../../src/slack/delivery/errors.js';
import { SlackSender } from '../../src/slack/delivery/sender.js';
import { Workspace } from '../../src/slack/workspace.js';
import { NO_IMPACT, startWorld, terms, TESTER, type World, type WorldOptions } from '../support/world.js';

const returns = (days: number) => terms(`You may return goods within ${days} days.`);
const FILES = ['acme.diff', 'acme-accepted.txt', 'acme-observed.txt'];

const cardsIn = (slack: Slack, channel = channels.main as { id: string }, text = '30 days → 14 days') =>
  slack.messages(channel).filter((message) => textOf(message).includes(text));
const filesOn = (slack: Slack, card) => slack.files(card).map(({ name }) => name);
const backlog = ({ context }: World) => context.store.monitoring.backlog();

async function watching(options?: WorldOptions) {
  const world = await startWorld(options);
  await world.watch('acme', returns(30));
  return world;
}

async function wait(world: World, ms: number) {
  world.clock.advance(ms);
  await world.bot.deliver();
}

/** Lets minutes pass until the outbox is empty, and gives their number. */
async function untilEmpty(world: World) {
  let minutes = 0;
  for (; (await backlog(world)).length > 0; minutes++) {
    expect(minutes, 'minutes without an empty outbox').toBeLessThan(20);
    await wait(world, MINUTE);
  }
  return minutes;
}

function expectOneCard({ slack }: World, channel?) {
  const cards = cardsIn(slack, channel);
  expect(cards).toHaveLength(1);
  expect(filesOn(slack, cards[0])).toEqual(FILES);
  return cards[0];
}

describe('a card, its files and its redraw each arrive once', () => {
  const steps = [
    'chat.postMessage',
    'files.getUploadURLExternal',
    'upload',
    'files.completeUploadExternal',
    'chat.update',
  ];
  const faults: Record<string, (slack: Slack, method: string) => void> = {
    'answers 429': ({ faults }, method) => faults.rateLimit(method, { retryAfter: 40, times: 2 }),
    'answers 503': ({ faults }, method) => faults.serverError(method, { times: 2 }),
    'has an internal error': ({ faults }, method) => faults.refuse(method, 'internal_error'),
    'drops the request': ({ faults }, method) => faults.drop(method, { times: 2 }),
    'takes the request and drops the answer': ({ faults }, method) => faults.storeThenDrop(method),
  };

  test.each(Object.keys(faults))('when Slack %s at every step, and lists messages late', async (fault) => {
    const world = await watching();
    const { slack } = world;
    slack.faults.visibleAfter = 25 * SECOND;
    for (const method of steps) faults[fault](slack, method);

    await world.change('acme', returns(14));
    await wait(world, 20 * SECOND);
    await untilEmpty(world);
    await world.decide('acme', NO_IMPACT);
    await untilEmpty(world);

    expect(buttonsOf(expectOneCard(world))).toEqual(['Undo']);
    for (const method of steps) expect(slack.faults.take(method), `a fault left for ${method}`).toBeUndefined();
  });

  test('when the bot restarts after each doubtful step', async () => {
    const world = await watching();
    for (const method of steps) world.slack.faults.storeThenDrop(method);
    await world.change('acme', returns(14));
    while ((await backlog(world)).length > 0) {
      await world.stop();
      await world.start();
      await wait(world, MINUTE);
    }
    expectOneCard(world);
  });

  test('after a day without Slack, showing the state of that moment', async () => {
    const world = await watching();
    world.slack.down();
    await world.change('acme', returns(14));
    for (let hour = 0; hour < 24; hour++) await wait(world, HOUR);
    await world.decide('acme', NO_IMPACT);
    world.slack.up();

    expect(await untilEmpty(world)).toBeLessThanOrEqual(5);
    expect(buttonsOf(expectOneCard(world))).toEqual(['Undo']);
  });

  test.each(['storeThenDrop', 'drop'] as const)(
    'when a busy channel may be read only 15 items a minute (%s)',
    async (fault) => {
      const world = await watching();
      const { slack, ada } = world;
      Object.assign(slack.faults, { fifteenItems: true, historyOncePerMinute: true });
      slack.faults[fault]('chat.postMessage');
      await world.change('acme', returns(14));
      for (let n = 0; n < 50; n++) await ada.say(`Chatter ${n}`);
      await wait(world, MINUTE);
      await world.stop();
      await world.start();

      expect(await untilEmpty(world)).toBeGreaterThanOrEqual(4);
      expectOneCard(world);
    },
  );

  test('when our clock is hours ahead of Slack’s', async () => {
    const world = await watching();
    const { clock, slack } = world;
    await world.stop();
    world.overrides.clock = { now: () => clock.now() + 3 * HOUR, sleep: (ms) => clock.sleep(ms) } as never;
    await world.start();
    slack.faults.storeThenDrop('chat.postMessage');
    slack.faults.storeThenDrop('files.completeUploadExternal');
    await world.change('acme', returns(14));
    await untilEmpty(world);
    expectOneCard(world);
  });

  test('when a replica that had stalled goes on with a message that another has sent meanwhile', async () => {
    const world = await watching();
    const { context, slack, clock } = world;
    slack.faults.rateLimit('chat.postMessage');
    await world.change('acme', returns(14));
    const stale = await context.store.deliveries.next('slack::', clock.now() + MINUTE);
    await untilEmpty(world);

    const workspace = new Workspace(configFrom(world.environment).slack!, context.log, clock);
    await deliver(context, new SlackSender(context, workspace), stale!);

    expectOneCard(world);
    expect(await backlog(world)).toEqual([]);
  });
});

test('Retry-After is honoured', async () => {
  const world = await watching();
  world.slack.faults.rateLimit('chat.postMessage', { retryAfter: 120 });
  await world.change('acme', returns(14));
  await wait(world, 119 * SECOND);
  expect(cardsIn(world.slack)).toEqual([]);
  await wait(world, SECOND);
  expectOneCard(world);
});

test('a burst of cards arrives in order at one post a second', async () => {
  const world = await startWorld();
  const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
  for (const id of ids) await world.watch(id, returns(30));
  world.slack.faults.postRateLimit = true;
  for (const [n, id] of ids.entries()) await world.change(id, returns(n + 2));
  await untilEmpty(world);

  const cards = cardsIn(world.slack, channels.main, '30 days →');
  expect(cards.map((card) => /→ (\d)/.exec(textOf(card))![1])).toEqual(['2', '3', '4', '5', '6', '7']);
  expect(world.slack.calls.some(({ error }) => error === 'ratelimited')).toBe(true);
});

describe('what Slack refuses is held, shown, and delivered after the repair', () => {
  const troubles: Record<string, { cause(slack: Slack): void; repair(slack: Slack): void; advice: string }> = {
    'a revoked token': { cause: (s) => s.revokeToken(), repair: (s) => s.restoreToken(), advice: 'SLACK_BOT_TOKEN' },
    'an archived channel': {
      cause: (s) => s.archive(channels.main),
      repair: (s) => s.unarchive(channels.main),
      advice: 'Unarchive it',
    },
    'a channel that the bot was removed from': {
      cause: (s) => s.kick(channels.main),
      repair: (s) => s.invite(channels.main),
      advice: '/invite',
    },
  };

  test.each(Object.keys(troubles))('%s', async (name) => {
    const { cause, repair, advice } = troubles[name];
    const world = await watching();
    const health = async () => {
      const answer = await fetch(`http://127.0.0.1:${world.bot.port}/healthz`);
      return { status: answer.status, text: await answer.text() };
    };
    cause(world.slack);
    await world.change('acme', returns(14));
    await world.pass(HOUR);

    expect(cardsIn(world.slack)).toEqual([]);
    expect((await world.cli('status')).out).toContain(advice);
    expect(await health()).toEqual({ status: 503, text: expect.stringContaining(advice) });

    repair(world.slack);
    expect(await untilEmpty(world)).toBe(1);
    expectOneCard(world);
    expect((await world.cli('status')).out).not.toContain('held');
    expect((await health()).status).toBe(200);
  });

  test('a token that is wrong from the start', async () => {
    const world = await startWorld({ settings: { SLACK_BOT_TOKEN: 'xoxb-wrong' } });
    await world.watch('acme', returns(30));
    await world.change('acme', returns(14));
    expect((await world.cli('status')).out).toContain('invalid_auth');

    await world.stop();
    world.environment.SLACK_BOT_TOKEN = world.slack.botToken;
    await world.start();
    await untilEmpty(world);
    expectOneCard(world);
  });

  test('files that are refused for good are noted on the card, and an unknown kind of snippet goes plain', async () => {
    const world = await watching();
    const { slack } = world;
    slack.faults.refuse('files.getUploadURLExternal', 'unknown_snippet_type');
    await world.change('acme', returns(14));
    expectOneCard(world);

    slack.faults.refuse('files.getUploadURLExternal', 'file_uploads_disabled');
    await world.change('acme', returns(7));
    expect(textOf(await world.newest())).toContain('would not take the files');
    slack.faults.refuse('files.completeUploadExternal', 'posting_to_channel_denied');
    await world.change('acme', returns(3));
    expect(textOf(await world.newest())).toContain('would not take the files');
    expect(await backlog(world)).toEqual([]);
  });

  test('an alert for a locked thread goes to the channel', async () => {
    const world = await watching();
    await world.change('acme', returns(14));
    await world.change('acme', returns(30));
    world.slack.faults.refuse('chat.postMessage', 'restricted_action_thread_locked');
    await world.change('acme', returns(14));

    expect(textOf(await world.newest())).toContain('a version that had gone came back');
    expect(await backlog(world)).toEqual([]);
  });

  test.each(
    Object.entries({
      medium: ['not_allowed_token_type', 'accesslimited', 'org_login_required', 'team_added_to_org'],
      recipient: [
        'posting_to_channel_denied',
        'invalid_channel',
        'ekm_access_denied',
        'no_permission',
        'access_denied',
        'messages_tab_disabled',
        'message_limit_exceeded',
        'restricted_action_read_only_channel',
      ],
      message: ['metadata_must_be_sent_from_app', 'file_not_found', 'external_channel_migrating'],
    }),
  )('a clear refusal leaves no doubt, and holds the %s', (holds, names) => {
    for (const error of names) {
      const refusal = new WebAPIPlatformError({ ok: false, error });
      expect(deliveryAfter(refusal, 'card'), error).toMatchObject({ doubtful: false, holds });
    }
  });

  test('blocks that are refused give way to a bare card with the same buttons', async () => {
    const world = await watching();
    world.slack.faults.refuse('chat.postMessage', 'msg_blocks_too_long');
    await world.change('acme', returns(14));

    expect(buttonsOf(expectOneCard(world))).toEqual(['Accept', 'Reject', 'Escalate']);
    expect(world.log.splice(0).filter(({ level }) => level === 'error')).toHaveLength(1);
  });
});

describe('one channel holds up no other', () => {
  async function withTwoChannels() {
    const world = await watching();
    await world.watch('other', returns(60), { channel: channels.second.id });
    return world;
  }

  test('when it is archived', async () => {
    const world = await withTwoChannels();
    world.slack.archive(channels.second);
    await world.change('other', returns(1));
    await world.change('acme', returns(14));

    expectOneCard(world);
    expect(await backlog(world)).toMatchObject([{ recipient: channels.second.id }]);
    await world.tick();
    await world.pass(DAY);
    await world.slack.message('Not delivered (1)');
  });

  test('when its post hangs', async () => {
    const world = await withTwoChannels();
    const { slack, site, context } = world;
    const release = slack.faults.hang('chat.postMessage');
    site.serve('/other', returns(1));
    await runWhenFree(context, { force: true });
    await slack.until(() => slack.calls.some(({ error }) => error === 'hanging'));
    site.serve('/acme', returns(14));
    await runWhenFree(context, { force: true });

    await slack.message('30 days → 14 days');
    expect(cardsIn(slack, channels.second, '60 days →')).toEqual([]);
    release();
    await slack.message('60 days →', channels.second);
  });
});

describe('a card that is gone is posted again, with its files', () => {
  test('when somebody deletes it', async () => {
    const world = await watching();
    await world.change('acme', returns(14));
    await world.slack.deleteMessage(expectOneCard(world));
    await world.slack.message('30 days → 14 days');
    await untilEmpty(world);
    expectOneCard(world);
  });

  test('when it was deleted unnoticed before its files came, and the new post is in doubt', async () => {
    const world = await watching();
    const { slack } = world;
    slack.faults.rateLimit('files.getUploadURLExternal');
    await world.change('acme', returns(14));
    slack.workspace.messages.remove(cardsIn(slack)[0]);
    slack.faults.storeThenDrop('chat.postMessage');
    await world.decide('acme', NO_IMPACT);
    await untilEmpty(world);
    expect(textOf(expectOneCard(world))).not.toContain('would not take');
  });

  test('in the source’s new channel, when the old one is archived for good', async () => {
    const world = await watching();
    await world.change('acme', returns(14));
    world.slack.archive(channels.main);
    await editSource(world.context, 'acme', { channel: channels.second.id }, TESTER);
    await untilEmpty(world);
    expectOneCard(world, channels.second);
  });

  test('in the new SLACK_CHANNEL, when the old one was archived before its files came', async () => {
    const world = await watching();
    world.slack.faults.rateLimit('files.getUploadURLExternal');
    await world.change('acme', returns(14));
    world.slack.archive(channels.main);
    await world.stop();
    world.environment.SLACK_CHANNEL = channels.second.id;
    await world.start();
    await untilEmpty(world);
    expect(textOf(expectOneCard(world, channels.second))).not.toContain('would not take');
  });
});

test.each([5 * MINUTE, HOUR, 30 * DAY])(
  'a clock set back by %i ms delays no redraw, and no retry for long',
  async (ms) => {
    const world = await watching();
    await world.change('acme', returns(14));
    world.clock.advance(-ms);
    world.slack.faults.rateLimit('chat.update');
    await world.decide('acme', NO_IMPACT);
    expect(await backlog(world)).toMatchObject([{ error: 'Slack asks us to slow down.' }]);

    world.clock.advance(-ms);
    await untilEmpty(world);
    expect(buttonsOf(expectOneCard(world))).toEqual(['Undo']);
  },
);
