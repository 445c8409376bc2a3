import { and, asc, between, desc, eq, gt, gte, isNull, lt, max, notInArray, type SQL, sql } from 'drizzle-orm';
import type { Load } from '../../core/load.js';
import type { Candidate } from '../../core/review/state.js';
import type { Instant } from '../../core/time.js';
import { insertMany, isAnyOf } from '../bulk.js';
import { type Db, only } from '../database.js';
import { loads, sources } from '../schema.js';

export type Line = Load & { id: number };

export class Loads {
  constructor(private readonly db: Db) {}

  add(rows: Load[]): Promise<void> {
    return insertMany(this.db, loads, rows);
  }

  ofSource(source: string): Promise<Load[]> {
    return this.db.select().from(loads).where(eq(loads.source, source)).orderBy(loads.id);
  }

  /** The load that brought a candidate, and the last before it that read the reference. */
  async sidesOf(source: string, { reference, version, seenAt }: Candidate): Promise<[Load, Load] | null> {
    const one = async (condition: SQL | undefined, order: SQL): Promise<Line | undefined> =>
      (
        await this.db
          .select()
          .from(loads)
          .where(and(eq(loads.source, source), condition))
          .orderBy(order)
          .limit(1)
      )[0];
    if (reference === null) return null;
    const first = await one(eq(loads.version, reference), asc(loads.id));
    if (!first) return null;
    const after = await one(
      and(eq(loads.version, version), gte(loads.at, seenAt), gt(loads.id, first.id)),
      asc(loads.id),
    );
    if (!after) return null;
    const before = await one(and(eq(loads.version, reference), lt(loads.id, after.id)), desc(loads.id));
    return [before ?? first, after];
  }

  /** When a version was last read with none of its documents failing. */
  async lastWhole(source: string, version: string): Promise<Instant | undefined> {
    const [last] = await this.db
      .select({ at: loads.at })
      .from(loads)
      .where(and(eq(loads.source, source), eq(loads.version, version), isNull(loads.reason)))
      .orderBy(desc(loads.id))
      .limit(1);
    return last?.at;
  }

  /** The id at which the lines of a period begin. Those before it are older, or were written by a clock gone wild. */
  async firstOf(from: Instant, to: Instant): Promise<number> {
    const [first] = await this.db
      .select({ id: loads.id })
      .from(loads)
      .where(between(loads.at, from, to))
      .orderBy(loads.id)
      .limit(1);
    return first?.id ?? (only(await this.db.select({ id: max(loads.id) }).from(loads)).id ?? 0) + 1;
  }

  /** A page of the lines before an id, source by source, of those that are not on hold. It includes `from`. */
  before(id: number, from: Pick<Line, 'source' | 'id'> | undefined, limit: number): Promise<Line[]> {
    const held = this.db.select({ id: sources.id }).from(sources).where(eq(sources.held, true));
    const onward = from && sql`(${loads.source}, ${loads.id}) >= (${from.source}, ${from.id})`;
    return this.db
      .select()
      .from(loads)
      .where(and(lt(loads.id, id), onward, notInArray(loads.source, held)))
      .orderBy(loads.source, loads.id)
      .limit(limit);
  }

  async thin(dropped: Line[], recounted: Line[]): Promise<void> {
    if (dropped.length === 0) return;
    await this.db.delete(loads).where(
      isAnyOf(
        loads.id,
        dropped.map(({ id }) => id),
      ),
    );
    await insertMany(this.db, loads, recounted, loads.id);
  }
}
