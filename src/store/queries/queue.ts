import { and, asc, desc, eq, isNotNull, isNull, lte, not, or, type SQL, sql } from 'drizzle-orm';
import { COVER_DAYS } from '../../core/standing.js';
import type { Source, Subject } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { isAnyOf } from '../bulk.js';
import { type Db, rowsOf } from '../database.js';
import { sources, subjects } from '../schema.js';
import { isFailing, nameOfSource, watched } from './sources.js';

/** A partner or a tag. It matches by its first FACET_LENGTH characters, which is all that a Slack menu can carry. */
export interface Facet {
  kind: 'partner' | 'tag';
  name: string;
}

const FACET_LENGTH = 33;

/** The first of them, and how many there are. */
export interface Some<Row> {
  rows: Row[];
  total: number;
}

export interface Waiting extends Pick<Source, 'spec' | 'lapsesAt' | 'progress'> {
  subject: Pick<Subject, 'key' | 'review'>;
  mine: boolean;
}

const total = sql`count(*) over ()`.mapWith(Number);

/** Whom the latest escalation since a subject's review began asks, through whatever versions came after it. */
const escalatedTo = sql`(select asked.act->>'to'
  from candidates join records asked on asked.act->>'candidate' = candidates.id
  where candidates.subject = ${subjects.id} and asked.act->>'kind' = 'escalate'
    and extract(epoch from asked.at) * 1000 >= (${subjects.review}->>'clock')::bigint
    and not exists (select from records undo where undo.act->>'candidate' = candidates.id and (undo.act->>'of')::int = asked.seq)
  order by asked.seq desc limit 1)`;

/** What editors have to do, most urgent first. */
export class Queue {
  constructor(private readonly db: Db) {}

  /**
   * Subjects on which that clock runs. First come those that await the user's second approval, and those that
   * the user, or anybody they stand in for, owns or was asked about.
   */
  async waiting(
    clock: 'review' | 'followUp',
    { user, standsInFor }: { user: string; standsInFor: string[] },
    facet: Facet | null,
    limit: number,
  ): Promise<Some<Waiting>> {
    const since =
      clock === 'review' ? sql`(${subjects.review}->>'clock')` : sql`(${subjects.review}->'followUp'->>'since')`;
    const people = [user, ...standsInFor];
    const theirs = or(isAnyOf(sql`${sources.spec}->>'owner'`, people), isAnyOf(escalatedTo, people));
    const approver = clock === 'review' ? sql`(${subjects.review}->'approval'->'actor'->>'user')` : sql`null`;
    const mine = sql<boolean>`coalesce(${approver} <> ${user}, ${theirs}, false)`;
    const { spec, lapsesAt, progress } = sources;
    const rows = await this.db
      .select({ spec, lapsesAt, progress, key: subjects.key, review: subjects.review, mine, total })
      .from(subjects)
      .innerJoin(sources, eq(sources.id, subjects.source))
      .where(and(eq(subjects.pending, true), isNotNull(since), watched, matching(facet)))
      .orderBy(
        desc(mine),
        sql`${since}::bigint + (${sources.spec}->>'reviewDays')::bigint * 86400000`,
        sources.id,
        subjects.key,
      )
      .limit(limit);
    return {
      rows: rows.map(({ key, review, ...row }) => ({ ...row, subject: { key, review } })),
      total: rows[0]?.total ?? 0,
    };
  }

  failing(facet: Facet | null, limit: number): Promise<Some<Source>> {
    return this.some(and(isFailing, isNotNull(sources.dueAt), matching(facet)), limit);
  }

  /** Those that have lapsed unread and are in no other list: paused ones, and those that are loaded too rarely. */
  unread(now: Instant, facet: Facet | null, limit: number): Promise<Some<Source>> {
    const isIdle = sql`${sources.progress}->>'clock' is null and ${sources.progress}->>'followUp' is null
      and (${sources.progress}->>'accepted')::boolean and ${sources.spec}->'rule'->>'watch' <> 'manual'
      and ${sources.lastCheck}->>'result' is distinct from 'differs'`;
    const isQuiet = or(not(isFailing), isNull(sources.dueAt));
    return this.some(and(lte(sources.lapsesAt, now), isIdle, isQuiet, matching(facet)), limit);
  }

