import {
  type ChatPostMessageArguments,
  type Logger as SlackLogger,
  LogLevel,
  WebClient,
  type WebClientOptions,
} from '@slack/web-api';
import type { Logger } from 'pino';
import { z } from 'zod';
import { causeOf } from '../core/errors.js';
import type { Posted } from '../core/outbox.js';
import { isPersonId } from '../core/slack-ids.js';
import { type Clock, MINUTE, SECOND } from '../core/time.js';
import { Pacer } from './pacer.js';

interface SlackSettings {
  botToken: string;
  channel: string;
  transport: { appToken: string } | { signingSecret: string };
  apiUrl: string | undefined;
  editors: string[] | undefined;
}

const CALL_TIMEOUT = 15 * SECOND;
export const TRANSFER_TIMEOUT = 2 * MINUTE;

const postedSchema = z.object({ channel: z.string(), ts: z.string() });

const identitySchema = z.object({
  url: z.string(),
  team: z.string().optional(),
  team_id: z.string(),
  user_id: z.string(),
  bot_id: z.string().optional(),
});
type Identity = z.output<typeof identitySchema>;

/** The Slack workspace that we post to. */
export class Workspace {
  readonly client: WebClient;
  readonly logger: SlackLogger;
  /** By channel, and by view. Slack may lose posts and updates that follow each other at once. */
  readonly posts: Pacer;
  readonly viewUpdates: Pacer;
  private readonly underWay = new Set<AbortController>();
  private hungUp = false;
  private known: Promise<Identity> | undefined;

  constructor(
    readonly settings: SlackSettings,
    readonly log: Logger,
    readonly clock: Clock,
    paceClock = clock,
  ) {
    this.posts = new Pacer(paceClock);
    this.viewUpdates = new Pacer(paceClock);
    this.logger = slackLogger(log);
    this.client = new WebClient(settings.botToken, this.clientOptions());
  }

  /** The client's own retries could post twice, and its wait after a 429 would stop every channel. */
  clientOptions(): WebClientOptions {
    return {
      ...(this.settings.apiUrl !== undefined && { slackApiUrl: this.settings.apiUrl }),
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
      timeout: CALL_TIMEOUT,
      logger: this.logger,
      fetch: this.fetch,
    };
  }

  /** For every request to Slack, so that `hangUp` reaches them all. */
  readonly fetch = async (url: string | URL, init: RequestInit = {}): Promise<Response> => {
    const request = new AbortController();
    if (this.hungUp) request.abort();
    // By hand, since AbortSignal.any on Node 20 may lose a timeout to the garbage collector.
    init.signal?.addEventListener('abort', () => request.abort(init.signal?.reason));
    this.underWay.add(request);
    return fetch(url, { ...init, signal: request.signal }).finally(() => this.underWay.delete(request));
  };

  /** Cuts off the calls that Slack has not answered, and all later ones. A send that this hits is left in doubt. */
  hangUp(): void {
    this.hungUp = true;
    this.posts.stop();
    this.viewUpdates.stop();
    for (const request of this.underWay) request.abort();
  }

  /** Asked for when first needed, so that the bot starts while Slack is down. */
  identity(): Promise<Identity> {
    this.known ??= this.client.auth.test().then(
      (answer) => identitySchema.parse(answer),
      (error: unknown) => {
        this.known = undefined;
        throw error;
      },
    );
    return this.known;
  }

  /** Posts when it is the channel's turn, right after `aboutToPost`. */
  post(message: ChatPostMessageArguments, aboutToPost?: () => Promise<void>): Promise<Posted> {
    return this.posts.run(message.channel, async () => {
      await aboutToPost?.();
      return postedSchema.parse(await this.client.chat.postMessage(message));
    });
  }

  /** Or else its id. */
  async channelName(channel: string): Promise<string> {
    return (await this.client.conversations.info({ channel }).catch(() => undefined))?.channel?.name ?? channel;
  }

  async permalink({ channel, ts }: { channel: string; ts: string }): Promise<string> {
    return new URL(`archives/${channel}/p${ts.replace('.', '')}`, (await this.identity()).url).href;
  }

  /** A person is reached through a direct channel. */
  async channelFor(recipient: string | null): Promise<string> {
    if (recipient === null || !isPersonId(recipient)) return recipient ?? this.settings.channel;
    const opened = await this.client.conversations.open({ users: recipient });
    return z.object({ id: z.string() }).parse(opened.channel).id;
  }
}

/** Slack's debug lines hold whole requests, and its warnings and errors repeat what it throws. */
function slackLogger(log: Logger): SlackLogger {
  const ignore = (): void => undefined;
  const line = (parts: unknown[]): string => parts.map(causeOf).join(' ');
  return {
    debug: ignore,
    info: ignore,
    warn: (...parts: unknown[]) => log.debug(line(parts)),
    error: (...parts: unknown[]) => log.debug(line(parts)),
    setLevel: ignore,
    setName: ignore,
    getLevel: () => LogLevel.WARN,
  };
}
