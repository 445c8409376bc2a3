import { and, eq, isNotNull, sql } from 'drizzle-orm';
import { distinct } from '../../core/lists.js';
import { type Notice, URGENT_KINDS, type UrgentNews } from '../../core/notices.js';
import { insertMany, isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { notices } from '../schema.js';

const urgentColumns = {
  id: notices.id,
  at: notices.at,
  source: notices.source,
  news: sql<UrgentNews>`${notices.news}`,
};

export class Notices {
  constructor(private readonly db: Db) {}

  add(rows: Omit<Notice, 'id'>[]): Promise<void> {
    const isUrgent = (kind: string): boolean => URGENT_KINDS.some((urgent) => urgent === kind);
    return insertMany(
      this.db,
      notices,
      rows.map((row) => ({ ...row, urgent: isUrgent(row.news.kind) })),
    );
  }

  /** Those that still need a message. */
  urgent(): Promise<Notice<UrgentNews>[]> {
    return this.db
      .select(urgentColumns)
      .from(notices)
      .where(sql`${notices.urgent}`)
      .orderBy(notices.id);
  }

  urgentByIds(ids: number[]): Promise<Notice<UrgentNews>[]> {
    return this.db.select(urgentColumns).from(notices).where(isAnyOf(notices.id, ids)).orderBy(notices.id);
  }

  async assign(ids: number[], message: number): Promise<void> {
    await this.db.update(notices).set({ urgent: false, message }).where(isAnyOf(notices.id, ids));
  }

  /** The latest card of each source that said that it looks gone. */
  async goneCards(sources: string[]): Promise<number[]> {
    const rows = await this.db
      .selectDistinctOn([notices.source], { message: notices.message })
      .from(notices)
      .where(
        and(isAnyOf(notices.source, sources), isNotNull(notices.message), eq(sql`${notices.news}->>'kind'`, 'gone')),
      )
      .orderBy(notices.source, sql`${notices.id} desc`);
    return distinct(rows.map(({ message }) => message));
  }
}
