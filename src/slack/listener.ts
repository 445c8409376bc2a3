import type { RequestListener } from 'node:http';
import { App, HTTPReceiver, SocketModeReceiver } from '@slack/bolt';
import { causeOf } from '../core/errors.js';
import { MINUTE } from '../core/time.js';
import type { Context } from '../flows/context.js';
import type { Runner } from './interaction/handlers.js';
import { route } from './routes.js';
import { CALL_TIMEOUT, type Workspace } from './workspace.js';

const MAX_REQUEST_BYTES = 2 ** 20;

/** What receives clicks, commands and events. */
export interface Listener {
  /** In HTTP mode, for `/slack/events`. */
  requests: RequestListener | undefined;
  /** Resolves once Slack can reach us. Until then it keeps trying, and pages are watched all the same. */
  start(): Promise<void>;
  /** Why Slack cannot reach us just now, if it cannot. */
  trouble(): string | null;
  /** Lets the requests that are under way finish. */
  stop(): Promise<void>;
}

export function createListener(context: Context, workspace: Workspace, runner: Runner): Listener {
  const { logger, settings } = workspace;
  const { transport, botToken } = settings;
  const receiver =
    'appToken' in transport
      ? // Options of its own: it must keep retrying where the client for messages must not.
        new SocketModeReceiver({
          ...transport,
          logger,
          installerOptions: {
            clientOptions: {
              slackApiUrl: settings.apiUrl,
              timeout: CALL_TIMEOUT,
              retryConfig: { forever: true, maxTimeout: MINUTE },
            },
          },
        })
      : new HTTPReceiver({ ...transport, logger, bodyLimit: MAX_REQUEST_BYTES });

  // With `authorize` in place of a token, Bolt calls Slack neither at the start nor before an ack.
  const app = new App({
    receiver,
    logger,
    authorize: () => Promise.resolve({ botToken }),
    ignoreSelf: false,
    convoStore: false,
    clientOptions: workspace.clientOptions(),
  });
  const underWay = new Set<Promise<void>>();
  app.use(async ({ next }) => {
    const handled = next();
    underWay.add(handled);
    await handled.finally(() => underWay.delete(handled));
  });
  app.error((error) => {
    context.log.error({ err: error.original ?? error }, 'A request from Slack failed');
    return Promise.resolve();
  });
  route(app, { context, workspace }, runner);

  const finish = async (): Promise<void> => {
    await Promise.allSettled(underWay);
  };
  if (receiver instanceof SocketModeReceiver) return overSocket(context, receiver, finish);
  return {
    requests: receiver.requestListener,
    start: () => Promise.resolve(),
    trouble: () => null,
    stop: finish,
  };
}

function overSocket({ log }: Context, { client }: SocketModeReceiver, finish: () => Promise<void>): Listener {
  let trouble: string | null = 'The socket to Slack is not open yet.';
  let retry: NodeJS.Timeout | undefined;
  let stopped = false;
  client.on('connected', () => (trouble = null));
  client.on('reconnecting', () => (trouble = 'The socket to Slack was lost, and is being opened again.'));

  const connect = (connected: () => void): void => {
    client.start().then(connected, (error: unknown) => {
      if (stopped) return;
      trouble = `Slack refuses to open a socket (${causeOf(error)}). Check SLACK_APP_TOKEN, and that Socket Mode is on.`;
      log.error(trouble);
      retry = setTimeout(() => connect(connected), MINUTE);
    });
  };
  return {
    requests: undefined,
    start: () => new Promise(connect),
    trouble: () => trouble,
    async stop() {
      stopped = true;
      clearTimeout(retry);
      await finish();
      await client.disconnect();
    },
  };
}
