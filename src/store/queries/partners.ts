import type { Partner } from '../../core/partner.js';
import { insertMany, isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { partners } from '../schema.js';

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

  save(partner: Partner): Promise<void> {
    return insertMany(this.db, partners, [partner], partners.name);
  }
}
