import { and, count, desc, eq, gt, isNull, or, type SQL, sql } from 'drizzle-orm';
import { pinSetId } from '../../core/review/pin.js';
import type { Candidate } from '../../core/review/state.js';
import type { Instant } from '../../core/time.js';
import { insertMany, isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { candidates, messages, pinSets } from '../schema.js';

/** A candidate, and the message that shows it. */
export type Carded = Candidate & { card: number };

const isOpen = sql`${candidates.status} = 'open'`;

export class Candidates {
  constructor(private readonly db: Db) {}

  byIds(ids: string[]): Promise<Carded[]> {
    return ids.length === 0 ? Promise.resolve([]) : this.where(isAnyOf(candidates.id, ids));
  }

  ofSubject(subject: string): Promise<Carded[]> {
    return this.where(eq(candidates.subject, subject));
  }

  /** One for each subject: a card that was redrawn for newer versions shows the latest. */
  onCard(card: number): Promise<Carded[]> {
    return this.db
      .selectDistinctOn([candidates.subject])
      .from(candidates)
      .where(eq(candidates.card, card))
      .orderBy(candidates.subject, desc(isOpen), desc(candidates.closedAt), desc(isNull(candidates.successor)));
  }

  /** The cards of the candidates that were superseded by one on this card. */
  async cardsLeadingTo(card: number): Promise<number[]> {
    const here = this.db.select({ id: candidates.id }).from(candidates).where(eq(candidates.card, card));
    const rows = await this.db
      .selectDistinct({ card: candidates.card })
      .from(candidates)
      .where(sql`${candidates.successor} in ${here}`);
    return rows.map((row) => row.card).filter((other) => other !== card);
  }

  /** The newest card of a group that is still open or was made after `since`, and how many it holds. */
  async openCardOf(
    group: string,
    since: Instant,
  ): Promise<{ card: number; members: number; posted: boolean; createdAt: Instant } | undefined> {
    const [found] = await this.db
      .select({
        card: messages.id,
        members: count(),
        createdAt: messages.createdAt,
        posted: sql<boolean>`${messages.posted} is not null`,
      })
      .from(messages)
      .innerJoin(candidates, eq(candidates.card, messages.id))
      .where(and(eq(messages.group, group)))
      .groupBy(messages.id)
      .having(or(sql`bool_or(${isOpen})`, gt(messages.createdAt, since)))
      .orderBy(desc(messages.id))
      .limit(1);
    return found;
  }

  save(rows: Carded[]): Promise<void> {
    return insertMany(
      this.db,
      candidates,
      rows.map((row) => ({ approvals: null, ...row })),
      candidates.id,
    );
  }

  async keepPins(card: number, pins: string[], now: Instant): Promise<void> {
    await this.db
      .insert(pinSets)
      .values({ id: pinSetId(pins), card, pins, createdAt: now })
      .onConflictDoNothing();
  }

  async pinsOf(id: string): Promise<string[] | undefined> {
    return (await this.db.select().from(pinSets).where(eq(pinSets.id, id)))[0]?.pins;
  }

  private where(condition: SQL): Promise<Carded[]> {
    return this.db.select().from(candidates).where(condition).orderBy(candidates.seenAt);
  }
}