  /**
   * Those whose last check failed, and those whose next falls due within a week, or a quarter of the time between checks
   * if that is less.
   */
  checksDue(now: Instant, facet: Facet | null, limit: number): Promise<Some<Source>> {
    const days = sql`coalesce((${sources.spec}->>'checkDays')::int, ${COVER_DAYS})`;
    const horizon = sql`(${now}::bigint + least(7, ${days} / 4.0) * 86400000)`;
    const due = sql`case when ${sources.lastCheck}->>'result' = 'differs' then true
      when ${sources.spec}->'rule'->>'watch' = 'manual' and ${sources.lastCheck}->>'overtaken' = 'gone' then true
      else (${sources.spec}->'rule'->>'watch' = 'manual' or ${sources.spec}->>'checkDays' is not null)
        and coalesce((${sources.lastCheck}->>'at')::bigint + ${days} * 86400000::bigint, 0) <= ${horizon} end`;
    const everyClaimChecked = sql`coalesce((select bool_and(coalesce(assessment->'check'->>'result' <> 'differs'
      and (assessment->'check'->>'at')::bigint + ${days} * 86400000::bigint > ${horizon}, false))
      from claim_sources where source = ${sources.id}), false)`;
    // A pause takes nothing from a source that is never loaded, unless its offer has been unlisted too.
    const running = sql`(not (${sources.spec}->>'paused')::boolean or (${sources.spec}->'rule'->>'watch' = 'manual'
      and ${sources.lastCheck}->>'result' is distinct from 'differs'))`;
    return this.some(and(running, due, not(everyClaimChecked), matching(facet)), limit);
  }

  /** Those for which `warningsOf` gives any. */
  warned(facet: Facet | null, limit: number): Promise<Some<Source>> {
    const stands = sql`(${sources.response}->>'revision')::int = ${sources.revision} and exists (
      select from jsonb_array_elements(${sources.response}->'warnings') warning
      where not coalesce(${sources.dismissedWarnings}, '[]') @> to_jsonb(concat_ws(' ', warning->>'code', warning->>'about')))`;
    const needsBrowser = sql`${sources.needsBrowser} and not coalesce(${sources.dismissedWarnings}, '[]') @> '"needs_browser"'`;
    return this.some(and(sql`(${stands} or ${needsBrowser})`, matching(facet)), limit);
  }

  /** Those that lapse first. */
  all(limit: number): Promise<Some<Source>> {
    return this.some(undefined, limit);
  }

  /** Sources whose name, id, address or partner holds every one of the words. */
  async search(words: string[], limit: number, { evenRemoved = false } = {}): Promise<Some<Source>> {
    const haystack = sql`lower(concat_ws(' ', ${sources.id}, ${sources.spec}->>'name', ${sources.spec}->>'url', ${sources.spec}->>'partner'))`;
    const phrase = words.join(' ');
    const exact = or(
      eq(sources.id, phrase),
      sql`lower(${nameOfSource}) = lower(${phrase})`,
      sql`${sources.spec}->>'url' = ${phrase}`,
    );
    const rows = await this.db
      .select({ source: sources, total })
      .from(sources)
      .where(
        and(evenRemoved ? undefined : watched, ...words.map((word) => sql`strpos(${haystack}, lower(${word})) > 0`)),
      )
      .orderBy(desc(eq(sources.id, phrase)), desc(sql`${exact}`), nameOfSource)
      .limit(limit);
    return { rows: rows.map(({ source }) => source), total: rows[0]?.total ?? 0 };
  }

  facets(containing: string, limit: number): Promise<Facet[]> {
    return rowsOf(
      this.db,
      sql`select distinct kind, left(name, ${FACET_LENGTH}) as name from (
            select 'partner' as kind, spec->>'partner' as name from sources where removed_at is null
            union all
            select 'tag', jsonb_array_elements_text(spec->'tags') from sources where removed_at is null
          ) facets where strpos(lower(name), lower(${containing})) > 0 order by kind, name limit ${limit}`,
    );
  }

  private async some(condition: SQL | undefined, limit: number): Promise<Some<Source>> {
    const scope = and(watched, condition);
    const rows = await this.db
      .select()
      .from(sources)
      .where(scope)
      .orderBy(asc(sources.lapsesAt), sources.id)
      .limit(limit);
    return { rows, total: rows.length < limit ? rows.length : await this.db.$count(sources, scope) };
  }
}

export function matching(facet: Facet | null): SQL | undefined {
  if (facet === null) return undefined;
  return facet.kind === 'partner'
    ? sql`left(${sources.spec}->>'partner', ${FACET_LENGTH}) = ${facet.name}`
    : sql`exists (select from jsonb_array_elements_text(${sources.spec}->'tags') tag where left(tag, ${FACET_LENGTH}) = ${facet.name})`;
}
