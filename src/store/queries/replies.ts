import { and, desc, eq, gte, inArray, isNull, or } from 'drizzle-orm';
import { chunks } from '../../core/lists.js';
import type { Posted } from '../../core/outbox.js';
import type { Reply } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Db } from '../database.js';
import { candidates, messages, replies, sources, subjects } from '../schema.js';

export class Replies {
  constructor(private readonly db: Db) {}

  /** Slack may deliver an event twice. */
  async add(rows: Reply[]): Promise<void> {
    for (const some of chunks(rows, 1000)) await this.db.insert(replies).values(some).onConflictDoNothing();
  }

  onCard(card: number): Promise<Reply[]> {
    const here = this.db.select({ id: candidates.id }).from(candidates).where(eq(candidates.card, card));
    return this.db.select().from(replies).where(inArray(replies.candidate, here)).orderBy(replies.eventTs);
  }

  /** Where the cards stand whose change is open, or was closed since then. The newest first. */
  async threadsOpenSince(since: Instant): Promise<Posted[]> {
    const cards = this.db
      .select({ card: candidates.card })
      .from(candidates)
      .innerJoin(subjects, eq(subjects.id, candidates.subject))
      .innerJoin(sources, eq(sources.id, subjects.source))
      .where(or(and(eq(candidates.status, 'open'), isNull(sources.removedAt)), gte(candidates.closedAt, since)));
    const rows = await this.db
      .select({ posted: messages.posted })
      .from(messages)
      .where(inArray(messages.id, cards))
      .orderBy(desc(messages.id));
    return rows.flatMap(({ posted }) => posted ?? []);
  }

  ofSource(source: string): Promise<Reply[]> {
    return this.db.select().from(replies).where(eq(replies.source, source)).orderBy(replies.eventTs);
  }
}
