import { desc, eq } from 'drizzle-orm';
import type { Load } from '../../core/load.js';
import { insertMany } from '../bulk.js';
import type { Db } from '../database.js';
import { loads } from '../schema.js';

export class Loads {
  constructor(private readonly db: Db) {}

  add(rows: Load[]): Promise<void> {
    return insertMany(this.db, loads, rows);
  }

  /** The latest `limit` of them, oldest first. */
  async ofSource(source: string, limit = Number.MAX_SAFE_INTEGER): Promise<Load[]> {
    const rows = await this.db
      .select()
      .from(loads)
      .where(eq(loads.source, source))
      .orderBy(desc(loads.id))
      .limit(limit);
    return rows.reverse();
  }
}
