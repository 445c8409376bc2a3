import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { load } from 'cheerio';
import { SMTPServer } from 'smtp-server';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/core/time.js';
import { summariseNow } from '../../src/flows/summarise.js';
import { verifyMail } from '../../src/mail/sender.js';
import { ask } from '../http/support.js';
import { returns, summariesOf } from '../standing/support.js';
import { startWorld, type World } from '../support/world.js';

const PASSWORD = 'p@ss:word';
const TO = ['ada@team.example', 'ben@team.example'];
const refusal = (responseCode: number) => Object.assign(new Error('Not now'), { responseCode });

async function startMailServer() {
  const state = {
    mails: [] as { to: string[]; raw: string }[],
    /** The status with which to refuse, by recipient. */
    refuse: {} as Record<string, number>,
    greeting: Promise.resolve(),
    afterData: null as Error | null,
  };
  let server: SMTPServer;
  const up = async (port: number) => {
    server = new SMTPServer({
      disabledCommands: ['STARTTLS'],
      allowInsecureAuth: true,
      disableReverseLookup: true,
      onConnect: (_session, done) => void state.greeting.then(() => done()),
      onAuth: ({ password }, _session, done) =>
        password === PASSWORD ? done(null, { user: 'bot' }) : done(refusal(535)),
      onRcptTo: ({ address }, _session, done) => done(state.refuse[address] ? refusal(state.refuse[address]) : null),
      async onData(stream, { envelope }, done) {
        state.mails.push({ to: envelope.rcptTo.map(({ address }) => address), raw: await text(stream) });
        done(state.afterData);
      },
    });
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return (server.server.address() as AddressInfo).port;
  };
  const down = () => new Promise<void>((resolve) => server.close(() => resolve()));
  const port = await up(0);
  onTestFinished(down);
  const settings = {
    SMTP_URL: `smtp://bot:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`,
    SMALLPRINT_MAIL_FROM: 'Smallprint <bot@team.example>',
    SMALLPRINT_MAIL_TO: TO.join(','),
  };
  return Object.assign(state, { settings, down, up: () => up(port) });
}

const headersOf = (raw: string) => raw.split('\r\n\r\n')[0].replace(/\r\n\s/g, ' ');

function partOf(raw: string, type: string) {
  const [, encoding, body] = new RegExp(`Content-Type: ${type}.*?Encoding: (\\S+)\r\n\r\n(.*?)\r\n--`, 's').exec(raw)!;
  if (encoding === 'base64') return Buffer.from(body, 'base64').toString();
  if (encoding === '7bit') return body;
  return decodeURIComponent(body.replaceAll('%', '%25').replaceAll('=\r\n', '').replaceAll('=', '%'));
}

const waitingMail = async ({ context }: World) =>
  (await context.store.monitoring.backlog()).filter(({ medium }) => medium === 'mail');

async function summarise(world: World) {
  await summariseNow(world.context);
  await world.bot.deliver();
}

