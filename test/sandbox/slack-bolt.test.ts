import { describe, expect, it, vi } from 'vitest';
import { MINUTE } from '../../src/core/time.js';
import { buttonsOf, channels, OTHER_TEAM_ID, people, TEAM, textOf } from '../../src/sandbox/slack/index.js';
import { actions, button, input, modal, openSlack, option, plain, section, startBolt } from './bolt.js';

const channel = channels.main.id;
const card = {
  channel,
  text: 'Card',
  blocks: [
    section('Terms'),
    actions(button('Accept', { value: 'pin' }), { type: 'overflow', action_id: 'more', options: [option('Show all')] }),
  ],
};

describe.each(['socket', 'http'] as const)('Bolt in %s mode', (mode) => {
  async function start() {
    const opened = await openSlack();
    const app = await startBolt(opened.slack, mode);
    const showDialog = (view: never) =>
      app.command('/monitor', async ({ ack, client, body }) => {
        await ack();
        await client.views.open({ trigger_id: body.trigger_id, view });
      });
    return { ...opened, app, showDialog, ada: opened.slack.as(people.ada) };
  }

  it('answers a command in the ack and through its URL, even where the bot is no member', async () => {
    const { slack, app, ada } = await start();
    app.command('/monitor', async ({ ack, respond, command }) => {
      await ack(`You said ${command.text}`);
      await respond('And more');
    });
    await ada.command('/monitor status acme', channels.withoutBot);
    expect(textOf(await ada.answer('said'))).toBe('You said status acme');
    expect(textOf(await ada.answer())).toBe('And more');
    expect(slack.ephemerals(people.ben)).toEqual([]);
    await expect(slack.as(people.outsider).command('/monitor')).rejects.toThrow('works only for');
    expect(slack.acks).toEqual([{ what: '/monitor', latency: expect.any(Number) }]);
    expect(slack.violations).toEqual([]);
  });

  it('reports clicks from the copy that was seen, and overwrites a card unless told not to', async () => {
    const { slack, client, app, ada } = await start();
    const bodies: unknown[] = [];
    app.action(/./, async ({ ack, body, respond, action }) => {
      bodies.push(body);
      await ack();
      await respond({ text: 'Noted', ...(action.type === 'overflow' && { replace_original: false }) });
    });
    await client.chat.postMessage(card);
    const seen = await slack.message('Terms');
    await ada.click(seen, 'Show all');
    await ada.answer('Noted');
    expect(buttonsOf(slack.latest(seen))).toEqual(['Accept']);
    await ada.click(seen, 'Accept');
    expect(buttonsOf(await slack.redrawn(seen, 'Noted'))).toEqual([]);
    await slack.as(people.outsider).click(seen, 'accept');
    expect(bodies).toMatchObject([
      { actions: [{ selected_option: { value: 'show all' } }] },
      { container: { message_ts: seen.ts, channel_id: channel }, actions: [{ value: 'pin' }] },
      { team: { id: TEAM.id }, user: { team_id: OTHER_TEAM_ID }, actions: [{ value: 'pin' }] },
    ]);
  });

  it('submits every kind of field', async () => {
    const { slack, app, ada, showDialog } = await start();
    const options = [option('Red'), option('Blue')];
    const fields = {
      Text: [{ type: 'plain_text_input' }, 'a & b', { value: 'a & b' }],
      One: [{ type: 'static_select', options }, 'Blue', { selected_option: options[1] }],
      Radio: [{ type: 'radio_buttons', options }, 'Red', { selected_option: options[0] }],
      Boxes: [{ type: 'checkboxes', options }, ['Blue'], { selected_options: [options[1]] }],
      Found: [{ type: 'external_select' }, 'Blu', { selected_option: options[1] }],
      Who: [{ type: 'users_select' }, people.ben, { selected_user: people.ben.id }],
      Where: [{ type: 'conversations_select' }, '#legal', { selected_conversation: channels.second.id }],
      File: [{ type: 'file_input' }, { name: 'a b.csv', content: 'url\n' }, { files: [{ name: 'a b.csv', size: 4 }] }],
    } as const;
    const each = Object.entries(fields);
    showDialog(modal(each.map(([label, [element]]) => input(label, element))));
    app.options('value', ({ ack }) => ack({ options }));
    let values;
    app.view('form', ({ ack, view }) => ((values = view.state.values), ack()));

    await ada.command('/monitor');
    expect(await ada.submit(Object.fromEntries(each.map(([label, [, entry]]) => [label, entry])))).toEqual({
      errors: {},
      view: null,
    });
    expect(values).toMatchObject(
      Object.fromEntries(each.map(([label, [, , value]]) => [label.toLowerCase(), { value }])),
    );
    const download = async (token: string) =>
      (await fetch(values.file.value.files[0].url_private, { headers: { authorization: `Bearer ${token}` } })).text();
    expect(await download(slack.botToken)).toBe('url\n');
    expect(await download('wrong')).toContain('Sign in');
  });

  it('shows errors beside fields, stacks views, and keeps what was typed while the ids stay', async () => {
    const { slack, app, ada, showDialog } = await start();
    const note = (initial_value?: string, more = {}) =>
      input('Note', { type: 'plain_text_input', initial_value }, more);
    showDialog(modal([note()]));
    const answers = [
      { response_action: 'errors', errors: { note: 'Say more' } },
      { response_action: 'update', view: modal([note('ignored')]) },
      { response_action: 'update', view: modal([note('taken', { block_id: 'other' })]) },
      { response_action: 'push', view: modal([section('Second')]) },
      undefined,
      { response_action: 'errors', errors: { note: 'No such block any more' } },
    ];
    app.view('form', ({ ack }) => ack(answers.shift() as never));

    await ada.command('/monitor');
    expect((await ada.submit()).errors).toEqual({ Note: 'Please complete this required field.' });
    expect((await ada.submit({ Note: 'typed' })).errors).toEqual({ Note: 'Say more' });
    await ada.submit();
    expect(ada.values()).toEqual({ Note: 'typed' });
    await ada.submit();
    expect(ada.values()).toEqual({ Note: 'taken' });
    expect(textOf((await ada.submit()).view!)).toBe('Form\nSecond');
    expect(textOf((await ada.submit()).view!)).toBe('Form\nNote');
    await expect(ada.submit()).rejects.toThrow('not an input block');
    expect(slack.violations).toMatchObject([{ kind: 'refused', where: 'view_submission' }]);
  });

  it('tells the app of replies, edits and deletions, and repeats an event under its id', async () => {
    const { slack, client, app, ada } = await start();
    const heard: { event_id: string; event: object }[] = [];
    app.event('message', async ({ body, event }) => void (event.channel === channel && heard.push(body)));
    await client.chat.postMessage(card);
    const parent = await slack.message('Terms');
    const reply = await ada.reply(parent, 'A < B, @ben');
    await ada.editReply(reply, 'Sorry');
    slack.faults.eventCopies = 2;
    await ada.deleteReply(reply);
    await vi.waitFor(() => expect(heard).toHaveLength(4));
    expect(heard.map(({ event }) => event)).toMatchObject([
      { text: `A &lt; B, <@${people.ben.id}>`, thread_ts: parent.ts, ts: reply.ts, user: people.ada.id },
      { subtype: 'message_changed', message: { text: 'Sorry', thread_ts: parent.ts } },
      { subtype: 'message_deleted', deleted_ts: reply.ts },
      { subtype: 'message_deleted', previous_message: { thread_ts: parent.ts } },
    ]);
    expect(heard[3].event_id).toBe(heard[2].event_id);
  });

  it('has a Home tab, whose clicks carry no channel and no response URL', async () => {
    const { app, ada } = await start();
    const blocks = ['Acme', 'Borealis'].map((name) => section(name, { accessory: button('Review', { value: name }) }));
    app.event(
      'app_home_opened',
      async ({ client, event }) =>
        void (await client.views.publish({ user_id: event.user, view: { type: 'home', blocks } })),
    );
    let clicked;
    app.action('review', ({ ack, body }) => ((clicked = body), ack()));
    const home = await ada.openHome();
    await expect(ada.click(home, 'Review')).rejects.toThrow('say which');
    await ada.click(home, 'Review', { near: 'Borealis' });
    expect(clicked).toMatchObject({ container: { type: 'view' }, actions: [{ value: 'Borealis' }] });
    for (const key of ['channel', 'message', 'response_url']) expect(clicked).not.toHaveProperty(key);
  });

  it('records an ack that is late on the injected clock', async () => {
    const { slack, clock, app, ada } = await start();
    app.command('/monitor', ({ ack }) => (clock.advance(3001), ack()));
    await expect(ada.command('/monitor')).rejects.toThrow('too long');
    expect(slack.violations).toMatchObject([{ kind: 'late_ack' }]);
  });
});

