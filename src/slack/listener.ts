import type { RequestListener } from 'node:http';
import { App, HTTPReceiver, SocketModeReceiver } from '@slack/bolt';
import { MB } from '../core/size.js';
import { SECOND } from '../core/time.js';
import type { Context } from '../flows/context.js';
import type { Runner } from './interaction/handlers.js';
import { route } from './routes.js';
import { ReconnectingSocket } from './socket.js';
import { ThreadCatchUp } from './threads/catch-up.js';
import type { Workspace } from './workspace.js';

const MAX_REQUEST_BYTES = MB;
/** How long a bot that is stopping still waits for Slack's answers. */
const LAST_CALLS = 4 * SECOND;

/** What receives clicks, commands and events. */
export interface Listener {
  /** In HTTP mode, for `/slack/events`. */
  requests: RequestListener | undefined;
  /** Resolves once Slack can reach us. Until then it keeps trying, and pages are watched all the same. */
  start(): Promise<void>;
  /** Why Slack cannot reach us just now, if it cannot. */
  trouble(): string | null;
  /** Reads on in the threads, for what no event told us. */
  catchUp(signal: AbortSignal): Promise<void>;
  /** Lets the requests that are under way finish. */
  stop(): Promise<void>;
}

export function createListener(context: Context, workspace: Workspace, runner: Runner): Listener {
  const { logger, settings } = workspace;
  const { transport, botToken } = settings;
  const receiver =
    'appToken' in transport
      ? new SocketModeReceiver({ ...transport, logger, installerOptions: { clientOptions: workspace.clientOptions() } })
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

  const socket =
    receiver instanceof SocketModeReceiver ? new ReconnectingSocket(receiver.client, context.log) : undefined;
  const threads = new ThreadCatchUp({ context, workspace });
  return {
    catchUp: (signal) => threads.step(signal),
    requests: receiver instanceof HTTPReceiver ? receiver.requestListener : undefined,
    start: async () => socket?.open(),
    trouble: () => socket?.trouble ?? null,
    async stop() {
      // Also ends the outbox's calls, which stop at the same time.
      setTimeout(() => workspace.hangUp(), LAST_CALLS).unref();
      await Promise.allSettled(underWay);
      await socket?.close();
    },
  };
}
