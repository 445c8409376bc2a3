import { and, eq, type SQL, sql } from 'drizzle-orm';
import type { News } from '../../core/notices.js';
import { type Instant, iso } from '../../core/time.js';
import { type Db, rowsOf } from '../database.js';
import { notices } from '../schema.js';

const LAST_SUMMARISED = sql`(select coalesce(max(last_notice), 0) from summaries)`;

/** The rows of each working table that are of no more use once they are old. None of them is evidence. */
const spent = {
  runs: (before) => sql`started_at < ${before}`,
  // A matter that has not ended is still redrawn.
  notices: (before) => sql`at < ${before} and not urgent and id <= ${LAST_SUMMARISED} and id not in (
    select jsonb_array_elements_text(topic->'notices')::int from messages where not settled)`,
  pin_sets: (before) => sql`created_at < ${before}
    and not exists (select from candidates where card = pin_sets.card and status = 'open')`,
  // A card tells from the error of its files why they are missing.
  messages: (before) => sql`pending_since < ${before} and delivered >= wanted and topic->>'kind' <> 'card'
    and error is null and (settled or topic->>'kind' <> 'notices') and not exists (select from notices where message = messages.id)`,
  // The newest of the old ones stays, to tell a reader who is behind it that the others have gone.
  events: (before) => sql`at < ${before} and id < least(
    (select max(id) from events where at < ${before}),
    (select min((topic->>'event')::bigint) from messages where medium = 'webhook' and delivered < wanted))`,
  hosts: (before) => sql`not_before < ${before}
    and not exists (select from sources where host = hosts.host and removed_at is null)`,
} satisfies Record<string, (before: string) => SQL>;

export type WorkingTable = keyof typeof spent;

/** In the order in which they let go of each other. */
export const workingTables = Object.keys(spent) as WorkingTable[];

export class Pruning {
  constructor(private readonly db: Db) {}

  /** Gives how many rows it deleted. */
  async prune(table: WorkingTable, before: Instant, limit: number): Promise<number> {
    const name = sql.identifier(table);
    const some = sql`select ctid from ${name} where ${spent[table](iso(before))} limit ${limit}`;
    return (await rowsOf(this.db, sql`delete from ${name} where ctid = any(array(${some})) returning 1`)).length;
  }

  /** Takes back the news of a kind that no summary has told yet, so that newer can stand in its place. */
  async withdraw<Kind extends News['kind']>(kind: Kind): Promise<Extract<News, { kind: Kind }> | undefined> {
    const [untold] = await this.db
      .delete(notices)
      .where(and(sql`${notices.id} > ${LAST_SUMMARISED}`, eq(sql`${notices.news}->>'kind'`, kind)))
      .returning({ news: sql<Extract<News, { kind: Kind }>>`${notices.news}` });
    return untold?.news;
  }
}
