import { z } from 'zod';
import { causeOf } from '../../core/errors.js';
import type { Posted } from '../../core/outbox.js';
import { HOUR, type Instant } from '../../core/time.js';
import { catchUpOn, noteCaughtUp, threadsToRead } from '../../flows/thread.js';
import type { SlackContext } from '../context.js';
import { concernsChannel, isRateLimit } from '../delivery/errors.js';
import { messageSchema, type SlackMessage } from '../interaction/payloads.js';
import { Permissions } from '../permissions.js';
import { slackError } from '../slack-error.js';
import { isReply, readReply } from './reply.js';

const ROUND_EVERY = HOUR;
/** Well under Slack's 50 a minute, which the search for a send in doubt needs too. */
const CALLS_A_TICK = 20;

const pageSchema = z.object({
  messages: z.array(messageSchema),
  response_metadata: z.object({ next_cursor: z.string().optional() }).optional(),
});

interface Round {
  startedAt: Instant;
  threads: Posted[];
  /** Of the first thread: the pages so far, and where the next one starts. */
  messages: SlackMessage[];
  cursor: string | undefined;
}

/** Slack does not send again what was written while we were away. So the threads are read at the start, and hourly. */
export class ThreadCatchUp {
  private readonly permissions: Permissions;
  private round: Round | undefined;

  constructor(private readonly slack: SlackContext) {
    this.permissions = new Permissions(slack.workspace);
  }

  /** Reads some more. After a failure, the next step goes on from there. */
  async step(signal: AbortSignal): Promise<void> {
    const { context } = this.slack;
    const now = context.clock.now();
    if (!this.round || (this.round.threads.length === 0 && Math.abs(now - this.round.startedAt) >= ROUND_EVERY))
      this.round = { startedAt: now, threads: await threadsToRead(context), messages: [], cursor: undefined };
    const { round } = this;
    try {
      for (let calls = 0; calls < CALLS_A_TICK && !signal.aborted; calls++) {
        const [thread] = round.threads;
        if (!thread) return;
        if (!(await this.readPage(round, thread))) continue;
        Object.assign(round, { threads: round.threads.slice(1), messages: [], cursor: undefined });
        if (round.threads.length === 0) await noteCaughtUp(context, round.startedAt);
      }
    } catch (error) {
      if (isRateLimit(error)) return;
      Object.assign(round, { messages: [], cursor: undefined });
      context.log.warn(`The replies under the cards could not be read: ${causeOf(error)}`);
    }
  }

  /** True once the thread is done with. */
  private async readPage(round: Round, thread: Posted): Promise<boolean> {
    const { context, workspace } = this.slack;
    const answer = await workspace.client.conversations
      .replies({ channel: thread.channel, ts: thread.ts, cursor: round.cursor, limit: 200 })
      .catch((error: unknown) => {
        const name = slackError(error) ?? '';
        if (name === 'thread_not_found' || concernsChannel(name)) return null;
        throw error;
      });
    if (!answer) return true;
    const page = pageSchema.parse(answer);
    round.messages.push(...page.messages);
    round.cursor = page.response_metadata?.next_cursor;
    if (round.cursor) return false;

    const us = await workspace.identity();
    const replies = round.messages.filter(isReply).filter(({ user }) => user !== us.user_id);
    const listed = replies.map((reply) => ({
      ts: reply.ts,
      editedTs: reply.edited?.ts,
      read: () => readReply(workspace, this.permissions, reply),
    }));
    await catchUpOn(context, thread, listed, round.startedAt);
    return true;
  }
}
