import { z } from 'zod';
import { type Instant, MINUTE } from '../../core/time.js';
import type { Workspace } from '../workspace.js';

/** Slack's clock is not ours. */
const MARGIN = 5 * MINUTE;

const pageSchema = z.object({
  messages: z.array(
    z.object({
      ts: z.string(),
      bot_id: z.string().optional(),
      user: z.string().optional(),
      metadata: z.object({ event_payload: z.object({ key: z.unknown().optional() }).optional() }).optional(),
      blocks: z.array(z.object({ block_id: z.string().optional() })).optional(),
      files: z.array(z.object({ id: z.string() })).optional(),
    }),
  ),
  response_metadata: z.object({ next_cursor: z.string().optional() }).optional(),
});
type Posted = z.output<typeof pageSchema>['messages'][number];

export interface Destination {
  channel: string;
  /** The parent's ts, for a reply. */
  thread: string | undefined;
}

interface Sought {
  key: string;
  files: string[];
  since: Instant;
}

/** Looks in a channel for a message whose send was in doubt. Slack has no other way to make a post idempotent. */
export class MessageFinder {
  /** Where a search stopped. Some apps may read only one short page a minute, and would never get past the first. */
  private readonly cursors = new Map<string, string>();

  constructor(private readonly workspace: Workspace) {}

  /** Its ts; or null, only after a complete search. */
  async find({ channel, thread }: Destination, sought: Sought): Promise<string | null> {
    const { conversations } = this.workspace.client;
    const us = await this.workspace.identity();
    const isOurs = ({ bot_id, user }: Posted): boolean =>
      (bot_id !== undefined && bot_id === us.bot_id) || user === us.user_id;

    for (;;) {
      const cursor = this.cursors.get(sought.key);
      const query = {
        channel,
        cursor,
        oldest: ((sought.since - MARGIN) / 1000).toFixed(6),
        limit: 200,
        include_all_metadata: true,
      };
      const page = pageSchema.parse(
        await (thread === undefined ? conversations.history(query) : conversations.replies({ ...query, ts: thread })),
      );
      const found = page.messages.find((posted) => isOurs(posted) && isSought(posted, sought));
      const next = page.response_metadata?.next_cursor;
      if (found || !next) {
        this.cursors.delete(sought.key);
        return found?.ts ?? null;
      }
      this.cursors.set(sought.key, next);
    }
  }

  startOver(key: string): void {
    this.cursors.delete(key);
  }
}

function isSought({ metadata, blocks = [], files = [] }: Posted, sought: Sought): boolean {
  return (
    metadata?.event_payload?.key === sought.key ||
    blocks[0]?.block_id === sought.key ||
    files.some(({ id }) => sought.files.includes(id))
  );
}
