import { and, count, desc, eq, gt, isNotNull, max, sql } from 'drizzle-orm';
import type { Outcome } from '../../core/outcome.js';
import type { NamedNotice, Summary } from '../../core/summary.js';
import type { Instant } from '../../core/time.js';
import { type Db, only } from '../database.js';
import { candidates, loads, notices, runs, sources, summaries } from '../schema.js';
import { nameOfSource } from './sources.js';

/** How far a summary read each log. Ids tell that even when the clock jumps. */
export interface Bookmark {
  lastLoad: number;
  lastNotice: number;
  lastRun: number;
}

export class Summaries {
  constructor(private readonly db: Db) {}

  async byId(id: number): Promise<Summary | undefined> {
    return (await this.db.select().from(summaries).where(eq(summaries.id, id)))[0]?.content;
  }

  async latest(): Promise<(Bookmark & { content: Summary }) | undefined> {
    return (await this.db.select().from(summaries).orderBy(desc(summaries.id)).limit(1))[0];
  }

  async existsFor(day: string): Promise<boolean> {
    return (await this.db.$count(summaries, eq(summaries.day, day))) > 0;
  }

  /** Stores it as having read the logs to their ends. */
  async add(day: string | null, content: Summary): Promise<number> {
    const bookmark = {
      lastLoad: sql`(select coalesce(max(id), 0) from loads)`,
      lastNotice: sql`(select coalesce(max(id), 0) from notices)`,
      lastRun: sql`(select coalesce(max(id), 0) from runs where ended_at is not null)`,
    };
    return only(
      await this.db
        .insert(summaries)
        .values({ day, content, ...bookmark })
        .returning({ id: summaries.id }),
    ).id;
  }

  async totalsSince({ lastLoad }: Bookmark): Promise<Summary['totals']> {
    const outcome = sql<Outcome>`${sources.health}->'latest'->>'outcome'`;
    const loaded = this.db.select({ source: loads.source }).from(loads).where(gt(loads.id, lastLoad));
    const rows = await this.db
      .select({ outcome, sources: count() })
      .from(sources)
      .where(sql`${sources.id} in ${loaded}`)
      .groupBy(outcome);
    return {
      unchanged: 0,
      changed: 0,
      unreadable: 0,
      error: 0,
      ...Object.fromEntries(rows.map((row) => [row.outcome, row.sources])),
    };
  }

  noticesSince({ lastNotice }: Bookmark, now: Instant): Promise<NamedNotice[]> {
    const settled = sql<boolean>`case ${notices.news}->>'kind'
      when 'candidate' then coalesce(${candidates.status} not in ('open', 'superseded'), false)
      when 'warning' then extract(epoch from ${sources.lapsesAt}) * 1000 > (${notices.news}->>'lapsesAt')::numeric
      when 'lapse' then ${gt(sources.lapsesAt, now)}
      else false end`;
    return this.db
      .select({
        id: notices.id,
        at: notices.at,
        source: notices.source,
        news: notices.news,
        name: nameOfSource,
        settled,
      })
      .from(notices)
      .leftJoin(sources, eq(sources.id, notices.source))
      .leftJoin(candidates, eq(candidates.id, sql`${notices.news}->>'candidate'`))
      .where(gt(notices.id, lastNotice))
      .orderBy(notices.id);
  }

  async leftOverSince({ lastRun }: Bookmark): Promise<Summary['leftOver']> {
    const cutShort = and(gt(runs.id, lastRun), isNotNull(runs.endedAt), gt(runs.leftOver, 0));
    const found = only(
      await this.db
        .select({ runs: count(), most: max(runs.leftOver) })
        .from(runs)
        .where(cutShort),
    );
    return { runs: found.runs, most: found.most ?? 0 };
  }
}