describe('the summary by e-mail', () => {
  test('opens with the totals, in text and HTML, and partner text adds no header or markup', async () => {
    const smtp = await startMailServer();
    const world = await startWorld({ settings: smtp.settings });
    await world.add('acme', returns(30), { name: 'Café\r\nBcc: x@partner.example\r\n.\r\n<img src=x><a href="x">' });
    await world.tick();
    await world.pass(24 * HOUR);
    await world.pass(HOUR);

    expect(smtp.mails).toMatchObject([{ to: TO }]);
    const [{ raw }] = smtp.mails;
    const totals = '1 source loaded: 0 unchanged, 0 changed, 1 new, 0 unreadable, 0 errors.';
    const line = 'Café Bcc: x@partner.example . <img src=x><a href="x">: first version';
    expect(headersOf(raw)).toContain(`Subject: Smallprint, 2026-03-03: ${totals}`);
    expect(headersOf(raw)).not.toMatch(/bcc:|partner/i);
    expect(partOf(raw, 'text/plain').split(/\r?\n/).slice(0, 4)).toEqual([
      totals,
      '',
      'New to review (1)',
      `- ${line}`,
    ]);
    const $ = load(partOf(raw, 'text/html'));
    expect([$('p').first().text(), $('li').text(), $('img, a').length]).toEqual([totals, line, 0]);
  });

  test('waits for a server that is down, shows in the health check, and is not lost', async () => {
    const smtp = await startMailServer();
    const world = await startWorld({ settings: smtp.settings });
    await smtp.down();
    await summarise(world);
    expect(summariesOf(world)).toHaveLength(1);
    await world.pass(5 * MINUTE);
    const { troubles } = (await ask(world, '/healthz')).body;
    expect(troubles).toMatchObject([{ cause: expect.stringContaining('The mail server cannot be reached') }]);

    await world.stop();
    await smtp.up();
    await world.start();
    await world.pass(5 * MINUTE);
    await world.pass(5 * MINUTE);
    expect(smtp.mails).toHaveLength(1);
    expect(JSON.stringify([world.log, troubles])).not.toMatch(/p(@|%40)ss/);
  });

  test('does not hold up Slack while the server hangs', async () => {
    const smtp = await startMailServer();
    let greet!: () => void;
    smtp.greeting = new Promise((resolve) => (greet = resolve));
    const world = await startWorld({ settings: smtp.settings });
    for (const count of [1, 2]) {
      await summariseNow(world.context);
      await world.slack.until(() => summariesOf(world).length === count);
    }
    expect(smtp.mails).toEqual([]);
    greet();
    await world.bot.deliver();
    expect(smtp.mails).toHaveLength(2);
  });

  test('keeps its Message-ID, and is sent again only to whom the server put off', async () => {
    const smtp = await startMailServer();
    const world = await startWorld({ mode: null, settings: smtp.settings });
    smtp.afterData = refusal(451);
    await summarise(world);
    smtp.afterData = null;
    smtp.refuse = { [TO[1]]: 450 };
    await world.pass(MINUTE);
    smtp.refuse = {};
    await world.pass(MINUTE);
    await world.pass(HOUR);

    expect(smtp.mails.map(({ to }) => to)).toEqual([TO, [TO[0]], [TO[1]]]);
    const ids = smtp.mails.map(({ raw }) => /^Message-ID: (<.+@team\.example>)/im.exec(headersOf(raw))![1]);
    expect(new Set(ids).size).toBe(1);
  });

  test('is done once the last recipient who was put off is refused for good', async () => {
    const smtp = await startMailServer();
    const world = await startWorld({ mode: null, settings: smtp.settings });
    smtp.refuse = { [TO[0]]: 450, [TO[1]]: 450 };
    await summarise(world);
    expect(await waitingMail(world)).toMatchObject([{ error: 'The mail server asks us to try later (450).' }]);
    smtp.refuse = { [TO[1]]: 450 };
    await world.pass(MINUTE);
    smtp.refuse = { [TO[1]]: 550 };
    await world.pass(MINUTE);
    expect([smtp.mails.map(({ to }) => to), await waitingMail(world)]).toEqual([[[TO[0]]], []]);
  });

  test('can be verified without sending', async () => {
    const smtp = await startMailServer();
    const settings = { url: smtp.settings.SMTP_URL, from: 'bot@team.example', to: TO };
    await verifyMail(settings);
    await expect(verifyMail({ ...settings, url: settings.url.replace('word', 'ward') })).rejects.toThrow(
      'The mail server refuses the login (535). Check SMTP_URL.',
    );
    expect(smtp.mails).toEqual([]);
  });
});

describe('the heartbeat', () => {
  async function startMonitor() {
    const monitor = { status: 200, calls: [] as string[] };
    const server = createServer(({ url, headers }, response) => {
      monitor.calls.push(`${url} ${atob(headers.authorization!.slice('Basic '.length))}`);
      response.writeHead(monitor.status).end();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const url = `http://bot:s%40cret@127.0.0.1:${(server.address() as AddressInfo).port}/ping/hidden?up=1`;
    return Object.assign(monitor, { settings: { SMALLPRINT_HEARTBEAT_URL: url } });
  }

  test('is called once for each summary, and only after it was delivered', async () => {
    const [monitor, smtp] = [await startMonitor(), await startMailServer()];
    const world = await startWorld({ settings: { ...monitor.settings, ...smtp.settings } });
    world.slack.revokeToken();
    smtp.refuse = { [TO[0]]: 550, [TO[1]]: 550 };
    await summarise(world);
    await world.pass(2 * HOUR);
    expect(monitor.calls).toEqual([]);

    world.slack.restoreToken();
    smtp.refuse = {};
    await world.pass(5 * MINUTE);
    expect([summariesOf(world).length, smtp.mails.length]).toEqual([1, 1]);
    expect(monitor.calls).toEqual(['/ping/hidden?up=1 bot:s@cret']);
  });

  test('is not called for a mail that the server kept refusing, which is given up after three days', async () => {
    const [monitor, smtp] = [await startMonitor(), await startMailServer()];
    const world = await startWorld({ mode: null, settings: { ...monitor.settings, ...smtp.settings } });
    smtp.afterData = refusal(554);
    await summarise(world);
    for (const waiting of [1, 1, 0]) {
      world.clock.advance(DAY);
      await world.bot.deliver();
      expect(await waitingMail(world)).toHaveLength(waiting);
    }
    expect(world.log.splice(0).filter(({ level }) => level === 'error')).toMatchObject([
      { msg: expect.stringContaining('given up') },
    ]);
    expect(monitor.calls).toEqual([]);
  });

  test('is retried for an hour and then dropped, and its URL is told to nobody', async () => {
    const monitor = await startMonitor();
    const world = await startWorld({ settings: monitor.settings });
    monitor.status = 500;
    await summarise(world);
    await world.pass(59 * MINUTE);
    const { troubles } = (await ask(world, '/healthz')).body;
    expect(troubles).toMatchObject([{ cause: expect.stringContaining('answered with status 500') }]);
    await world.pass(MINUTE);
    expect(monitor.calls).toHaveLength(2);
    expect(await world.context.store.monitoring.backlog()).toEqual([]);
    expect(JSON.stringify([world.log, troubles])).not.toMatch(/hidden|cret/);
  });
});
