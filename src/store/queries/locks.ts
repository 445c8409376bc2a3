import { and, eq, gt, lte, or } from 'drizzle-orm';
import { CLOCK_TOLERANCE, LEASE_GRACE } from '../../core/schedule.js';
import type { Instant } from '../../core/time.js';
import type { Db } from '../database.js';
import { locks } from '../schema.js';

export type LockName = 'run' | 'outbox' | 'sweep' | 'stamp';

export class Locks {
  constructor(private readonly db: Db) {}

  /** Takes a lock that is free or has expired. */
  async take(name: LockName, holder: string, now: Instant): Promise<boolean> {
    const expired = or(lte(locks.renewedAt, now - LEASE_GRACE), gt(locks.renewedAt, now + CLOCK_TOLERANCE));
    const taken = await this.db
      .insert(locks)
      .values({ name, holder, renewedAt: now })
      .onConflictDoUpdate({ target: locks.name, set: { holder, renewedAt: now }, setWhere: expired })
      .returning();
    return taken.length > 0;
  }

  /** False if somebody else has taken it meanwhile. */
  async renew(name: LockName, holder: string, now: Instant): Promise<boolean> {
    const held = and(eq(locks.name, name), eq(locks.holder, holder));
    return (await this.db.update(locks).set({ renewedAt: now }).where(held).returning()).length > 0;
  }

  async release(name: LockName, holder: string): Promise<void> {
    await this.db.delete(locks).where(and(eq(locks.name, name), eq(locks.holder, holder)));
  }
}
