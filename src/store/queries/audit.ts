import { eq, gt, or, sql } from 'drizzle-orm';
import { MB } from '../../core/size.js';
import type { Subject } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { isAnyOf } from '../bulk.js';
import { type Db, rowsOf } from '../database.js';
import type { Blob } from '../packing.js';
import { blobs, records, subjects, summaries, versions } from '../schema.js';
import { hasDocument } from './archive.js';
import type { ChainHead } from './records.js';

const BLOBS_LISTED_AT_ONCE = 500;
const BYTES_READ_AT_ONCE = 4 * MB;

/** What a blob is to a source. `name` is the fingerprint of a version, or the number of a record. */
export interface Use {
  source: string;
  role: 'text' | 'response' | 'screenshot' | 'attachment';
  name: string;
}

const attachment = sql`${records.act}->'attachment'->>'hash'`;

/** The queries that check the database against itself. */
export class Audit {
  constructor(private readonly db: Db) {}

  async *blobs(): AsyncGenerator<Blob> {
    for await (const hashes of this.batchesOfBlobs())
      yield* await this.db.select().from(blobs).where(isAnyOf(blobs.hash, hashes));
  }

  /** The hashes of all blobs, in batches that take a few megabytes to read. */
  async *batchesOfBlobs(): AsyncGenerator<string[]> {
    for (let after = ''; ;) {
      const listed = await this.db
        .select({ hash: blobs.hash, bytes: sql<number>`octet_length(${blobs.packed})` })
        .from(blobs)
        .where(gt(blobs.hash, after))
        .orderBy(blobs.hash)
        .limit(BLOBS_LISTED_AT_ONCE);
      if (listed.length === 0) return;
      let batch = { hashes: [] as string[], bytes: 0 };
      for (const [index, { hash, bytes }] of listed.entries()) {
        batch.hashes.push(hash);
        batch.bytes += bytes;
        after = hash;
        if (batch.bytes < BYTES_READ_AT_ONCE && index < listed.length - 1) continue;
        yield batch.hashes;
        batch = { hashes: [], bytes: 0 };
      }
    }
  }

  async usesOf(hash: string): Promise<Use[]> {
    const copies = await this.db
      .select()
      .from(versions)
      .where(
        or(
          eq(versions.textHash, hash),
          eq(versions.bodyHash, hash),
          eq(versions.screenshotHash, hash),
          hasDocument(sql`${hash}::text`),
        ),
      );
    const checks = await this.db.select().from(records).where(eq(attachment, hash));
    return [
      ...copies.map(({ source, textHash, screenshotHash, fingerprint }): Use => ({
        source,
        role: textHash === hash ? 'text' : screenshotHash === hash ? 'screenshot' : 'response',
        name: fingerprint,
      })),
      ...checks.map(({ source, seq }): Use => ({ source, role: 'attachment', name: String(seq) })),
    ];
  }

  /** What should be in the archive and is not. A version loses both its hashes when it is evicted, never one. */
  missingBlobs(limit: number): Promise<Use[]> {
    return rowsOf<Use>(
      this.db,
      sql`select source, role, name from (
          select source, 'text' as role, fingerprint as name, text_hash as hash from versions where body_hash is not null
          union all select source, 'response', fingerprint, body_hash from versions where text_hash is not null
          union all select source, 'response', fingerprint, document->'copy'->>'bodyHash'
            from versions, jsonb_array_elements(documents) as document where text_hash is not null
          union all select source, 'screenshot', fingerprint, screenshot_hash from versions where screenshot_hash is not null
          union all select source, 'attachment', seq::text, ${attachment} from records where ${attachment} is not null
        ) as uses where not exists (select from blobs where hash = uses.hash) limit ${limit}`,
    );
  }

  /** The versions whose copy is some other text. For the kind `bytes`, the fingerprint is that of the response. */
  swappedCopies(limit: number): Promise<Use[]> {
    return rowsOf<Use>(
      this.db,
      sql`select source, 'text' as role, fingerprint as name from versions
        where fingerprint not in (text_hash, body_hash) limit ${limit}`,
    );
  }

  subjectsOf(sources: string[]): Promise<Subject[]> {
    return this.db.select().from(subjects).where(isAnyOf(subjects.source, sources));
  }

  /** The shortest chain that a stored summary quotes and that the records do not bear out. */
  async contradictedHead(): Promise<(ChainHead & { at: Instant }) | undefined> {
    const length = sql`(${summaries.content}->'chain'->>'length')::int`;
    const [summary] = await this.db
      .select({ content: summaries.content })
      .from(summaries)
      .leftJoin(records, eq(records.seq, length))
      .where(sql`${length} > 0 and ${records.hash} is distinct from ${summaries.content}->'chain'->>'head'`)
      .orderBy(length, summaries.id)
      .limit(1);
    return summary && { ...summary.content.chain, at: summary.content.at };
  }
}
