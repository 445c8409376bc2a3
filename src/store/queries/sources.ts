import { and, asc, count, eq, gt, isNotNull, isNull, lte, ne, not, or, type SQL, sql } from 'drizzle-orm';
import { CLOCK_TOLERANCE } from '../../core/schedule.js';
import type { SourceEdit } from '../../core/source-edit.js';
import type { Revision, Source } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { insertMany, isAnyOf } from '../bulk.js';
import { type Db, only } from '../database.js';
import { hosts, revisions, sourceEdits, sources } from '../schema.js';

export interface Page {
  /** The id after which the page starts. */
  after?: string | undefined;
  limit?: number | undefined;
}

export type Tally = Record<'all' | 'paused' | 'lapsed' | 'failing' | 'open' | 'followUps', number>;

export const watched = isNull(sources.removedAt);
export const isFailing = sql`(${sources.health}->>'failures')::int > 0`;
export const nameOfSource = sql<string>`coalesce(${sources.spec}->>'name', ${sources.id})`;

export const hasPartner = (name: string): SQL => sql`lower(${sources.spec}->>'partner') = lower(${name})`;

export class Sources {
  constructor(private readonly db: Db) {}

  /** Removed ones too. */
  byIds(ids: string[]): Promise<Source[]> {
    return this.where(isAnyOf(sources.id, ids));
  }

  async byId(id: string): Promise<Source | undefined> {
    return (await this.where(eq(sources.id, id)))[0];
  }

  list({ after, limit, partner }: Page & { partner?: string | undefined } = {}): Promise<Source[]> {
    const later = after === undefined ? undefined : gt(sources.id, after);
    return this.where(and(watched, later, partner === undefined ? undefined : hasPartner(partner)), limit);
  }

  /** Every id that was ever used, with what tells its source from others. */
  directory(): Promise<{ id: string; name: string; url: string; removedAt: Instant | null }[]> {
    const url = sql<string>`${sources.spec}->>'url'`;

    return this.db
      .select({ id: sources.id, name: nameOfSource, url, removedAt: sources.removedAt })
      .from(sources)
      .orderBy(sources.id);
  }

  onHosts(names: string[], { evenRemoved = false } = {}): Promise<Source[]> {
    return this.where(and(evenRemoved ? undefined : watched, isAnyOf(sources.host, names)));
  }

  /** Hosts whose last load did not fail. They are drawn by lot, so that no few dead ones can always stand for all. */
  async someWorkingHosts(limit: number, except: string): Promise<string[]> {
    const rows = await this.db
      .select({ host: sources.host })
      .from(sources)
      .where(and(isNotNull(sources.dueAt), not(isFailing), ne(sources.host, except)))
      .groupBy(sources.host)
      .orderBy(sql`random()`)
      .limit(limit);
    return rows.map(({ host }) => host);
  }

  awaitingLowering(id: string): Promise<Source[]> {
    return this.where(and(watched, sql`${sources.lowering}->>'id' = ${id}`));
  }

  /** Of removed sources too, unless one that was added after them was granted a single approval there. */
  async addressesWithTwoApprovals(): Promise<string[]> {
    const lowered = sql`(select from sources later where later.spec->>'url' = sources.spec->>'url'
      and later.created_at >= sources.removed_at and later.spec->>'approvals' is distinct from '2')`;
    const guarded = await this.where(sql`${sources.spec}->>'approvals' = '2' and not exists ${lowered}`);
    return guarded.map(({ spec }) => spec.url);
  }

  save(rows: Source[]): Promise<void> {
    return insertMany(this.db, sources, rows, sources.id);
  }

  addRevisions(rows: Revision[]): Promise<void> {
    return insertMany(this.db, revisions, rows);
  }

  revisions(source: string): Promise<Revision[]> {
    return this.db.select().from(revisions).where(eq(revisions.source, source)).orderBy(revisions.revision);
  }

