import { and, between, desc, eq, gt, or, type SQL, sql } from 'drizzle-orm';
import { recordEvent } from '../../core/events.js';
import { chainHash, type ChainRecord, type Check, EMPTY_CHAIN, type Entry } from '../../core/records.js';
import { insertMany, isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { records } from '../schema.js';
import { Events } from './events.js';

export interface ChainHead {
  length: number;
  head: string;
}

export interface Appender {
  append<Act extends Entry['act']>(unnumbered: Omit<Entry<Act>, 'seq'>): ChainRecord<Act>;
  flush(): Promise<void>;
}

export class Records {
  constructor(
    private readonly db: Db,
    private readonly events = new Events(db),
  ) {}

  async head(): Promise<ChainHead> {
    const [last] = await this.db
      .select({ length: records.seq, head: records.hash })
      .from(records)
      .orderBy(desc(records.seq))
      .limit(1);
    return last ?? { length: 0, head: EMPTY_CHAIN };
  }

  /** Only within a transaction, which keeps the head from moving. */
  async append<Act extends Entry['act']>(unnumbered: Omit<Entry<Act>, 'seq'>): Promise<ChainRecord<Act>> {
    const chain = await this.appender();
    const record = chain.append(unnumbered);
    await chain.flush();
    return record;
  }

  /** Like `append`, for many records in one statement. */
  async appender(): Promise<Appender> {
    let { length, head } = await this.head();
    const unwritten: ChainRecord[] = [];
    return {
      append(unnumbered) {
        const entry = { ...unnumbered, seq: ++length };
        head = chainHash(head, entry);
        const record = { ...entry, hash: head };
        unwritten.push(record);
        return record;
      },
      flush: async () => {
        const written = unwritten.splice(0);
        await insertMany(this.db, records, written);
        await this.events.append(written.map(recordEvent));
      },
    };
  }

  async bySeq(seq: number): Promise<ChainRecord | undefined> {
    return (await this.where(eq(records.seq, seq)))[0];
  }

  async bySeqs(seqs: number[]): Promise<ChainRecord[]> {
    return seqs.length === 0 ? [] : this.where(isAnyOf(records.seq, seqs));
  }

  /** Of the records after one, up to and with another. */
  async hashes(after: number, upTo: number): Promise<string[]> {
    const rows = await this.db
      .select({ hash: records.hash })
      .from(records)
      .where(between(records.seq, after + 1, upTo));
    return rows.map(({ hash }) => hash);
  }

  ofSource(source: string): Promise<ChainRecord[]> {
    return this.where(eq(records.source, source));
  }

  ofSources(sources: string[]): Promise<ChainRecord[]> {
    return this.where(isAnyOf(records.source, sources));
  }

  checksOf(sources: string[]): Promise<ChainRecord<Check>[]> {
    return this.where(and(isAnyOf(records.source, sources), sql`${records.act}->>'kind' = 'check'`)) as Promise<
      ChainRecord<Check>[]
    >;
  }

  /** A page of the whole chain. */
  after(seq: number | null, limit: number): Promise<ChainRecord[]> {
    return this.where(seq === null ? undefined : gt(records.seq, seq), limit);
  }

  /** The subject's decisions, and the checks of its source. */
  ofSubject(source: string, subject: string): Promise<ChainRecord[]> {
    const concerned = or(sql`${records.act}->>'subject' = ${subject}`, sql`${records.act}->>'kind' = 'check'`);
    return this.where(and(eq(records.source, source), concerned));
  }

  onCandidates(ids: string[]): Promise<ChainRecord[]> {
    return this.where(isAnyOf(sql`${records.act}->>'candidate'`, ids));
  }

  private where(condition: SQL | undefined, limit = Number.MAX_SAFE_INTEGER): Promise<ChainRecord[]> {
    return this.db.select().from(records).where(condition).orderBy(records.seq).limit(limit);
  }
}