describe('what comes with a command', () => {
  async function start() {
    const opened = await openSlack();
    const app = await startBolt(opened.slack);
    let latest;
    app.command('/monitor', ({ ack, body }) => ((latest = body), ack()));
    const command = async () => (await opened.slack.as(people.ada).command('/monitor'), latest);
    return { ...opened, command };
  }

  it('has a trigger that works once, for three seconds, on a stack of three', async () => {
    const { client, clock, command } = await start();
    const view = modal([]);
    const { trigger_id } = await command();
    const opened = (await client.views.open({ trigger_id, view })).view!;
    await expect(client.views.open({ trigger_id, view })).rejects.toThrow('exchanged_trigger_id');
    const late = await command();
    clock.advance(3001);
    await expect(client.views.push({ trigger_id: late.trigger_id, view })).rejects.toThrow('expired_trigger_id');
    const push = async () => client.views.push({ trigger_id: (await command()).trigger_id, view });
    await push();
    await push();
    await expect(push()).rejects.toThrow('push_limit_reached');

    const update = { view_id: opened.id!, hash: opened.hash, view: modal([], { title: plain('New') }) };
    await client.views.update(update);
    await expect(client.views.update(update)).rejects.toThrow('hash_conflict');
  });

  it('has a response URL that works five times, for half an hour', async () => {
    const { clock, command } = await start();
    const respond = async (url: string) => (await fetch(url, { method: 'POST', body: '{"text":"Hi"}' })).status;
    const [first, second] = [await command(), await command()];
    const statuses = [];
    for (let use = 0; use < 6; use++) statuses.push(await respond(first.response_url));
    expect(statuses).toEqual([200, 200, 200, 200, 200, 404]);
    clock.advance(30 * MINUTE + 1);
    expect(await respond(second.response_url)).toBe(404);
  });
});

