import { and, desc, eq, isNotNull, isNull, ne, not, or, sql } from 'drizzle-orm';
import { type Change, type Moves, NO_MOVES } from '../../core/figure.js';
import type { Candidate } from '../../core/review/state.js';
import { isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { candidates, figureMoves, subjects } from '../schema.js';

/** A change, with the texts that are accepted beside its reference. */
export type Unworked = Pick<Candidate, 'id' | 'subject' | 'era' | 'reference' | 'version' | 'previous'> & {
  source: string;
  variants: string[];
};

/** What each change of a source's text does to figures. It is worked out once, and only where a claim needs it. */
export class FigureMoves {
  constructor(private readonly db: Db) {}

  /** The changes that await a decision or an update, or were accepted since, on sources with claims, and whose moves are not known yet. */
  missing(among?: string[]): Promise<Unworked[]> {
    const { id, subject, era, reference, version, previous } = candidates;
    const variants = sql<
      string[]
    >`case when ${id} = ${subjects.review}->'open'->>'id' then ${subjects.review}->'variants' else '[]'::jsonb end`;
    const owed = sql`${subjects.review}->'followUp'->>'candidate'`;
    const current = sql`(${id} in (${subjects.review}->'open'->>'id', ${owed}) or (${candidates.status} = 'accepted'
      and ${era} >= (select first.era from candidates first where first.id = ${owed})))`;
    return (
      this.db
        .select({ id, subject, era, source: subjects.source, reference, version, previous, variants })
        .from(subjects)
        .innerJoin(candidates, and(eq(candidates.subject, subjects.id), current))
        .leftJoin(figureMoves, eq(figureMoves.candidate, id))
        .where(
          and(
            eq(subjects.pending, true),
            isNull(subjects.key),
            isNotNull(reference),
            isNull(figureMoves.candidate),
            sql`${subjects.source} in (select source from claim_sources)`,
            among && isAnyOf(subjects.source, among),
          ),
        )
        // The latest first, lest a claim be held against a change without those that overtook it.
        .orderBy(desc(era))
    );
  }

  /** Those of the change that this one superseded, and whether an edit of the source made it do so. */
  async ofPrevious({
    id,
    subject,
    era,
    previous,
  }: Unworked): Promise<{ moves: Moves; wasEdited: boolean } | undefined> {
    const isPrevious = eq(candidates.version, previous ?? '');
    const [row] = await this.db
      .select({ moves: figureMoves.moves, wasEdited: isNotNull(candidates.closedByRevision).mapWith(Boolean) })
      .from(candidates)
      .innerJoin(figureMoves, eq(figureMoves.candidate, candidates.id))
      .where(
        and(
          eq(candidates.subject, subject),
          eq(candidates.era, era),
          // After an undo, the version just before it may never have had a card.
          or(isPrevious, eq(candidates.successor, id)),
          not(candidates.ruleOnly),
        ),
      )
      .orderBy(desc(isPrevious), desc(candidates.seenAt))
      .limit(1);
    return row;
  }

  /** The latest text that only our rule brought since the reference was accepted. It shows what entered the watch as it was. */
  async ruleOnlyBefore({ id, subject, era }: Unworked): Promise<string | undefined> {
    const [row] = await this.db
      .select({ version: candidates.version })
      .from(candidates)
      .where(
        and(
          eq(candidates.subject, subject),
          eq(candidates.era, era),
          eq(candidates.ruleOnly, true),
          ne(candidates.id, id),
        ),
      )
      .orderBy(desc(candidates.seenAt))
      .limit(1);
    return row?.version;
  }

  async add(candidate: string, moves: Moves): Promise<void> {
    await this.db.insert(figureMoves).values({ candidate, moves }).onConflictDoNothing();
  }

  /** These changes, and those that were accepted after one of them, oldest first. */
  async changes(ids: string[]): Promise<Change[]> {
    if (ids.length === 0) return [];
    const { id, subject, era, version, status, closedAt, ruleOnly } = candidates;
    const acceptedLater = sql`${status} = 'accepted' and exists (select from candidates named
      where ${isAnyOf(sql`named.id`, ids)} and named.subject = ${subject}
        and (named.era <= ${era} or (named.status = 'ended' and named.closed_at <= ${closedAt})))`;
    const ofTheirSubjects = sql`${subject} in (select subject from candidates where ${isAnyOf(sql`id`, ids)})`;
    const needsUpdate = sql<boolean>`coalesce((select act->>'impact' = 'update' from records
      where act->>'candidate' = ${id} and act->>'kind' = 'accept' order by seq desc limit 1), false)`;
    const rows = await this.db
      .select({ id, subject, era, version, status, closedAt, ruleOnly, needsUpdate, moves: figureMoves.moves })
      .from(candidates)
      .leftJoin(figureMoves, eq(figureMoves.candidate, id))
      .where(and(ofTheirSubjects, or(isAnyOf(id, ids), acceptedLater)))
      .orderBy(era, candidates.seenAt, id);
    // A figure that only left the watch has not moved.
    return rows.map(({ ruleOnly, moves, ...change }) => ({
      ...change,
      moves: ruleOnly ? { ...moves, ...NO_MOVES } : (moves ?? NO_MOVES),
    }));
  }
}
