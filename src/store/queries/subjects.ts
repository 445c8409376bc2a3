import { and, eq, getTableColumns, isNotNull, isNull, or, type SQL } from 'drizzle-orm';
import type { Subject } from '../../core/stored.js';
import { insertMany, isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { subjects } from '../schema.js';

const { pending, ...subjectColumns } = getTableColumns(subjects);

export class Subjects {
  constructor(private readonly db: Db) {}

  byIds(ids: string[]): Promise<Subject[]> {
    return this.where(isAnyOf(subjects.id, ids));
  }

  /** Each source's own subject, and those of its keys on which a clock runs. */
  liveOf(sources: string[]): Promise<Subject[]> {
    return this.where(and(isAnyOf(subjects.source, sources), or(isNull(subjects.key), eq(pending, true))));
  }

  keysOf(source: string): Promise<Subject[]> {
    return this.where(and(eq(subjects.source, source), isNotNull(subjects.key)));
  }

  save(rows: Subject[]): Promise<void> {
    const marked = rows.map((row) => ({ ...row, pending: row.review.open !== null || row.review.followUp !== null }));
    return insertMany(this.db, subjects, marked, subjects.id);
  }

  private where(condition: SQL | undefined): Promise<Subject[]> {
    return this.db.select(subjectColumns).from(subjects).where(condition).orderBy(subjects.createdAt, subjects.key);
  }
}
