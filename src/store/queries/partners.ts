import { and, eq, isNotNull, sql } from 'drizzle-orm';
import { distinct } from '../../core/lists.js';
import type { Partner } from '../../core/partner.js';
import type { Source } from '../../core/stored.js';
import { insertMany, isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { partners, sources } from '../schema.js';
import { watched } from './sources.js';

const partnerOfSource = sql<string>`${sources.spec}->>'partner'`;

/** Those that have settings. A source may also name a partner that has none. */
export class Partners {
  constructor(private readonly db: Db) {}

  list(): Promise<Partner[]> {
    return this.db.select().from(partners).orderBy(partners.name);
  }

  async byNames(names: string[]): Promise<Map<string, Partner>> {
    const rows = names.length === 0 ? [] : await this.db.select().from(partners).where(isAnyOf(partners.name, names));
    return new Map(rows.map((partner) => [partner.name, partner]));
  }

  async byName(name: string | undefined): Promise<Partner | undefined> {
    return name === undefined ? undefined : (await this.byNames([name])).get(name);
  }

  /** Also those that only a source names. */
  async names(): Promise<string[]> {
    const named = this.db
      .selectDistinct({ name: partnerOfSource })
      .from(sources)
      .where(and(watched, isNotNull(partnerOfSource)));
    return distinct([...(await this.list()), ...(await named)].map(({ name }) => name));
  }

  /** Those that are watched of this partner, or of any. */
  sources(name?: string): Promise<Source[]> {
    const whose = name === undefined ? isNotNull(partnerOfSource) : eq(partnerOfSource, name);
    return this.db.select().from(sources).where(and(watched, whose)).orderBy(sources.id);
  }

  save(partner: Partner): Promise<void> {
    return insertMany(this.db, partners, [partner], partners.name);
  }
}
