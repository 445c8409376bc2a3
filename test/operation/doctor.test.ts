import { readFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY, MINUTE } from '../../src/core/time.js';
import { buttonsOf, channels, groups, people, startSlack } from '../../src/sandbox/slack/index.js';
import { startWorld, terms, type World } from '../support/world.js';

const NOWHERE = '127.0.0.1:1';

async function doctor(world: World, ...flags: string[]) {
  const { rows, ...rest } = await world.cli('doctor', '--json', ...flags);
  const results = rows.map(({ check, result }) => `${check}: ${result}`);
  const failures = rows
    .filter(({ result }) => result === 'failed')
    .map((row) => `${row.check}: ${row.message} ${row.fix}`);
  return { ...rest, rows, results, failures };
}

async function setUp(options?) {
  const world = await startWorld(options);
  await world.add('acme', terms('The fee is 5 euros.'));
  return world;
}

test('a sound installation passes, and nothing is posted or loaded into the history', async () => {
  const world = await setUp({
    settings: { SMALLPRINT_EDITORS: `${groups.editors.id},${people.cleo.id}`, SMALLPRINT_TIMEZONE: 'UTC' },
  });
  await world.add('other', terms('The fee is 6 euros.'), { channel: channels.second.id });

  const { status, results, rows } = await doctor(world);

  expect(status).toBe(0);
  expect(results).toEqual([
    'settings: ok',
    'settings: warning',
    'database: ok',
    world.environment.DATABASE_URL ? 'disk: skipped' : 'disk: ok',
    'bot: warning',
    'mail: skipped',
    'fetch: ok',
    'browser: skipped',
    'bot token: ok',
    'scopes: ok',
    'app token: ok',
    'channel: warning',
    'channel: ok',
    'editor: ok',
    'editor: ok',
  ]);
  expect(rows[11].message).toContain('shared with another organisation');
  expect(world.site.log.map(({ path }) => path)).toEqual(['/robots.txt', '/acme']);
  expect([world.slack.messages(), await world.context.store.loads.ofSource('acme')]).toEqual([[], []]);
  expect((await world.cli('doctor')).out).toMatch(
    /^warning +settings +SMALLPRINT_TIMEZONE is no setting.*\n +→ Check/m,
  );
});

test('a full disk and an outbox that is refused fail, and a bot that stopped is said', async () => {
  const world = await setUp({ database: 'embedded' });
  const row = async (name: string) => (await doctor(world)).rows.find(({ check }) => check === name);
  world.slack.archive(channels.main);
  await world.tick();
  expect([await row('bot'), await row('outbox')]).toMatchObject([{ result: 'ok' }, { result: 'warning' }]);

  world.clock.advance(9 * DAY);
  const statfs = vi.spyOn(fs, 'statfs').mockResolvedValue({ bavail: 0, bsize: 4096 } as never);
  onTestFinished(() => statfs.mockRestore());
  const { status, failures, rows } = await doctor(world);
  expect([status, ...failures.slice(0, 2)]).toEqual([
    1,
    expect.stringMatching(/^disk: .* 0 MB free/),
    expect.stringMatching(/^outbox: .*held since Mon 2 Mar/),
  ]);
  expect(rows.find(({ check }) => check === 'bot')).toMatchObject({
    result: 'warning',
    message: expect.stringMatching(/stopped.*since Mon 2 Mar 2026, 10:00/),
  });
});

