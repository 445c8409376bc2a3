import type { AddressInfo } from 'node:net';
import { App, HTTPReceiver, LogLevel, SocketModeReceiver } from '@slack/bolt';
import { WebClient } from '@slack/web-api';
import { onTestFinished } from 'vitest';
import { type Slack, type SlackOptions, startSlack } from '../../src/sandbox/slack/index.js';
import { manualClock } from '../support/clock.js';

const logger = {
  debug() {},
  info() {},
  warn() {},
  error() {},
  setLevel() {},
  setName() {},
  getLevel: () => LogLevel.ERROR,
};
const clientOptions = (slack: Slack) => ({
  slackApiUrl: slack.apiUrl,
  retryConfig: { retries: 0 },
  rejectRateLimitedCalls: true,
  logger,
});

export const clientFor = (slack: Slack, token = slack.botToken) => new WebClient(token, clientOptions(slack));

export async function openSlack(options: Partial<SlackOptions> = {}) {
  const clock = manualClock();
  const slack = await startSlack({ clock, ...options });
  onTestFinished(() => slack.close());
  return { slack, clock, client: clientFor(slack) };
}

/** A real Bolt app, with no listeners yet. */
export async function startBolt(slack: Slack, mode: 'socket' | 'http' = 'socket', signingSecret = slack.signingSecret) {
  const receiver =
    mode === 'socket'
      ? new SocketModeReceiver({
          appToken: slack.appToken,
          logger,
          installerOptions: { clientOptions: clientOptions(slack) },
        })
      : new HTTPReceiver({ signingSecret, logger });
  const app = new App({
    token: slack.botToken,
    receiver,
    logger,
    clientOptions: clientOptions(slack),
    deferInitialization: true,
    convoStore: false,
  });
  await app.init();
  const server = await app.start({ port: 0, host: '127.0.0.1' });
  onTestFinished(async () => void (await app.stop()));
  if (mode === 'http') slack.deliverTo(`http://127.0.0.1:${(server.address() as AddressInfo).port}/slack/events`);
  return app;
}

export const plain = (text: string) => ({ type: 'plain_text', text }) as const;
export const option = (text: string, value = text.toLowerCase()) => ({ text: plain(text), value });
export const button = (text: string, more = {}) => ({
  type: 'button',
  action_id: text.toLowerCase(),
  text: plain(text),
  ...more,
});
export const section = (text: string, more = {}) => ({ type: 'section', text: { type: 'mrkdwn', text }, ...more });
export const actions = (...elements: object[]) => ({ type: 'actions', elements });
export const rich = (...elements: object[]) => ({
  type: 'rich_text',
  elements: [{ type: 'rich_text_section', elements }],
});
export const input = (label: string, element: object, more = {}) => ({
  type: 'input',
  block_id: label.toLowerCase(),
  label: plain(label),
  element: { action_id: 'value', ...element },
  ...more,
});
export const modal = (blocks: object[], more = {}) =>
  ({ type: 'modal', callback_id: 'form', title: plain('Form'), submit: plain('Save'), blocks, ...more }) as never;
