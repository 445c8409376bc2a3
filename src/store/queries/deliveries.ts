import { and, eq, gt, isNotNull, lte, not, or, type SQL, sql } from 'drizzle-orm';
import type { Medium, Message } from '../../core/outbox.js';
import { HOUR, type Instant, MINUTE, SECOND } from '../../core/time.js';
import { isAnyOf } from '../bulk.js';
import { type Db, only } from '../database.js';
import { messages } from '../schema.js';
import { isFiles, laneOf, pending, type Queued } from './outbox.js';

/** No retry is put off for longer, so a time further ahead means that the clock was set back. */
export const LONGEST_DELAY = 10 * MINUTE;
/** The same for files that wait to see whether their version lasts. */
const LONGEST_FILE_DELAY = 2 * HOUR;

/** Events go out in order, so one that fails keeps all later ones waiting. */
const isItsTurn = sql`(messages.medium <> 'webhook' or messages.id = (
  select min(id) from messages first where first.lane = ${laneOf('webhook', null, 'event')} and first.delivered < first.wanted))`;

/** A reply has to wait for its parent. */
export const hasItsPlace = sql`(messages.parent is null or exists (
  select from messages above where above.id = messages.parent and above.posted is not null))`;

/** Taking messages out of the outbox: whose turn it is, and how each try went. */
export class Deliveries {
  constructor(private readonly db: Db) {}

  async readyLanes(media: Medium[], now: Instant): Promise<string[]> {
    const rows = await this.db
      .selectDistinct({ lane: messages.lane })
      .from(messages)
      .where(and(isReady(now), isAnyOf(messages.medium, media)));
    return rows.map(({ lane }) => lane);
  }

  /** New messages go before redraws, which may want to link to them. */
  async next(lane: string, now: Instant): Promise<Queued | undefined> {
    const ready = and(eq(messages.lane, lane), isReady(now));
    return (
      await this.db
        .select()
        .from(messages)
        .where(ready)
        .orderBy(isNotNull(messages.posted), messages.settled, messages.id)
        .limit(1)
    )[0];
  }

  async update(id: number, changes: Partial<Message>): Promise<void> {
    await this.db.update(messages).set(changes).where(eq(messages.id, id));
  }

  /** Like `update`, but false if anybody else has tried or moved the message since it was read. */
  async updateIfStill(read: Message, changes: Partial<Message>): Promise<boolean> {
    const untouched = and(
      eq(messages.id, read.id),
      eq(messages.attempts, read.attempts),
      eq(messages.delivered, read.delivered),
      sql`${messages.recipient} is not distinct from ${read.recipient}`,
      sql`${messages.posted}->>'ts' is not distinct from ${read.posted?.ts ?? null}`,
    );
    return (await this.db.update(messages).set(changes).where(untouched).returning({ id: messages.id })).length > 0;
  }

  /** Says how the message follows the state from now on, unless that has moved again since it was read. */
  async noteDrawn({ id, wanted }: Message, drawn: Pick<Message, 'settled' | 'redrawAt'>): Promise<void> {
    await this.db
      .update(messages)
      .set(drawn)
      .where(and(eq(messages.id, id), eq(messages.wanted, wanted)));
  }

  /** Puts off everything that waits in a lane, or in a whole medium. */
  async hold(what: { lane: string } | { medium: Medium }, until: Instant, error: string): Promise<void> {
    const scope = 'lane' in what ? eq(messages.lane, what.lane) : eq(messages.medium, what.medium);
    await this.db
      .update(messages)
      .set({ notBefore: until, error })
      .where(and(pending, scope, lte(messages.notBefore, until)));
  }

  /** When Slack last took a message of ours, by its own clock. */
  async lastPostedAt(): Promise<Instant | null> {
    const { ts } = only(
      await this.db.select({ ts: sql<string | null>`max(${messages.posted}->>'ts')` }).from(messages),
    );
    return ts === null ? null : Math.floor(Number(ts) * SECOND);
  }
}

function isReady(now: Instant): SQL | undefined {
  const mayWaitLong = sql`(${isFiles} and ${messages.attempts} = 0 and ${lte(messages.notBefore, now + LONGEST_FILE_DELAY)})`;
  const clockWentBack = and(gt(messages.notBefore, now + LONGEST_DELAY), not(mayWaitLong));
  return and(pending, or(lte(messages.notBefore, now), clockWentBack), hasItsPlace, isItsTurn);
}
