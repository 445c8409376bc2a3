import { and, eq, gt, lte, type SQL, sql } from 'drizzle-orm';
import type { Claim, Publication } from '../../core/claim.js';
import type { Instant } from '../../core/time.js';
import { isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { claimHistory, claims, claimSources, sources } from '../schema.js';
import type { Page } from './sources.js';

export class Claims {
  constructor(private readonly db: Db) {}

  async byId(id: string): Promise<Claim | undefined> {
    return (await this.where(eq(claims.id, id)))[0];
  }

  /** With `listed`, only those that have not lapsed by `now`, or only those that have. */
  list({ after, limit }: Page, listed: boolean | undefined, now: Instant): Promise<Claim[]> {
    const lapsed = this.restsOn(lte(sources.lapsesAt, now));
    const filter = listed === undefined ? undefined : sql`${sql.raw(listed ? 'not' : '')} ${lapsed}`;
    return this.where(and(after === undefined ? undefined : gt(claims.id, after), filter), limit);
  }

  restingOn(ids: string[]): Promise<Claim[]> {
    return this.where(this.restsOn(isAnyOf(sources.id, ids)));
  }

  async publish(publication: Publication): Promise<void> {
    const { claim, values } = publication;
    await this.db.insert(claimHistory).values(publication);
    await this.db.delete(claims).where(eq(claims.id, claim));
    if (publication.sources.length === 0) return;
    await this.db.insert(claims).values({ id: claim, values });
    await this.db.insert(claimSources).values(publication.sources.map((source) => ({ claim, source })));
  }

  /** The whole history of every claim that ever rested on the source, oldest first. */
  historyOf(source: string): Promise<Publication[]> {
    const concerned = this.db
      .select({ claim: claimHistory.claim })
      .from(claimHistory)
      .where(sql`${claimHistory.sources} ? ${source}`);
    return this.db
      .select()
      .from(claimHistory)
      .where(sql`${claimHistory.claim} in ${concerned}`)
      .orderBy(claimHistory.id);
  }

  private restsOn(condition: SQL): SQL {
    return sql`exists ${this.db
      .select({ id: sources.id })
      .from(claimSources)
      .innerJoin(sources, eq(sources.id, claimSources.source))
      .where(and(eq(claimSources.claim, claims.id), condition))}`;
  }

  private where(condition: SQL | undefined, limit = Number.MAX_SAFE_INTEGER): Promise<Claim[]> {
    const ids = sql<
      string[]
    >`(select jsonb_agg(source order by source collate "C") from claim_sources where claim = claims.id)`;
    return this.db
      .select({ id: claims.id, values: claims.values, sources: ids })
      .from(claims)
      .where(condition)
      .orderBy(claims.id)
      .limit(limit);
  }
}
