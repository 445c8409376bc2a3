import { eq } from 'drizzle-orm';
import type { Instant } from '../../core/time.js';
import type { Db } from '../database.js';
import { timestamps } from '../schema.js';

/** When something last happened, by its name. */
export class Timestamps {
  constructor(private readonly db: Db) {}

  async get(name: string): Promise<Instant | null> {
    return (await this.db.select().from(timestamps).where(eq(timestamps.name, name)))[0]?.at ?? null;
  }

  async set(name: string, at: Instant): Promise<void> {
    await this.db.insert(timestamps).values({ name, at }).onConflictDoUpdate({ target: timestamps.name, set: { at } });
  }

  /** False if there was no such mark. */
  async remove(name: string): Promise<boolean> {
    return (await this.db.delete(timestamps).where(eq(timestamps.name, name)).returning()).length > 0;
  }
}
