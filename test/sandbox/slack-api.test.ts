import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { MINUTE, SECOND } from '../../src/core/time.js';
import { METHODS } from '../../src/sandbox/slack/api/methods.js';
import { channels, groups, OTHER_TEAM_ID, people } from '../../src/sandbox/slack/index.js';
import { lacksShared, shared } from '../support/shared.js';
import { clientFor, openSlack, rich, section } from './bolt.js';

const channel = channels.main.id;
const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
const manifest = readJson('manifest.json');
const withScopes = (bot: string[]) => ({ manifest: { ...manifest, oauth_config: { scopes: { bot } } } });
const texts = ({ messages }: { messages?: { text?: string }[] }) => messages!.map(({ text }) => text);

describe.skipIf(lacksShared('slack-api', "the comparisons with Slack's reference"))("Slack's reference", () => {
  it('names every method and argument that is taken here, and the same required ones', () => {
    for (const [name, { args }] of METHODS) {
      const reference = readJson(shared(`slack-api/methods/${name}.json`)).args;
      expect(Object.keys(reference), name).toEqual(expect.arrayContaining(Object.keys(args)));
      const required = Object.keys(args).filter((arg) => !args[arg].safeParse(undefined).success);
      // A trigger and a view's id are optional there only because other kinds of pointer may stand in for them.
      const expected = Object.keys(reference).filter(
        (arg) => reference[arg].required || /^(trigger|view)_id$/.test(arg),
      );
      expect(required.sort(), name).toEqual(expected.sort());
    }
  });

  it("accepts the project's manifest", () => {
    const validate = new Ajv({ strict: false, validateFormats: false }).compile(
      readJson(shared('slack-api/manifest.schema.json')),
    );
    validate(manifest);
    expect(validate.errors).toBeNull();
    expect(validate({ ...manifest, display_information: {} })).toBe(false);
  });
});

describe('access', () => {
  it('checks the token, the method, the scope and the arguments', async () => {
    const { slack, client } = await openSlack(withScopes(['chat:write']));
    await expect(clientFor(slack, 'xoxb-other').auth.test()).rejects.toThrow('invalid_auth');
    await expect(clientFor(slack, slack.appToken).auth.test()).rejects.toThrow('not_allowed_token_type');
    await expect(client.apps.connections.open()).rejects.toThrow('not_allowed_token_type');
    await expect(client.apiCall('chat.shout')).rejects.toThrow('unknown_method');
    await expect(client.users.info({ user: people.ada.id })).rejects.toThrow('missing_scope');
    await expect(client.conversations.history({ channel })).rejects.toThrow('missing_scope');
    await expect(client.apiCall('chat.postMessage', { channel, txt: 'Hi' })).rejects.toThrow('invalid_arguments');
    slack.revokeToken();
    await expect(client.auth.test()).rejects.toThrow('token_revoked');
    slack.restoreToken();
    expect((await client.auth.test()).bot_id).toBeDefined();
  });

  it('posts only where the bot may', async () => {
    const { slack, client } = await openSlack(withScopes(['chat:write']));
    const post = (to: string) => client.chat.postMessage({ channel: to, text: 'Hi' });
    await expect(post(channels.withoutBot.id)).rejects.toThrow('not_in_channel');
    slack.invite(channels.withoutBot);
    await post(channels.withoutBot.id);
    slack.kick(channels.second);
    await expect(post(channels.second.id)).rejects.toThrow('channel_not_found');
    slack.archive(channel);
    await expect(post(channel)).rejects.toThrow('is_archived');
    slack.unarchive(channel);
    await post(channel);
    await post(people.ben.id);
    expect([slack.messages(), slack.directMessages(people.ben)]).toMatchObject([[{ text: 'Hi' }], [{ text: 'Hi' }]]);
  });

  it('describes people, groups and channels', async () => {
    const { slack, client } = await openSlack();
    const info = async ({ id }: { id: string }) => (await client.users.info({ user: id })).user;
    expect(await info(people.guest)).toMatchObject({ is_restricted: true });
    expect(await info(people.outsider)).toMatchObject({ team_id: OTHER_TEAM_ID, is_restricted: false });
    slack.changePerson(people.ada, { name: 'Ada Renamed' });
    expect(await info(people.ada)).toMatchObject({ real_name: 'Ada Renamed' });
    expect((await client.usergroups.users.list({ usergroup: groups.editors.id })).users).toEqual([
      people.ada.id,
      people.ben.id,
    ]);
    expect((await client.conversations.info({ channel })).channel).toMatchObject({
      is_ext_shared: true,
      is_member: true,
    });
    expect((await client.conversations.open({ users: people.ben.id })).channel!.id).toMatch(/^D/);
  });
});

