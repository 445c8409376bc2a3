import { and, desc, eq, gt, lte, or, sql } from 'drizzle-orm';
import { AT_ONCE, type OurPage, type OurText } from '../../core/assessment.js';
import type { Statement } from '../../core/figure.js';
import { CLOCK_TOLERANCE } from '../../core/schedule.js';
import { DAY, type Instant } from '../../core/time.js';
import { insertMany, isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { claims, ourPages, ourTexts } from '../schema.js';

/** Claims that point at different parts of one page share it. */
export const pageOfClaim = sql<string>`split_part(${claims.page}, '#', 1)`;
export const isAwaited = sql<boolean>`${eq(ourPages.dueAt, AT_ONCE)}`;

/** The pages on which we state our claims, and the texts that they have had. */
export class OurPages {
  constructor(private readonly db: Db) {}

  async byUrl(url: string): Promise<OurPage | undefined> {
    return (await this.db.select().from(ourPages).where(eq(ourPages.url, url)))[0];
  }

  async urls(): Promise<string[]> {
    return (await this.db.select({ url: ourPages.url }).from(ourPages)).map(({ url }) => url);
  }

  async statementsOn(urls: string[]): Promise<Map<string, Statement[]>> {
    const { url, statements } = ourPages;
    const rows =
      urls.length > 0 ? await this.db.select({ url, statements }).from(ourPages).where(isAnyOf(url, urls)) : [];
    return new Map(rows.map((row) => [row.url, row.statements]));
  }

  /** Those that state a claim which has not ended, and first those that somebody waits for. */
  async due(now: Instant, today: string): Promise<string[]> {
    const clockWentBack = gt(ourPages.dueAt, now + DAY + CLOCK_TOLERANCE);
    const inUse = sql`exists (select from claims where ${pageOfClaim} = ${ourPages.url} and coalesce(until >= ${today}, true))`;
    const rows = await this.db
      .select({ url: ourPages.url })
      .from(ourPages)
      .where(and(or(lte(ourPages.dueAt, now), clockWentBack), inUse))
      .orderBy(ourPages.dueAt, ourPages.url);
    return rows.map(({ url }) => url);
  }

  /** Has them read before any other, whether they are new or known. */
  async want(urls: string[]): Promise<void> {
    if (urls.length === 0) return;
    await this.db.execute(sql`insert into our_pages (url, due_at, statements, failures)
      select url, to_timestamp(0), '[]', 0 from jsonb_array_elements_text(${JSON.stringify(urls)}::text::jsonb) url
      on conflict (url) do update set due_at = excluded.due_at`);
  }

  /** Stops reading those that state no claim any more. Their texts stay. */
  async release(urls: string[]): Promise<void> {
    if (urls.length === 0) return;
    const unused = sql`not exists (select from claims where ${pageOfClaim} = ${ourPages.url})`;
    await this.db.delete(ourPages).where(and(isAnyOf(ourPages.url, urls), unused));
  }

  save(page: OurPage): Promise<void> {
    return insertMany(this.db, ourPages, [page], ourPages.url);
  }

  /** Notes that the page had this text. With `again`, its last load gave that one too. */
  async noteText(url: string, textHash: string, at: Instant, again: boolean): Promise<void> {
    if (!again) return insertMany(this.db, ourTexts, [{ url, textHash, firstSeenAt: at, lastSeenAt: at }]);
    const last = this.db
      .select({ id: ourTexts.id })
      .from(ourTexts)
      .where(eq(ourTexts.url, url))
      .orderBy(desc(ourTexts.id))
      .limit(1);
    await this.db.update(ourTexts).set({ lastSeenAt: at }).where(eq(ourTexts.id, last));
  }

  /** The pages that have had this text. */
  async withText(hash: string): Promise<string[]> {
    const rows = await this.db.selectDistinct({ url: ourTexts.url }).from(ourTexts).where(eq(ourTexts.textHash, hash));
    return rows.map(({ url }) => url);
  }

  /** Oldest first. */
  textsOf(urls: string[]): Promise<OurText[]> {
    const { url, textHash, firstSeenAt, lastSeenAt } = ourTexts;
    return this.db
      .select({ url, textHash, firstSeenAt, lastSeenAt })
      .from(ourTexts)
      .where(isAnyOf(url, urls))
      .orderBy(ourTexts.id);
  }
}
