import { and, count, desc, eq, gt, isNotNull, isNull, lt, max, not, type SQL, sql } from 'drizzle-orm';
import type { Outcome } from '../../core/outcome.js';
import type { Nature } from '../../core/review/state.js';
import type { NamedNotice, Summary } from '../../core/summary.js';
import { isAnyOf } from '../bulk.js';
import { type Db, only } from '../database.js';
import { candidates, loads, notices, runs, sources, summaries } from '../schema.js';
import { isFailing, nameOfSource, watched } from './sources.js';

/** How far a summary read each log. Ids tell that even when the clock jumps. */
export interface Bookmark {
  lastLoad: number;
  lastNotice: number;
  lastRun: number;
}

/** A failure is never a change, though it came as one. */
const isOfWrongPage = sql`exists (select from candidates wrong where wrong.id = notices.news->>'candidate' and wrong.status = 'rejected')`;

export class Summaries {
  constructor(private readonly db: Db) {}

  async byId(id: number): Promise<Summary | undefined> {
    return (await this.db.select().from(summaries).where(eq(summaries.id, id)))[0]?.content;
  }

  /** The last one, or the last before the one with that id. */
  async latest(before?: number): Promise<(Bookmark & { content: Summary }) | undefined> {
    const earlier = before === undefined ? undefined : lt(summaries.id, before);
    return (await this.db.select().from(summaries).where(earlier).orderBy(desc(summaries.id)).limit(1))[0];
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

  async totalsSince({ lastLoad, lastNotice }: Bookmark): Promise<Summary['totals']> {
    const latest = sql`${sources.health}->'latest'->>'outcome'`;
    const brought = (...natures: Nature[]): SQL => sql`${sources.id} in (select source from notices
      where id > ${lastNotice} and ${isAnyOf(sql`news->>'what'`, natures)} and not ${isOfWrongPage})`;

    const lastRead = sql`(select coalesce(max(id), 0) from loads where source = ${sources.id} and id <= ${lastLoad} and version is not null)`;
    // It is told only once that a page alternates.
    const alternated = sql`exists (select from subjects where source = ${sources.id} and review->>'alternates' = 'true')
      and (select count(distinct version) from loads where source = ${sources.id} and id >= ${lastRead}) > 1`;
    const outcome = sql<Outcome | 'first' | 'stopped'>`case
      when ${not(watched)} or (${isFailing} and ${isNull(sources.dueAt)}) then 'stopped'
      when ${isFailing} and ${latest} = 'error' then 'error'
      when ${isFailing} then 'unreadable'
      when ${brought('change')} or (${brought('key')} and ${lastRead} > 0)
        or (${alternated} and not ${brought('first')}) then 'changed'
      when ${brought('first', 'key')} then 'first' else 'unchanged' end`.as('outcome');
    const loaded = this.db.select({ source: loads.source }).from(loads).where(gt(loads.id, lastLoad));
    const rows = await this.db
      .select({ outcome, sources: count() })
      .from(sources)
      .where(sql`${sources.id} in ${loaded}`)
      .groupBy(sql`1`);
    return {
      unchanged: 0,
      changed: 0,
      unreadable: 0,
      error: 0,
      ...Object.fromEntries(rows.map((row) => [row.outcome, row.sources])),
    };
  }

  noticesSince({ lastNotice }: Bookmark): Promise<NamedNotice[]> {
    const settled = sql<boolean>`case ${notices.news}->>'kind'
      when 'candidate' then not exists (select from candidates other where other.subject = ${candidates.subject} and other.status = 'open'
        and (other.reference is null) = (${candidates.reference} is null)
        and (other.rule_only = ${candidates.ruleOnly} or ${candidates.status} = 'superseded'))
      else ${notices.ending} is not null end`;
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
      .where(and(gt(notices.id, lastNotice), not(isOfWrongPage)))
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
