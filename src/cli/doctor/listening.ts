import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { type Diagnosis, failed } from '../../core/diagnosis.js';
import { SECOND } from '../../core/time.js';
import type { SlackContext } from '../../slack/context.js';
import { tryTestCard } from '../../slack/doctor/test-card.js';
import { createListener } from '../../slack/listener.js';
import { onInterrupt } from '../signals.js';

const CONNECT_TIMEOUT = 20 * SECOND;

/**
 * Tries the test card while listening as a bot does. Beside a running bot, Slack may hand this process anybody's
 * click, so it answers them all.
 */
export async function* listenAndTry(
  slack: SlackContext,
  address: { port: number; host: string | undefined },
  askForClick: () => void,
): AsyncGenerator<Diagnosis> {
  const { signal, release } = onInterrupt();
  const listener = createListener(slack.context, slack.workspace, { loadSoon: () => undefined, stopping: signal });
  const server = listener.requests && createServer(listener.requests).listen(address);
  try {
    // If the port is taken, a running bot has it, and gets the click.
    if (server) await once(server, 'listening').catch(() => undefined);
    await Promise.race([listener.start(), pause(CONNECT_TIMEOUT, undefined, { ref: false })]);
    const trouble = listener.trouble();
    if (trouble === null) yield* tryTestCard(slack, signal, askForClick);
    else yield failed('test card', trouble, 'Let this machine open WebSocket connections to Slack.');
  } finally {
    release();
    await listener.stop();
    server?.close().closeAllConnections();
  }
}
