import { createServer, get } from 'node:http';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { listenOnLoopback } from '../../src/sandbox/loopback.js';
import { startDemoPage } from '../../src/sandbox/page/index.js';
import { publishSamples } from '../../src/sandbox/samples/index.js';
import { startSite } from '../../src/sandbox/site/server.js';
import { channels, people } from '../../src/sandbox/slack/index.js';
import { DESKTOP, lacksChromium, launchChromium, PHONE } from '../support/browser.js';
import { START } from '../support/clock.js';
import { actions, button, input, modal, openSlack, option, plain, rich, section, startBolt } from './bolt.js';
import { visit } from './visit.js';

const channel = channels.main.id;

async function startDemo() {
  const { slack, clock, client } = await openSlack();
  const site = await startSite();
  const claim = (id: string) => ({
    claim: id,
    standing: 'confirmed',
    validUntil: null,
    lastChecked: '2026-02-20T12:00:00.000Z',
    values: { price: '€29.90' },
  });
  // One claim on each of two pages. The second lapses after 14 days.
  const api = await listenOnLoopback(
    createServer(({ url, headers }, response) => {
      const second = { items: clock.now() < START + 14 * DAY ? [claim('weekday-stay')] : [], next: null };
      const first = { items: [claim('summer-offer')], next: '/v1/claims?listed=true&after=summer-offer' };
      response
        .writeHead(headers.authorization === 'Bearer sample' ? 200 : 401)
        .end(JSON.stringify(url!.includes('after') ? second : first));
    }),
  );
  const checkNow = vi.fn(async () => {});
  const portal = { apiUrl: `http://127.0.0.1:${api.port}`, token: 'sample' };
  const demo = await startDemoPage({
    slack,
    site,
    clock,
    botState: async () => ({ watched: [], hasBrowser: false, claim: null }),
    checkNow,
    moveClock: async (ms) => clock.advance(ms),
    portal,
  });
  onTestFinished(async () => void (await Promise.all([demo.close(), site.close(), api.close()])));
  return { slack, client, site, checkNow, url: demo.url, samples: publishSamples(site) };
}

it('takes actions from its own page only', async () => {
  const { url, checkNow } = await startDemo();
  const own = { origin: new URL(url).origin, 'content-type': 'application/json' };
  const post = async (headers: object, body = '{"action":"check"}') =>
    (await fetch(`${url}action`, { method: 'POST', headers: { ...own, ...headers }, body })).status;
  expect(await post({ origin: 'https://other.example' })).toBe(403);
  expect(await post({ 'content-type': 'text/plain' })).toBe(403);
  expect(
    await new Promise((resolve) =>
      get(url, { headers: { host: 'other.example' } }, (answer) => resolve(answer.statusCode)),
    ),
  ).toBe(403);
  expect(await post({}, '{"action":"move-clock","days":-1}')).toBe(400);
  expect(checkNow).not.toHaveBeenCalled();
  expect(await post({})).toBe(204);
  expect(checkNow).toHaveBeenCalledOnce();
});

