import { eq, lte } from 'drizzle-orm';
import type { Absence } from '../../core/absence.js';
import type { Instant } from '../../core/time.js';
import { insertMany } from '../bulk.js';
import type { Db } from '../database.js';
import { absences } from '../schema.js';

export class Absences {
  constructor(private readonly db: Db) {}

  list(): Promise<Absence[]> {
    return this.db.select().from(absences).orderBy(absences.person);
  }

  save(absence: Absence): Promise<void> {
    return insertMany(this.db, absences, [absence], absences.person);
  }

  async remove(person: string): Promise<void> {
    await this.db.delete(absences).where(eq(absences.person, person));
  }

  async removeEnded(now: Instant): Promise<void> {
    await this.db.delete(absences).where(lte(absences.endsAt, now));
  }
}