test('each fault is named with its fix, and none hides another', async () => {
  const world = await startWorld();
  await world.add('acme', '', { url: 'https://unknown.invalid/terms', channel: channels.withoutBot.id });
  await world.add('other', '', { url: 'https://unknown.invalid/more', channel: 'C0UNKNOWN' });
  await world.stop();
  const manifest = JSON.parse(readFileSync('manifest.json', 'utf8'));
  manifest.oauth_config.scopes.bot = manifest.oauth_config.scopes.bot.filter((scope) => scope !== 'files:write');
  const slack = await startSlack({ clock: world.clock, manifest });
  onTestFinished(() => slack.close());
  slack.archive(channels.main);
  Object.assign(world.environment, slack.env(), {
    SLACK_APP_TOKEN: 'xapp-wrong',
    SMALLPRINT_EDITORS: `S0UNKNOWN,${people.guest.id}`,
    SMTP_URL: `smtp://bot:mail-secret@${NOWHERE}`,
    SMALLPRINT_MAIL_FROM: 'bot@acme.example',
    SMALLPRINT_MAIL_TO: 'team@acme.example',
  });

  const { status, failures, results, out } = await doctor(world, '--test-card');

  expect(status).toBe(1);
  expect(failures).toEqual(
    [
      /^mail: .*cannot be reached.*SMTP_URL/,
      /^fetch: https:\/\/unknown.invalid\/terms.*resolver/,
      /^scopes: The token lacks files:write\. .*reinstall/,
      /^app token: .*invalid_auth.*SLACK_APP_TOKEN/,
      /^channel: #partner-terms .*archived.*Unarchive/,
      /^channel: The bot is not in #random.*\/invite/,
      /^channel: C0UNKNOWN.*channel_not_found.*Check its id/,
      /^editor: S0UNKNOWN.*no_such_subteam.*SMALLPRINT_EDITORS/,
      /^editor: U0GUS.*Guests cannot.*SMALLPRINT_EDITORS/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(results.at(-1)).toBe('test card: skipped');
  expect(out).not.toContain('mail-secret');
});

test('without a database it still asks Slack, and bad settings end it at once', async () => {
  const world = await startWorld();
  await world.stop();
  world.slack.revokeToken();
  Object.assign(world.environment, { DATABASE_URL: `postgres://bot:db-secret@${NOWHERE}/terms` });
  expect((await doctor(world)).failures).toEqual([
    expect.stringMatching(/^database: .*ECONNREFUSED.*DATABASE_URL/),
    // The sandbox's network knows no such name.
    expect.stringMatching(/^fetch: https:\/\/example.com/),
    expect.stringMatching(/^bot token: .*token_revoked.*SLACK_BOT_TOKEN/),
  ]);

  Object.assign(world.environment, { PORT: 'eighty' });
  expect(await doctor(world)).toMatchObject({ status: 2, failures: [expect.stringMatching(/^settings: PORT/)] });
});

test('silence is put down to the firewall, but neither a site’s own fault nor its rest is', async () => {
  const world = await setUp({ mode: null });
  const fetching = async () => (await doctor(world)).rows.find(({ check }) => check === 'fetch');
  const atFault = { result: 'failed', fix: expect.stringContaining('port 443') };

  world.site.serve('/robots.txt', () => {});
  Object.assign(world.environment, { SMALLPRINT_REQUEST_TIMEOUT_S: '0.1' });
  expect(await fetching()).toMatchObject(atFault);

  world.site.serve('/robots.txt', { status: 503, headers: { 'retry-after': '3600' } });
  Object.assign(world.environment, { SMALLPRINT_REQUEST_TIMEOUT_S: '30' });
  expect(await fetching()).toMatchObject({ result: 'warning', fix: expect.stringContaining('was reached') });
  expect(await fetching()).toMatchObject({ result: 'warning', fix: expect.stringContaining('not known') });
});

describe('the test card', () => {
  const WHOLE_WAY = ['test card: ok', 'test file: ok', 'click: ok', 'redraw: ok', 'search: ok', 'file search: ok'];

  async function clickThrough(world: World, beforeClick = () => {}) {
    const { slack, ada } = world;
    const running = doctor(world, '--test-card');
    const card = await slack.message('Please click');
    await slack.until(() => slack.files(card).length === 1);
    beforeClick();
    await ada.click(card, 'Test the click');
    await ada.dialog('Your click reached Smallprint');
    const { status, results } = await running;
    expect([status, results.slice(-WHOLE_WAY.length)]).toEqual([0, WHOLE_WAY]);
    expect(buttonsOf(slack.latest(card))).toEqual([]);
  }

  test('is heard with no bot running', async () => {
    const world = await setUp();
    await world.stop();
    await clickThrough(world);
  });

  test('is heard beside a bot, whichever socket gets the click', async () => {
    const world = await setUp({ database: 'embedded' });
    await clickThrough(world, () => expect(world.slack.sockets.count).toBe(2));
  });

  test.each(['beside a bot', 'alone'])('is heard in HTTP mode, %s', async (how) => {
    const world = await setUp({ mode: 'http' });
    world.environment.PORT = String(world.bot.port);
    if (how === 'alone') await world.stop();
    await clickThrough(world);
  });

  test('fails when only a guest clicks', async () => {
    const world = await setUp();
    const guest = world.slack.as(people.guest);
    const running = doctor(world, '--test-card');
    const card = await world.slack.message('Please click');
    await world.slack.until(() => world.slack.files(card).length === 1);
    await guest.click(card, 'Test the click');
    await guest.dialog('Guests cannot');
    world.clock.advance(4 * MINUTE);

    expect(await running).toMatchObject({ status: 1, failures: [expect.stringMatching(/^click: .*Interactivity/)] });
  });
});