describe.skipIf(lacksChromium())('in a browser', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  async function open(viewport = DESKTOP) {
    const demo = await startDemo();
    const app = await startBolt(demo.slack);
    const page = await browser.newPage({ viewport });
    const faults: unknown[] = [];
    page.on('pageerror', (error) => faults.push(error));
    onTestFinished(() => page.close().then(() => expect([...faults, ...demo.slack.violations]).toEqual([])));
    await page.goto(demo.url);
    const press = (name: string, role: 'button' | 'link' | 'menuitem' | 'option' = 'button') =>
      page.getByRole(role, { name }).click();
    return { ...demo, app, page, press };
  }

  it('shows outside text as text, live, without disturbing what is being typed', async () => {
    const { client, page, slack } = await open();
    const box = page.getByLabel('Message or command');
    await box.fill('Half a thou');
    const hostile = '<img src=x> <!channel> *bold* "quoted"';
    const blocks = [
      rich({ type: 'text', text: hostile }, { type: 'link', url: 'javascript:alert(1)', text: 'lure' }),
      section('~30~ *14* days <@U0BEN>'),
    ];
    await client.chat.postMessage({ channel, blocks, unfurl_links: false, unfurl_media: false });
    const card = page.getByRole('article');
    await card.getByText(hostile).waitFor();
    expect(await card.locator('img, a[href^="javascript"]').count()).toBe(0);
    expect(await card.locator('s').innerText()).toBe('30');
    expect(await card.innerText()).toContain('30 14 days @Ben Sample');
    await page.keyboard.type('ght');
    await page.keyboard.press('Enter');
    expect((await slack.message('Half')).text).toBe('Half a thought');
  });

  it.each([DESKTOP, PHONE])('fills in a dialog and shows its errors, $width px wide', async (viewport) => {
    const { app, page, press, slack } = await open(viewport);
    const options = [option('Red'), option('Blue')];
    const blocks = [
      input('Note', { type: 'plain_text_input', multiline: true }),
      input('Impact', { type: 'radio_buttons', options: [option('None'), option('Some')] }),
      input('Who', { type: 'users_select' }),
      input('Colours', { type: 'multi_external_select', min_query_length: 1 }),
      input('Sheet', { type: 'file_input' }),
    ];
    app.command(
      '/monitor',
      async ({ ack, client, body }) =>
        void (await Promise.all([ack(), client.views.open({ trigger_id: body.trigger_id, view: modal(blocks) })])),
    );
    app.options('value', ({ ack }) => ack({ options }));
    let values;
    app.view('form', ({ ack, view }) => {
      values = view.state.values;
      return values.note.value.value === 'short'
        ? ack({ response_action: 'errors', errors: { note: 'Say more' } })
        : ack();
    });

    await page.getByLabel('Message or command').fill('/monitor add');
    await press('Send');
    const dialog = page.getByRole('dialog', { name: 'Form' });
    await dialog.getByLabel('Note').fill('short');
    await dialog.getByRole('radio', { name: 'Some' }).check();
    await dialog.getByLabel('Who').selectOption('Ben Sample');
    await dialog.getByLabel('Colours').fill('b');
    await press('Blue', 'option');
    await dialog.getByRole('button', { name: 'Remove Blue' }).waitFor();
    await dialog
      .getByLabel('Sheet')
      .setInputFiles({ name: 'offers.csv', mimeType: 'text/csv', buffer: Buffer.from('url\n') });
    await dialog.getByRole('button', { name: 'Save' }).click();
    await dialog.getByRole('alert').getByText('Say more').waitFor();
    expect(await dialog.getByLabel('Note').inputValue()).toBe('short');
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(viewport.width);

    await dialog.getByLabel('Note').fill('long enough');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await dialog.waitFor({ state: 'detached' });
    expect(values).toMatchObject({
      impact: { value: { selected_option: { value: 'some' } } },
      who: { value: { selected_user: people.ben.id } },
      colours: { value: { selected_options: [options[1]] } },
    });
    expect(slack.files()).toMatchObject([{ name: 'offers.csv', text: 'url\n' }]);
  });

  it('has menus, confirmations, threads with diffs, a Home tab, and a choice of person', async () => {
    const { app, client, page, press, slack } = await open();
    app.action(/./, async ({ ack, respond, action, body }) => {
      await ack();
      await respond({ replace_original: false, text: `${body.user.id} used ${action.type}` });
    });
    app.event(
      'app_home_opened',
      async ({ event }) =>
        void (await client.views.publish({
          user_id: event.user,
          view: { type: 'home', blocks: [section(`Queue of <@${event.user}>`)] },
        })),
    );
    const confirm = { title: plain('Sure?'), text: plain('Really'), confirm: plain('Do it'), deny: plain('Keep') };
    const { ts } = await client.chat.postMessage({
      channel,
      blocks: [actions(button('Undo', { confirm }), { type: 'overflow', options: [option('Show all')] })],
    });
    await client.filesUploadV2({
      channel_id: channel,
      thread_ts: ts!,
      filename: 'terms.diff',
      content: '--- a\n+++ b\n@@ -1 +1 @@\n-30 days\n+14 days\n',
    });

    await press('Undo');
    await press('Keep');
    await press('More options');
    await press('Show all', 'menuitem');
    await page.getByText('U0ADA used overflow').waitFor();
    expect(slack.ephemerals(people.ada)).toHaveLength(1);
    await page.getByLabel('You are').selectOption('Ben Sample');
    await page.getByText('U0ADA used overflow').waitFor({ state: 'detached' });
    await press('Undo');
    await press('Do it');
    await page.getByText('U0BEN used button').waitFor();

    await press('1 reply', 'link');
    await press('terms.diff', 'link');
    expect(await page.getByRole('insertion').innerText()).toBe('+14 days');
    expect(await page.getByRole('deletion').innerText()).toBe('-30 days');
    await press('Close file', 'link');
    await press('Home', 'link');
    await page.getByText('Queue of @Ben Sample').waitFor();
  });

  it("edits and breaks the partner's pages, and moves the clock for the portal", async () => {
    const { page, press, site, samples, checkNow } = await open();
    const checked = async (name: string) => {
      const before = checkNow.mock.calls.length;
      await Promise.all([page.waitForResponse(/\/action/), press(name)]);
      expect(checkNow).toHaveBeenCalledTimes(before + 1);
    };
    await page.getByLabel('Page text').fill(samples.offer.text.replace('30 days', '<b>14</b> days'));
    await checked('Save page');
    expect((await visit(site.network, samples.offer.url)).text).toContain('&#60;b&#62;14');
    await checked('404');
    expect((await visit(site.network, samples.offer.url)).status).toBe(404);
    await checked('Mend');
    expect((await visit(site.network, samples.offer.url)).status).toBe(200);
    await page.getByLabel('Title of a new document').fill('Prize draws');
    await checked('Publish document');
    expect((await visit(site.network, samples.regulator.url)).text).toContain('Prize draws');

    await press('Sample portal', 'link');
    expect(await page.getByRole('article', { name: 'Weekday stay' }).innerText()).toMatch(
      /€29\.90[^]*Last checked on February 2\d, 2026/,
    );
    await press('+15 days');
    await page.getByRole('article', { name: 'Weekday stay' }).waitFor({ state: 'detached' });
    expect(await page.getByRole('article').count()).toBe(1);
  });
});
