import { setTimeout as pause } from 'node:timers/promises';
import type { SocketModeReceiver } from '@slack/bolt';
import type { Logger } from 'pino';
import { causeOf } from '../core/errors.js';
import { MINUTE, SECOND } from '../core/time.js';
import { slackError } from './slack-error.js';

type Client = SocketModeReceiver['client'];

const LONGEST_PAUSE = MINUTE;

/**
 * A Socket Mode connection that is opened again whatever went wrong. Left alone, Slack's client either gives up with
 * an unhandled rejection, or retries on timers that nothing can stop.
 */
export class ReconnectingSocket {
  /** Why Slack cannot reach us just now, if it cannot. */
  trouble: string | null = 'The socket to Slack is not open yet.';
  private trying = new AbortController();
  private closed = false;

  constructor(
    private readonly client: Client,
    private readonly log: Logger,
  ) {
    client.on('connected', () => (this.trouble = null));
    client.on('reconnecting', () => (this.trouble ??= 'The socket to Slack was lost, and is being opened again.'));
    // The client calls its own `start` to reconnect, so this covers those attempts too.
    const startOnce = client.start.bind(client);
    client.start = () => this.keepTrying(startOnce);
  }

  /** Resolves once it is open, however long that takes. */
  open(): Promise<void> {
    return new Promise((resolve) => {
      this.client.once('connected', () => resolve());
      void this.client.start();
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    this.trying.abort();
    await this.client.disconnect();
  }

  private async keepTrying(startOnce: Client['start']): ReturnType<Client['start']> {
    this.trying.abort();
    const { signal } = (this.trying = new AbortController());
    const goesOn = (): boolean => !this.closed && !signal.aborted;
    for (let wait = SECOND / 4; goesOn(); wait = Math.min(2 * wait, LONGEST_PAUSE)) {
      try {
        return await startOnce();
      } catch (error) {
        if (goesOn()) this.report(socketTrouble(error));
      }
      await pause(wait, undefined, { signal }).catch(() => undefined);
    }
    return { ok: false };
  }

  private report(trouble: string): void {
    if (trouble !== this.trouble) this.log.warn(trouble);
    this.trouble = trouble;
  }
}

function socketTrouble(error: unknown): string {
  const name = slackError(error);
  return name === null
    ? `Slack cannot be reached to open a socket (${causeOf(error)}).`
    : `Slack refuses to open a socket (${name}). Check SLACK_APP_TOKEN, and that Socket Mode is on.`;
}
