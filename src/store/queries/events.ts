import { eq, gt, not, sql } from 'drizzle-orm';
import type { NewEvent, StoredEvent } from '../../core/events.js';
import type { Standing } from '../../core/standing.js';
import { type Instant, SECOND } from '../../core/time.js';
import { insertMany, isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { claimStandings, events } from '../schema.js';

export class Events {
  /** Whether anything was appended through this object. */
  hasNews = false;
  /** The claims whose standing this transaction may have changed. */
  readonly touchedClaims = new Set<string>();

  constructor(private readonly db: Db) {}

  /** Only within a transaction. Those take turns, so no reader sees an id before all lower ones. */
  append(happened: NewEvent[]): Promise<void> {
    this.hasNews ||= happened.length > 0;
    return insertMany(this.db, events, happened);
  }

  async byId(id: number): Promise<StoredEvent | undefined> {
    return (await this.db.select().from(events).where(eq(events.id, id)))[0];
  }

  after(id: number, limit: number): Promise<StoredEvent[]> {
    return this.db.select().from(events).where(gt(events.id, id)).orderBy(events.id).limit(limit);
  }

  async anyUnqueued(): Promise<boolean> {
    return (await this.db.select({ id: events.id }).from(events).where(not(events.queued)).limit(1)).length > 0;
  }

  /** Marks the oldest that are not in the outbox yet as queued, and gives their ids in order. */
  async takeUnqueued(limit: number): Promise<number[]> {
    const oldest = this.db
      .select({ id: events.id })
      .from(events)
      .where(not(events.queued))
      .orderBy(events.id)
      .limit(limit);
    const ids = (await oldest).map(({ id }) => id);
    await this.db.update(events).set({ queued: true }).where(isAnyOf(events.id, ids));
    return ids;
  }

  /** After a restore: readers have seen ids that the backup lacks, and would pass over new events that had them. */
  async skipUsedIds(now: Instant): Promise<void> {
    const beyondAll = Math.floor(now / SECOND);
    await this.db.execute(
      sql`select setval('events_id_seq', greatest(nextval('events_id_seq'), ${beyondAll}::bigint))`,
    );
  }

  /** The standing that was last given out for each of these claims. */
  async toldStandings(claims: string[]): Promise<Map<string, Standing['standing']>> {
    const rows = await this.db.select().from(claimStandings).where(isAnyOf(claimStandings.claim, claims));
    return new Map(rows.map(({ claim, standing }) => [claim, standing]));
  }

  /** Null for a claim that was removed. */
  async noteTold(told: { claim: string; standing: Standing['standing'] | null }[]): Promise<void> {
    const removed = told.flatMap(({ claim, standing }) => (standing === null ? claim : []));
    if (removed.length > 0) await this.db.delete(claimStandings).where(isAnyOf(claimStandings.claim, removed));
    const kept = told.flatMap(({ claim, standing }) => (standing === null ? [] : { claim, standing }));
    await insertMany(this.db, claimStandings, kept, claimStandings.claim);
  }
}
