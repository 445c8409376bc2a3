import { and, between, desc, eq, getTableColumns, gt, isNotNull, lte, max, not, or, type SQL, sql } from 'drizzle-orm';
import type { Assessment } from '../../core/assessment.js';
import { type Claim, declared, type Publication, type StoredClaim } from '../../core/claim.js';
import type { Actor } from '../../core/records.js';
import { type Instant, iso } from '../../core/time.js';
import { insertMany, isAnyOf } from '../bulk.js';
import type { Db } from '../database.js';
import { claimHistory, claims, claimSources, claimStandings, ourPages, sources } from '../schema.js';
import { isAwaited, pageOfClaim } from './our-pages.js';
import { type Facet, matching, type Some } from './queue.js';
import { hasPartner, type Page } from './sources.js';

/** How a claim stands with one source. `lapsesAt` is `lapseWith` of it, so that the database can filter by it. */
export interface Link {
  claim: string;
  source: string;
  assessment: Assessment;
  lapsesAt: Instant | null;
}

export interface ClaimFilter extends Page {
  /** Only those that have not lapsed, or only those that have. */
  listed?: boolean | undefined;
  /** Only those that rest on one of its sources. */
  partner?: string | undefined;
}

/** A moment, and the local day that it lies in. */
export interface Today {
  now: Instant;
  day: string;
}

const differs = sql`${claimSources.assessment}->>'differsSince' is not null`;
const failedCheck = sql`${claimSources.assessment}->'check'->>'result' = 'differs'`;
const hasEntries = sql`jsonb_array_length(${claimSources.assessment}->'outdated') > 0`;
const isWrong = or(differs, hasEntries);

export class Claims {
  constructor(private readonly db: Db) {}

  async byId(id: string): Promise<StoredClaim | undefined> {
    return (await this.where(eq(claims.id, id)))[0];
  }

  byIds(ids: string[]): Promise<StoredClaim[]> {
    return this.where(isAnyOf(claims.id, ids));
  }

  all(): Promise<StoredClaim[]> {
    return this.where(undefined);
  }

  async ids(): Promise<string[]> {
    return (await this.db.select({ id: claims.id }).from(claims)).map(({ id }) => id);
  }

  list({ after, limit, listed, partner }: ClaimFilter, today: Today): Promise<StoredClaim[]> {
    const filters = [
      after === undefined ? undefined : gt(claims.id, after),
      listed === undefined ? undefined : sql`${sql.raw(listed ? 'not' : '')} ${this.hasLapsed(today)}`,
      partner === undefined ? undefined : this.restsOn(hasPartner(partner)),
    ];
    return this.where(and(...filters), limit);
  }

  /** Those that have had no event yet, or have lapsed since their last. */
  async withUntoldStanding(today: Today): Promise<string[]> {
    const { claim, standing } = claimStandings;
    const rows = await this.db
      .select({ id: claims.id })
      .from(claims)
      .leftJoin(claimStandings, eq(claim, claims.id))
      .where(sql`${standing} is null or (${standing} <> 'lapsed' and ${this.hasLapsed(today)})`);
    return rows.map(({ id }) => id);
  }

  restingOn(ids: string[], among?: string[]): Promise<StoredClaim[]> {
    return this.where(and(this.restsOn(isAnyOf(claimSources.source, ids)), among && isAnyOf(claims.id, among)));
  }

  statedOn(page: string): Promise<StoredClaim[]> {
    return this.where(eq(pageOfClaim, page));
  }

  /** Those on any of the pages that differ from a source. */
  differingOn(pages: string[]): Promise<StoredClaim[]> {
    return this.where(and(isAnyOf(pageOfClaim, pages), this.restsOn(differs)));
  }

  /** Claims whose name or id holds every one of the words. */
  search(words: string[], limit: number): Promise<StoredClaim[]> {
    const haystack = sql`lower(concat_ws(' ', ${claims.id}, ${claims.name}))`;
    return this.where(and(...words.map((word) => sql`strpos(${haystack}, lower(${word})) > 0`)), limit);
  }

  /** Those that still run and state something that their sources do not, the longest wrong first. */
  outdated(today: Today, facet: Facet | null, limit: number): Promise<Some<StoredClaim>> {
    const since = sql`(select min((assessment->>'differsSince')::bigint) from claim_sources where claim = claims.id)`;
    return this.some(this.restsOn(and(isWrong, matching(facet))), today, limit, since);
  }

  /** Those that a person found to differ, though Smallprint knows of no wrong figure in them. */
  withFailedCheck(today: Today, facet: Facet | null, limit: number): Promise<Some<StoredClaim>> {
    const failed = this.restsOn(and(failedCheck, matching(facet)));
    return this.some(and(failed, not(this.restsOn(and(isWrong, matching(facet))))), today, limit, sql`${claims.id}`);
  }

  withFailingPage(today: Today, facet: Facet | null, limit: number): Promise<Some<StoredClaim>> {
    const failing = sql`${pageOfClaim} in (select url from our_pages where failure is not null)`;
    return this.some(and(failing, this.restsOn(matching(facet))), today, limit, sql`${claims.id}`);
  }

  /** Those whose last day lies between two days, the first to end first. */
  ending(from: string, to: string, facet: Facet | null, limit: number): Promise<Some<StoredClaim>> {
    const condition = and(between(claims.until, from, to), this.restsOn(matching(facet)));
    return this.some(condition, null, limit, sql`${claims.until}`);
  }

  /** Those that may have a lapse of their own between two times. */
  nearLapse(from: Today, to: Today): Promise<StoredClaim[]> {
    const lapsing = this.restsOn(or(between(claimSources.lapsesAt, from.now, to.now), failedCheck));
    return this.where(or(between(claims.until, from.day, to.day), lapsing));
  }

