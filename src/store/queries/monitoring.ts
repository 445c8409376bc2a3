import { and, count, gt, gte, lte, max, min, or, type SQL, sql, sum } from 'drizzle-orm';
import type { Backlog, Medium } from '../../core/outbox.js';
import type { Outcome } from '../../core/outcome.js';
import { type Instant, iso } from '../../core/time.js';
import { isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { loads, messages } from '../schema.js';
import { hasItsPlace } from './deliveries.js';
import { pending } from './outbox.js';

/** What `status`, the health check and the metrics ask. */
export class Monitoring {
  constructor(private readonly db: Db) {}

  /** The messages that wait to be sent, by recipient. */
  async backlog(only?: SQL): Promise<Backlog[]> {
    const rows = await this.db
      .select({
        medium: messages.medium,
        recipient: messages.recipient,
        messages: count(),
        since: min(messages.pendingSince),
        error: max(messages.error),
      })
      .from(messages)
      .where(and(pending, only))
      .groupBy(messages.medium, messages.recipient);
    return rows.map((row) => ({ ...row, since: row.since ?? 0 }));
  }

  /** Messages from before `since` whose lane has delivered nothing since then, or that have failed `attempts` times. */
  stuck(media: Medium[], since: Instant, attempts: number): Promise<Backlog[]> {
    // Delivering a message sets its `pending_since`.
    const laneStands = sql`${messages.lane} not in (
      select lane from messages sent where sent.delivered >= sent.wanted and sent.pending_since > ${iso(since)})`;
    return this.backlog(
      and(
        isAnyOf(messages.medium, media),
        lte(messages.pendingSince, since),
        hasItsPlace,
        or(gte(messages.attempts, attempts), laneStands),
      ),
    );
  }

  /** The loads after the one with this id, by outcome, each with the id of its last. */
  loadsAfter(id: number): Promise<{ outcome: Outcome; loads: number; last: number }[]> {
    return this.db
      .select({ outcome: loads.outcome, loads: sum(loads.count).mapWith(Number), last: max(loads.id).mapWith(Number) })
      .from(loads)
      .where(gt(loads.id, id))
      .groupBy(loads.outcome);
  }
}