describe('messages', () => {
  const metadata = { event_type: 'card', event_payload: { key: 'one' } };

  it("follows Slack's rules for an update", async () => {
    const { slack, client } = await openSlack();
    const ts = (
      await client.chat.postMessage({ channel, metadata, blocks: [rich({ type: 'text', text: 'a' })] as never })
    ).ts!;
    await expect(client.chat.update({ channel, ts, blocks: [section('b')] })).rejects.toThrow('block_mismatch');
    await expect(client.chat.update({ channel, ts, text: 'x'.repeat(4001) })).rejects.toThrow('msg_too_long');
    await expect(client.apiCall('chat.update', { channel, ts, text: 'b', unfurl_links: false })).rejects.toThrow(
      'invalid_arguments',
    );
    await client.chat.update({ channel, ts, text: 'Only text' });
    expect(slack.latest(ts)).toMatchObject({ blocks: undefined, metadata });
    const theirs = await slack.as(people.ada).say('Mine');
    await expect(client.chat.update({ channel, ts: theirs.ts, text: 'b' })).rejects.toThrow('cant_update_message');
  });

  it('lists history and replies, with the payload of metadata only on request', async () => {
    const { client } = await openSlack();
    const post = async (text: string, thread_ts?: string) =>
      (await client.chat.postMessage({ channel, text, metadata, thread_ts })).ts!;
    const [first, , third] = [await post('1'), await post('2'), await post('3')];
    await post('reply', first);
    const history = await client.conversations.history({ channel });
    expect(texts(history)).toEqual(['3', '2', '1']);
    expect(history.messages![0].metadata).toEqual({ event_type: 'card' });
    const between = await client.conversations.history({
      channel,
      oldest: first,
      latest: third,
      include_all_metadata: true,
    });
    expect(between.messages).toMatchObject([{ text: '2', metadata }]);
    expect(texts(await client.conversations.replies({ channel, ts: first }))).toEqual(['1', 'reply']);
  });
});

describe('uploads', () => {
  it('counts bytes, completes once, and shares in the thread', async () => {
    const { slack, client } = await openSlack();
    const thread_ts = (await client.chat.postMessage({ channel, text: 'Card' })).ts!;
    const { upload_url, file_id } = await client.files.getUploadURLExternal({ filename: 'a.txt', length: 4 });
    const complete = () =>
      client.files.completeUploadExternal({ files: [{ id: file_id! }], channel_id: channel, thread_ts });
    await expect(complete()).rejects.toThrow('file_not_found');
    expect((await fetch(upload_url!, { method: 'POST', body: '€100' })).status).toBe(400);
    expect((await fetch(upload_url!, { method: 'POST', body: '€1' })).status).toBe(200);
    await complete();
    await expect(complete()).rejects.toThrow('file_not_found');
    await client.filesUploadV2({ channel_id: channel, thread_ts, filename: 'b.txt', content: 'multipart' });
    await slack.until(() => slack.files(thread_ts).length === 2);
    expect(slack.files(thread_ts).map(({ text }) => text)).toEqual(['€1', 'multipart']);
    expect((await client.conversations.replies({ channel, ts: thread_ts })).messages![1].files![0].id).toBe(file_id);
    await expect(client.files.getUploadURLExternal({ filename: 'empty.txt', length: 0 })).rejects.toThrow(
      'invalid_arguments',
    );
  });
});

describe('faults', () => {
  async function start() {
    const opened = await openSlack();
    return { ...opened, post: (text = 'Hi') => opened.client.chat.postMessage({ channel, text }) };
  }

  it('strike the calls that they were planned for', async () => {
    const { slack, client, post } = await start();
    slack.faults.rateLimit('chat.postMessage', { retryAfter: 7 });
    slack.faults.serverError('chat.postMessage', { skip: 1, times: 2 });
    slack.faults.storeThenDrop('chat.postMessage');
    await client.auth.test();
    await expect(post()).rejects.toMatchObject({ retryAfter: 7 });
    await post('skipped');
    for (let time = 0; time < 2; time++) await expect(post()).rejects.toMatchObject({ statusCode: 503 });
    await expect(post('stored')).rejects.toMatchObject({ code: 'slack_webapi_request_error' });
    slack.down();
    await expect(post()).rejects.toMatchObject({ code: 'slack_webapi_request_error' });
    slack.up();
    await post('after');
    expect(texts({ messages: slack.messages() })).toEqual(['skipped', 'stored', 'after']);
    expect(slack.violations).toEqual([]);
  });

  it('can hold a call', async () => {
    const { slack, post } = await start();
    const release = slack.faults.hang('chat.postMessage');
    const posting = post();
    await slack.until(() => slack.calls.length > 0);
    expect(slack.messages()).toEqual([]);
    release();
    expect((await posting).ts).toBe(slack.messages()[0].ts);
  });

  it('can list a message late, 15 to a page and once a minute', async () => {
    const { slack, client, clock, post } = await start();
    Object.assign(slack.faults, { visibleAfter: MINUTE, fifteenItems: true, historyOncePerMinute: true });
    for (let count = 0; count < 16; count++) await post(`${count}`);
    const history = (cursor?: string) => client.conversations.history({ channel, cursor, limit: 200 });
    expect(texts(await history())).toEqual([]);
    clock.advance(MINUTE);
    const page = await history();
    expect(page.messages).toHaveLength(15);
    await expect(history()).rejects.toMatchObject({ retryAfter: 60 });
    clock.advance(MINUTE);
    expect(texts(await history(page.response_metadata!.next_cursor))).toEqual(['0']);
  });

  it('can allow one post a second, after a short burst', async () => {
    const { slack, clock, post } = await start();
    slack.faults.postRateLimit = true;
    await Promise.all([post(), post(), post()]);
    await expect(post()).rejects.toMatchObject({ retryAfter: 1 });
    clock.advance(SECOND);
    await post();
    await expect(post()).rejects.toMatchObject({ retryAfter: 1 });
  });
});

it('says what was on the screen when a wait fails', async () => {
  const { slack, client } = await openSlack({ timeoutMs: 10 });
  await client.chat.postMessage({ channel, text: 'Something else' });
  await expect(slack.message('A card')).rejects.toThrow(/A card[^]*Something else/);
});
