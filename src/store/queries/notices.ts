import { and, eq, gt, isNull, not, type SQL, sql } from 'drizzle-orm';
import {
  type Ending,
  type Notice,
  type Recovery,
  URGENT_KINDS,
  type UrgentNews,
  type UrgentNotice,
} from '../../core/notices.js';
import { insertMany, isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { notices } from '../schema.js';

/** An urgent notice, and the message in the channel that tells it. */
export type Told = UrgentNotice & { message: number | null };

const isOfUrgentKind = isAnyOf(sql`${notices.news}->>'kind'`, URGENT_KINDS);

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
  untold(): Promise<Told[]> {
    return this.where(sql`${notices.urgent}`);
  }

  urgentByIds(ids: number[]): Promise<Told[]> {
    return this.where(isAnyOf(notices.id, ids));
  }

  /** The urgent ones of these sources whose matter has not ended. */
  openOf(sources: string[]): Promise<Told[]> {
    return this.where(and(isAnyOf(notices.source, sources), isNull(notices.ending), isOfUrgentKind));
  }

  toldOf(sources: string[]): Promise<Told[]> {
    return this.where(and(isAnyOf(notices.source, sources), gt(notices.message, 0)));
  }

  /** They need no message any more: they have this one, or none is owed. */
  async assign(ids: number[], message: number | null): Promise<void> {
    await this.db.update(notices).set({ urgent: false, message }).where(isAnyOf(notices.id, ids));
  }

  async end(ids: number[], ending: Ending): Promise<void> {
    await this.db.update(notices).set({ ending }).where(isAnyOf(notices.id, ids));
  }

  async correct(id: number, news: UrgentNews): Promise<void> {
    await this.db.update(notices).set({ news }).where(eq(notices.id, id));
  }

  /** Drops the source's other recoveries, which a summary would tell although they no longer count. */
  async keepRecoveries(source: string, kept: Recovery[]): Promise<void> {
    const streak = sql`concat(${notices.news}->>'since', ' ', ${notices.news}->>'failures')`;
    const streaks = kept.map(({ since, failures }) => `${since ?? ''} ${failures}`);
    await this.db
      .delete(notices)
      .where(
        and(eq(notices.source, source), sql`${notices.news}->>'kind' = 'recovery'`, not(isAnyOf(streak, streaks))),
      );
  }

  private where(condition: SQL | undefined): Promise<Told[]> {
    const { id, at, source, ending, message } = notices;
    return this.db
      .select({ id, at, source, ending, message, news: sql<UrgentNews>`${notices.news}` })
      .from(notices)
      .where(condition)
      .orderBy(id);
  }
}
