import { and, desc, eq, isNotNull, isNull, or, type SQL, sql } from 'drizzle-orm';
import { alias, type PgColumn } from 'drizzle-orm/pg-core';
import { groupBy } from '../../core/lists.js';
import type { Raw } from '../../core/reading.js';
import type { Copy, StoredBlob } from '../../core/retention.js';
import type { Version } from '../../core/stored.js';
import { type Instant, iso } from '../../core/time.js';
import { isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { type Blob, unpack, unpackIfIntact } from '../packing.js';
import { blobs, loads, versions } from '../schema.js';

const ATTACHED = sql`(select act->'attachment'->>'hash' from records where act->'attachment'->>'hash' is not null
  union all select text_hash from our_texts)`;

/** Whether a version that is still kept has the blob as a document's response. */
export function hasDocument(hash: SQL): SQL {
  return sql`(versions.text_hash is not null and versions.documents @>
    jsonb_build_array(jsonb_build_object('copy', jsonb_build_object('bodyHash', ${hash}))))`;
}

export class Archive {
  constructor(private readonly db: Db) {}

  async keep(...content: Blob[]): Promise<void> {
    if (content.length > 0) await this.db.insert(blobs).values(content).onConflictDoNothing();
  }

  /** Like `keep`, for large content that the archive may well have. */
  async keepIfNew(content: Blob[]): Promise<void> {
    const known = await this.sizesOf(content.map(({ hash }) => hash));
    for (const blob of content) if (!known.has(blob.hash)) await this.keep(blob);
  }

  private async sizesOf(hashes: string[]): Promise<Map<string, StoredBlob>> {
    const rows =
      hashes.length === 0 ? [] : await this.db.select(stored(blobs)).from(blobs).where(isAnyOf(blobs.hash, hashes));
    return new Map(rows.map((blob) => [blob.hash, blob]));
  }

  async content(hash: string | null): Promise<Buffer | null> {
    const [blob] = hash === null ? [] : await this.db.select().from(blobs).where(eq(blobs.hash, hash));
    return blob ? unpack(blob.packed) : null;
  }

  /** Like `content`, for what is handed over as evidence. */
  async checkedContent(hash: string): Promise<Buffer | 'damaged' | null> {
    const [blob] = await this.db.select().from(blobs).where(eq(blobs.hash, hash));
    return blob ? ((await unpackIfIntact(blob)) ?? 'damaged') : null;
  }

  async version(source: string, fingerprint: string | null): Promise<Version | undefined> {
    return fingerprint === null ? undefined : (await this.versions([source], [fingerprint]))[0];
  }

  /** Those of the sources that have one of the fingerprints. */
  versions(sources: string[], fingerprints?: string[]): Promise<Version[]> {
    return this.db
      .select()
      .from(versions)
      .where(versionsOf(sources, fingerprints))
      .orderBy(versions.firstSeenAt, versions.fingerprint);
  }

  /** The version that was read last among those that have this document, if only as a kept text, and are not evicted. A wrong page is none. */
  async lastWithDocument(source: string, address: string): Promise<Version | undefined> {
    const hasIt = sql`${versions.documents} @> jsonb_build_array(jsonb_build_object('address', ${address}::text))`;
    const [last] = await this.db
      .select({ version: versions })
      .from(loads)
      .innerJoin(versions, and(eq(versions.source, loads.source), eq(versions.fingerprint, loads.version)))
      .where(
        and(
          eq(loads.source, source),
          or(isNull(loads.reason), eq(loads.reason, 'part')),
          isNotNull(versions.textHash),
          hasIt,
        ),
      )
      .orderBy(desc(loads.id))
      .limit(1);
    return last?.version;
  }

  /** Null if there is no such version, or its copy was evicted. */
  async text(source: string, fingerprint: string | null): Promise<string | null> {
    const version = await this.version(source, fingerprint);
    return (await this.content(version?.textHash ?? null))?.toString() ?? null;
  }

  async raw(version: Version | undefined): Promise<Raw | null> {
    const body = await this.content(version?.bodyHash ?? null);
    if (!version || !body) return null;
    const { contentType, url, rendered } = version;
    return { body, contentType, url, ...(rendered && { rendered: { missing: [] } }) };
  }

  /** The responses that gave a version: its page's, and its documents' by their link's address. */
  async responses(version: Version | undefined): Promise<{ page: Raw; documents: Map<string, Raw> } | null> {
    const page = await this.raw(version);
    if (!version || !page) return null;
    const documents = new Map<string, Raw>();
    for (const { address, copy } of version.documents) {
      const body = await this.content(copy.bodyHash);
      if (body) documents.set(address, { body, contentType: copy.contentType, url: copy.url });
    }
    return { page, documents };
  }

  async saveVersion(version: Version): Promise<void> {
    await this.db
      .insert(versions)
      .values(version)
      .onConflictDoUpdate({ target: [versions.source, versions.fingerprint], set: version });
  }

  /** The copies that are kept of these sources' versions. */
  async copies(sources: string[], fingerprints?: string[]): Promise<Copy[]> {
    const [text, body] = [alias(blobs, 'text'), alias(blobs, 'body')];
    const { source, fingerprint, lastSeenAt } = versions;
    const parts = sql<string[]>`jsonb_path_query_array(${versions.documents}, '$[*].copy.bodyHash')
      || to_jsonb(array_remove(array[${versions.screenshotHash}], null))`;
    const rows = await this.db
      .select({ source, fingerprint, lastSeenAt, parts, text: stored(text), body: stored(body) })
      .from(versions)
      .innerJoin(text, eq(text.hash, versions.textHash))
      .innerJoin(body, eq(body.hash, versions.bodyHash))
      .where(versionsOf(sources, fingerprints));
    const sizes = await this.sizesOf(rows.flatMap((row) => row.parts));
    return rows.map(({ text, body, parts, ...copy }) => ({
      ...copy,
      blobs: [text, body, ...parts.flatMap((hash) => sizes.get(hash) ?? [])],
    }));
  }

  /** What people supplied with their checks, and the texts of our own pages. These are never evicted. */
  attachments(): Promise<StoredBlob[]> {
    return this.db
      .select(stored(blobs))
      .from(blobs)
      .where(sql`${blobs.hash} in ${ATTACHED}`);
  }

  /** Removes the copies, and those of their blobs that nothing else needs. Gives the bytes that this frees. */
  async evict(copies: Copy[]): Promise<number> {
    for (const [source, own] of groupBy(copies, (copy) => copy.source)) {
      const fingerprints = own.map(({ fingerprint }) => fingerprint);
      await this.db
        .update(versions)
        .set({ textHash: null, bodyHash: null, screenshotHash: null, places: null })
        .where(versionsOf([source], fingerprints));
    }
    const hashes = copies.flatMap((copy) => copy.blobs.map(({ hash }) => hash));
    const unused = sql`not exists (select from versions where text_hash = blobs.hash)
      and not exists (select from versions where ${hasDocument(sql`blobs.hash`)})
      and not exists (select from versions where screenshot_hash = blobs.hash)
      and not exists (select from versions where body_hash = blobs.hash) and blobs.hash not in ${ATTACHED}`;
    const freed = await this.db
      .delete(blobs)
      .where(and(isAnyOf(blobs.hash, hashes), unused))
      .returning(stored(blobs));
    return freed.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  async markSeen(source: string, fingerprint: string, at: Instant): Promise<void> {
    await this.db
      .update(versions)
      .set({ lastSeenAt: sql`greatest(${versions.lastSeenAt}, ${iso(at)})` })
      .where(and(eq(versions.source, source), eq(versions.fingerprint, fingerprint)));
  }
}

function versionsOf(sources: string[], fingerprints?: string[]): SQL | undefined {
  return and(isAnyOf(versions.source, sources), fingerprints && isAnyOf(versions.fingerprint, fingerprints));
}

function stored({ hash, packed }: Record<'hash' | 'packed', PgColumn>): { hash: SQL<string>; bytes: SQL<number> } {
  return { hash: sql`${hash}`, bytes: sql`octet_length(${packed})` };
}
