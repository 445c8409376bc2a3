import { and, desc, eq, getTableColumns, isNull } from 'drizzle-orm';
import type { Stamp, StampedSighting } from '../../core/stamps.js';
import type { Version } from '../../core/stored.js';
import { insertMany } from '../bulk.js';
import type { Db } from '../database.js';
import { sightings, stamps, versions } from '../schema.js';

const ofVersion = and(eq(sightings.source, versions.source), eq(sightings.fingerprint, versions.fingerprint));

export class Stamps {
  constructor(private readonly db: Db) {}

  async byId(id: number): Promise<Stamp | undefined> {
    return (await this.db.select().from(stamps).where(eq(stamps.id, id)))[0];
  }

  async latest(): Promise<Stamp | undefined> {
    return (await this.db.select().from(stamps).orderBy(desc(stamps.id)).limit(1))[0];
  }

  /** All of them, oldest first, without their lists. */
  directory(): Promise<Omit<Stamp, 'list' | 'reply'>[]> {
    const { list, reply, ...columns } = getTableColumns(stamps);
    return this.db.select(columns).from(stamps).orderBy(stamps.id);
  }

  async add(stamp: Stamp, covered: StampedSighting[]): Promise<void> {
    await this.db.insert(stamps).values(stamp);
    await insertMany(this.db, sightings, covered);
  }

  unstampedVersions(): Promise<Version[]> {
    return this.db
      .select(getTableColumns(versions))
      .from(versions)
      .leftJoin(sightings, ofVersion)
      .where(isNull(sightings.stamp));
  }

  sightingsOf(source: string): Promise<StampedSighting[]> {
    return this.db.select().from(sightings).where(eq(sightings.source, source));
  }

  /** The sightings that a stamp covers, each with its version as the archive has it now. */
  coveredBy(stamp: number): Promise<{ sighting: StampedSighting; version: Version | null }[]> {
    return this.db
      .select({ sighting: sightings, version: versions })
      .from(sightings)
      .leftJoin(versions, ofVersion)
      .where(eq(sightings.stamp, stamp));
  }
}
