import { eq } from 'drizzle-orm';
import { chunks } from '../../core/lists.js';
import type { Reply } from '../../core/stored.js';
import type { Db } from '../database.js';
import { replies } from '../schema.js';

export class Replies {
  constructor(private readonly db: Db) {}

  /** Slack may deliver an event twice. */
  async add(rows: Reply[]): Promise<void> {
    for (const some of chunks(rows, 1000)) await this.db.insert(replies).values(some).onConflictDoNothing();
  }

  ofSource(source: string): Promise<Reply[]> {
    return this.db.select().from(replies).where(eq(replies.source, source)).orderBy(replies.eventTs);
  }
}
