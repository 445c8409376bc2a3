import { eq } from 'drizzle-orm';
import type { Instant } from '../../core/time.js';
import { type Db, only } from '../database.js';
import { runs } from '../schema.js';

export class Runs {
  constructor(private readonly db: Db) {}

  async start(now: Instant): Promise<number> {
    return only(await this.db.insert(runs).values({ startedAt: now }).returning()).id;
  }

  async end(id: number, now: Instant, leftOver: number): Promise<void> {
    await this.db.update(runs).set({ endedAt: now, leftOver }).where(eq(runs.id, id));
  }
}