  /** The address of each revision of these sources, oldest first. */
  addresses(ids: string[]): Promise<Pick<Revision, 'source' | 'revision' | 'at' | 'url'>[]> {
    const { source, revision, at, url } = revisions;
    return this.db.select({ source, revision, at, url }).from(revisions).where(isAnyOf(source, ids)).orderBy(revision);
  }

  addEdits(rows: SourceEdit[]): Promise<void> {
    return insertMany(this.db, sourceEdits, rows);
  }

  edits(source: string): Promise<SourceEdit[]> {
    return this.db.select().from(sourceEdits).where(eq(sourceEdits.source, source)).orderBy(sourceEdits.id);
  }

  /** What is due, the longest overdue first. It is `resting` if its host may not be asked before `horizon`. */
  due(
    now: Instant,
    horizon: Instant,
    among?: string[],
  ): Promise<{ id: string; host: string; resting: boolean; rendered: boolean }[]> {
    const resting = sql<boolean>`coalesce(${gt(hosts.notBefore, horizon)} and not ${clockWentBack(now)}, false)`;
    const rendered = sql<boolean>`${sources.spec}->'rule'->'render' is not null`;
    return this.db
      .select({ id: sources.id, host: sources.host, resting, rendered })
      .from(sources)
      .leftJoin(hosts, eq(hosts.host, sources.host))
      .where(and(isDue(now), among && isAnyOf(sources.id, among)))
      .orderBy(sources.dueAt, sources.id);
  }

  async makeDue(now: Instant, among?: string[]): Promise<void> {
    await this.db
      .update(sources)
      .set({ dueAt: now, scheduledAt: now })
      .where(and(gt(sources.dueAt, now), among && isAnyOf(sources.id, among)));
  }

  /** Leases those of the sources that are still due. */
  lease(ids: string[], run: number, now: Instant, until: Instant): Promise<Source[]> {
    return this.db
      .update(sources)
      .set({ leaseRun: run, leaseUntil: until })
      .where(and(isAnyOf(sources.id, ids), isDue(now)))
      .returning();
  }

  /** Those whose lease has run out, or lies so far ahead that the clock must have been set back. */
  withExpiredLease(now: Instant, longest: number): Promise<Source[]> {
    return this.where(or(lte(sources.leaseUntil, now), gt(sources.leaseUntil, now + longest + CLOCK_TOLERANCE)));
  }

  /** Those that lapse by `horizon`, or have, and nobody was told. */
  nearLapse(horizon: Instant): Promise<Source[]> {
    return this.where(and(watched, eq(sources.lapseNoticed, false), lte(sources.lapsesAt, horizon)));
  }

  async tally(now: Instant): Promise<Tally> {
    const those = (condition: SQL): SQL<number> => sql`count(*) filter (where ${condition})`.mapWith(Number);
    const rows = await this.db
      .select({
        all: count(),
        paused: those(sql`(${sources.spec}->>'paused')::boolean`),
        lapsed: those(lte(sources.lapsesAt, now)),
        failing: those(sql`${isFailing} and ${isNotNull(sources.dueAt)}`),
        open: sql`coalesce(sum((${sources.progress}->>'open')::int), 0)`.mapWith(Number),
        followUps: those(sql`${sources.progress}->>'followUp' is not null`),
      })
      .from(sources)
      .where(watched);
    return only(rows);
  }

  private where(condition: SQL | undefined, limit = Number.MAX_SAFE_INTEGER): Promise<Source[]> {
    return this.db.select().from(sources).where(condition).orderBy(asc(sources.id)).limit(limit);
  }
}

function clockWentBack(now: Instant): SQL {
  return gt(sources.scheduledAt, now + CLOCK_TOLERANCE);
}

function isDue(now: Instant): SQL | undefined {
  return and(isNotNull(sources.dueAt), isNull(sources.leaseRun), or(lte(sources.dueAt, now), clockWentBack(now)));
}