it('shares payloads among sockets, and lives through a refresh', async () => {
  const { slack } = await openSlack();
  const answered: string[] = [];
  for (const name of ['one', 'two'])
    (await startBolt(slack)).command('/monitor', ({ ack }) => (answered.push(name), ack()));
  slack.sockets.refresh();
  await slack.until(() => slack.sockets.count === 2);
  await slack.as(people.ada).command('/monitor');
  await slack.as(people.ada).command('/monitor');
  expect(answered.sort()).toEqual(['one', 'two']);
});

it('records a missed ack, and one refused for its signature', async () => {
  const impatient = (await openSlack({ timeoutMs: 20 })).slack;
  await startBolt(impatient);
  await expect(impatient.as(people.ada).command('/monitor')).rejects.toThrow('did not respond');
  expect(impatient.violations).toMatchObject([{ kind: 'missed_ack' }]);

  const { slack } = await openSlack();
  await startBolt(slack, 'http', 'another secret');
  await expect(slack.as(people.ada).command('/monitor')).rejects.toThrow('HTTP 401');
});

it('tries an event again a minute after the app was away', async () => {
  const { slack, clock } = await openSlack();
  await slack.as(people.ada).say('Anybody?');
  const retries: unknown[] = [];
  (await startBolt(slack)).event('message', async ({ context }) => void retries.push(context.retryNum));
  clock.advance(MINUTE);
  await slack.retryEvents();
  await vi.waitFor(() => expect(retries).toEqual([2]));
});
