import { and, eq, sql } from 'drizzle-orm';
import type { Raw } from '../../core/reading.js';
import type { Version } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { type Blob, unpack } from '../packing.js';
import { blobs, versions } from '../schema.js';

export class Archive {
  constructor(private readonly db: Db) {}

  async keep(...content: Blob[]): Promise<void> {
    if (content.length > 0) await this.db.insert(blobs).values(content).onConflictDoNothing();
  }

  async content(hash: string | null): Promise<Buffer | null> {
    const [blob] = hash === null ? [] : await this.db.select().from(blobs).where(eq(blobs.hash, hash));
    return blob ? unpack(blob.packed) : null;
  }

  async version(source: string, fingerprint: string | null): Promise<Version | undefined> {
    return fingerprint === null ? undefined : (await this.versions([source], [fingerprint]))[0];
  }

  /** Those of the sources that have one of the fingerprints. */
  versions(sources: string[], fingerprints?: string[]): Promise<Version[]> {
    return this.db
      .select()
      .from(versions)
      .where(and(isAnyOf(versions.source, sources), fingerprints && isAnyOf(versions.fingerprint, fingerprints)))
      .orderBy(versions.firstSeenAt);
  }

  /** Null if there is no such version, or its copy was evicted. */
  async text(source: string, fingerprint: string | null): Promise<string | null> {
    const version = await this.version(source, fingerprint);
    return (await this.content(version?.textHash ?? null))?.toString() ?? null;
  }

  async raw(version: Version | undefined): Promise<Raw | null> {
    const body = await this.content(version?.bodyHash ?? null);
    return version && body ? { body, contentType: version.contentType, url: version.url } : null;
  }

  async saveVersion(version: Version): Promise<void> {
    await this.db
      .insert(versions)
      .values(version)
      .onConflictDoUpdate({ target: [versions.source, versions.fingerprint], set: version });
  }

  async markSeen(source: string, fingerprint: string, at: Instant): Promise<void> {
    await this.db
      .update(versions)
      .set({ lastSeenAt: sql`greatest(${versions.lastSeenAt}, ${new Date(at).toISOString()})` })
      .where(and(eq(versions.source, source), eq(versions.fingerprint, fingerprint)));
  }
}
