import type { Instant } from '../../core/time.js';
import { insertMany, isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { hosts } from '../schema.js';

export interface HostRow {
  host: string;
  notBefore: Instant;
  state: string;
}

export class Hosts {
  constructor(private readonly db: Db) {}

  byNames(names: string[]): Promise<HostRow[]> {
    return this.db.select().from(hosts).where(isAnyOf(hosts.host, names));
  }

  save(rows: HostRow[]): Promise<void> {
    return insertMany(this.db, hosts, rows, hosts.host);
  }
}