  /** The sources of the claims that an earlier release stored. */
  async unassessedSources(): Promise<string[]> {
    const rows = await this.db
      .selectDistinct({ source: claimSources.source })
      .from(claimSources)
      .where(sql`${claimSources.assessment} is null`);
    return rows.map(({ source }) => source);
  }

  /** Makes each claim what it says. How it stands with the sources that it keeps is kept. */
  async publish(editions: Claim[], actor: Actor, at: Instant): Promise<void> {
    const history = editions.map((claim) => ({ claim: claim.id, at, actor, ...declared(claim) }));
    await insertMany(this.db, claimHistory, history);
    const kept = editions.filter((claim) => claim.sources.length > 0);
    const removed = editions.filter((claim) => claim.sources.length === 0).map(({ id }) => id);
    await this.db.delete(claims).where(isAnyOf(claims.id, removed));
    const rows = kept.map(({ id, values, name, page, until }) => ({ id, values, name, page, until }));
    await insertMany(this.db, claims, rows, claims.id);

    const links = kept.flatMap((claim) => claim.sources.map((source) => ({ claim: claim.id, source })));
    const wanted = sql`select claim, source from ${linksIn(links)}`;
    const ids = kept.map(({ id }) => id);
    await this.db
      .delete(claimSources)
      .where(and(isAnyOf(claimSources.claim, ids), sql`(claim, source) not in (${wanted})`));
    await this.db.execute(sql`insert into claim_sources (claim, source) ${wanted} on conflict do nothing`);
  }

  async saveLinks(links: Link[]): Promise<void> {
    if (links.length === 0) return;
    const rows = links.map(({ lapsesAt, ...link }) => ({ ...link, lapses_at: iso(lapsesAt) }));
    await this.db.execute(sql`update claim_sources set assessment = given.assessment, lapses_at = given.lapses_at
      from ${linksIn(rows)} given where claim_sources.claim = given.claim and claim_sources.source = given.source`);
  }

  async noteTold(ids: string[], told: Partial<Pick<StoredClaim, 'warnedOf' | 'toldOf'>>): Promise<void> {
    if (ids.length > 0) await this.db.update(claims).set(told).where(isAnyOf(claims.id, ids));
  }

  /** How many editions of claims there are. A form remembers it, to be told from what was saved after it was drawn. */
  async edition(): Promise<number> {
    return (await this.db.select({ last: max(claimHistory.id) }).from(claimHistory))[0]?.last ?? 0;
  }

  /** What each of the claims said at an edition, or last. */
  publishedAt(ids: string[], edition?: number): Promise<Publication[]> {
    return this.db
      .selectDistinctOn([claimHistory.claim])
      .from(claimHistory)
      .where(and(isAnyOf(claimHistory.claim, ids), edition === undefined ? undefined : lte(claimHistory.id, edition)))
      .orderBy(claimHistory.claim, desc(claimHistory.id));
  }

  /** The whole history of every claim that ever rested on the source, oldest first. */
  historyOf(source: string): Promise<Publication[]> {
    const concerned = this.db
      .select({ claim: claimHistory.claim })
      .from(claimHistory)
      .where(sql`${claimHistory.sources} ? ${source}`);
    return this.history(sql`${claimHistory.claim} in ${concerned}`);
  }

  editionsOf(claim: string): Promise<Publication[]> {
    return this.history(eq(claimHistory.claim, claim));
  }

  private history(condition: SQL): Promise<Publication[]> {
    return this.db.select().from(claimHistory).where(condition).orderBy(claimHistory.id);
  }

  private hasLapsed(today: Today): SQL {
    const overdue = this.restsOn(sql`coalesce(${claimSources.lapsesAt}, ${sources.lapsesAt}) <= ${iso(today.now)}`);
    return sql`(${hasEnded(today)} or ${overdue})`;
  }

  private restsOn(condition: SQL | undefined): SQL {
    if (!condition) return sql`true`;
    return sql`${claims.id} in ${this.db
      .select({ id: claimSources.claim })
      .from(claimSources)
      .innerJoin(sources, eq(sources.id, claimSources.source))
      .where(condition)}`;
  }

  /** With `today`, those that have ended are left out. */
  private async some(
    which: SQL | undefined,
    today: Today | null,
    limit: number,
    order: SQL,
  ): Promise<Some<StoredClaim>> {
    const condition = and(which, today ? sql`not ${hasEnded(today)}` : undefined);
    const rows = await this.where(condition, limit, order);
    return { rows, total: rows.length < limit ? rows.length : await this.db.$count(claims, condition) };
  }

  private async where(
    condition: SQL | undefined,
    limit = Number.MAX_SAFE_INTEGER,
    ...order: SQL[]
  ): Promise<StoredClaim[]> {
    const assessments = sql<StoredClaim['assessments']>`(
      select jsonb_object_agg(source, assessment) from claim_sources where claim = claims.id)`;
    const page = { url: ourPages.url, readAt: ourPages.readAt, failure: ourPages.failure, awaited: isAwaited };
    const rows = await this.db
      .select({ ...getTableColumns(claims), assessments, pageState: page })
      .from(claims)
      .leftJoin(ourPages, and(isNotNull(claims.page), eq(ourPages.url, pageOfClaim)))
      .where(condition)
      .orderBy(...order, claims.id)
      .limit(limit);
    return rows.map((row) => ({ ...row, sources: Object.keys(row.assessments).sort() }));
  }
}

function hasEnded({ day }: Today): SQL {
  return sql`coalesce(${claims.until} < ${day}, false)`;
}

function linksIn(rows: object[]): SQL {
  return sql`jsonb_populate_recordset(null::claim_sources, ${JSON.stringify(rows)}::text::jsonb)`;
}
