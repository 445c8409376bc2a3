import { randomUUID } from 'node:crypto';
import { and, type Column, eq, gt, isNotNull, isNull, lte, not, or, type SQL, sql } from 'drizzle-orm';
import type { PgUpdateSetSource } from 'drizzle-orm/pg-core';
import { chunks } from '../../core/lists.js';
import type { Medium, Message, Topic } from '../../core/outbox.js';
import { type Instant, iso } from '../../core/time.js';
import { isAnyOf } from '../bulk.js';
import { type Db, only } from '../database.js';
import { messages, messageSources } from '../schema.js';

export interface Draft {
  topic: Topic;
  medium?: Medium;
  recipient?: string | null | undefined;
  parent?: number;
  group?: string | null;
  /** Of the drafts with one key, only the first becomes a message. */
  key?: string;
  notBefore?: Instant;
  /** The sources that it speaks of. */
  about?: string[];
}

export type Queued = Message & { lane: string };

const DRAFTS_A_STATEMENT = 1000;

export const pending = sql`(${messages.delivered} < ${messages.wanted})`;
const isOfKind = (kind: Topic['kind']): SQL => sql`(${messages.topic}->>'kind' = ${kind})`;
export const isFiles = isOfKind('files');

export class Outbox {
  /** Whether anything was queued through this object. */
  hasNews = false;

  constructor(private readonly db: Db) {}

  async add(draft: Omit<Draft, 'key'>, now: Instant): Promise<number> {
    return only(await this.addAll([draft], now));
  }

  /** Gives the ids of those that became messages. */
  async addAll(drafts: Draft[], now: Instant): Promise<number[]> {
    const ids: number[] = [];
    for (const some of chunks(drafts, DRAFTS_A_STATEMENT)) {
      this.hasNews = true;
      const rows = some.map((draft) => rowOf(draft, now));
      const about = new Map(rows.map(({ key }, index) => [key, some[index]?.about ?? []]));
      const added = await this.db
        .insert(messages)
        .values(rows)
        .onConflictDoNothing()
        .returning({ id: messages.id, key: messages.key });
      await this.link(added.flatMap(({ id, key }) => about.get(key)?.map((source) => ({ message: id, source })) ?? []));
      ids.push(...added.map(({ id }) => id));
    }
    return ids;
  }

  /** Notes that messages speak of sources. */
  async link(links: { message: number; source: string }[]): Promise<void> {
    if (links.length === 0) return;
    await this.db.execute(sql`insert into message_sources (message, source) select message, source
      from jsonb_populate_recordset(null::message_sources, ${JSON.stringify(links)}::text::jsonb) on conflict do nothing`);
  }

  async addNotices(id: number, notices: number[]): Promise<void> {
    await this.db
      .update(messages)
      .set({ topic: topicWith('notices', notices) })
      .where(eq(messages.id, id));
  }

  /** Has the messages of a request for one approval name further sources. */
  async addToLowering(request: string, sources: string[], now: Instant): Promise<void> {
    const asking = and(sql`${messages.topic}->>'kind' = 'lowering'`, sql`${messages.topic}->>'id' = ${request}`);
    const changed = await this.db
      .update(messages)
      .set({ topic: topicWith('sources', sources) })
      .where(asking)
      .returning({ id: messages.id });
    await this.link(changed.flatMap(({ id }) => sources.map((source) => ({ message: id, source }))));
    await this.redrawWhere(asking, now);
  }

  /** Has the notices of these claims follow the sources that they now rest on. */
  async followClaims(claims: string[]): Promise<void> {
    if (claims.length === 0) return;
    await this.db.execute(sql`insert into message_sources (source, message)
      select link.source, messages.id from messages, jsonb_array_elements(messages.topic->'lapses') lapse, claim_sources link
      where messages.topic->>'kind' = 'claim_lapses' and link.claim = lapse->>'claim' and ${isAnyOf(sql`link.claim`, claims)}
      on conflict do nothing`);
  }

  /** For a message whose topic holds all that it says. */
  async retell(key: string, topic: Topic, now: Instant): Promise<void> {
    await this.db.update(messages).set({ topic }).where(eq(messages.key, key));
    await this.redrawWhere(eq(messages.key, key), now);
  }

  async redraw(ids: number[], now: Instant): Promise<void> {
    if (ids.length > 0) await this.redrawWhere(isAnyOf(messages.id, ids), now);
  }

  /** Those that speak of the sources, or of another on which one of their claims rests. */
  async redrawAbout(sources: string[], now: Instant, { evenSettled = false } = {}): Promise<void> {
    if (sources.length === 0) return;
    const named = isAnyOf(sql`source`, sources);
    const sharingAClaim = sql`source in (select source from claim_sources where claim in (
      select claim from claim_sources where ${named}))`;
    const speaksOf = (which: SQL): SQL => sql`${messages.id} in (select message from message_sources where ${which})`;
    const following = and(not(messages.settled), speaksOf(sql`${named} or ${sharingAClaim}`));
    await this.redrawWhere(evenSettled ? speaksOf(named) : following, now);
  }

  /** Those that the clock may have made untrue. Gives the sources that they speak of. */
  async redrawDue(now: Instant): Promise<string[]> {
    const due = lte(messages.redrawAt, now);
    const about = await this.db
      .selectDistinct({ source: messageSources.source })
      .from(messageSources)
      .innerJoin(messages, eq(messages.id, messageSources.message))
      .where(due);
    if (about.length > 0) await this.redrawWhere(due, now);
    return about.map(({ source }) => source);
  }

  /** After a restore, Slack may show anything that happened since the backup, and may have what was still unsent. */
  async distrustAll(now: Instant): Promise<void> {
    const inSlack = and(eq(messages.medium, 'slack'), not(isFiles));
    const doubt = sql`jsonb_build_object('since', floor(extract(epoch from ${messages.createdAt}) * 1000), 'files', '[]'::jsonb)`;
    await this.db
      .update(messages)
      .set({ doubt })
      .where(and(inSlack, pending, isNull(messages.posted), isNull(messages.doubt)));
    await this.db
      .update(messages)
      .set({ ...wantedAgain(now), settled: messages.settled, shown: null })
      .where(and(inSlack, isNotNull(messages.posted), not(isOfKind('summary'))));
  }

  private async redrawWhere(condition: SQL | undefined, now: Instant): Promise<void> {
    const redrawn = await this.db
      .update(messages)
      .set(wantedAgain(now))
      .where(condition)
      .returning({ id: messages.id });
    this.hasNews ||= redrawn.length > 0;
  }

  /** The messages of a kind that were queued after a time, oldest first. */
  since(kind: Topic['kind'], time: Instant): Promise<Queued[]> {
    return this.db
      .select()
      .from(messages)
      .where(and(isOfKind(kind), gt(messages.createdAt, time)))
      .orderBy(messages.id);
  }

  unsent(kind: Topic['kind']): Promise<Queued[]> {
    return this.db
      .select()
      .from(messages)
      .where(and(pending, isOfKind(kind), isNull(messages.posted)))
      .orderBy(messages.id);
  }

  /** The other messages about the sources of a card that are not settled. */
  async besideCard(card: number): Promise<number[]> {
    const related = sql`${messages.id} in (select message from message_sources where message <> ${card} and source in (
      select source from message_sources where message = ${card}))`;
    const rows = await this.db
      .select({ id: messages.id })
      .from(messages)
      .where(and(related, not(messages.settled)));
    return rows.map(({ id }) => id);
  }

  async hasKey(key: string): Promise<boolean> {
    return (await this.db.$count(messages, eq(messages.key, key))) > 0;
  }

  /** Whether there is a notice, and not just a warning, of a claim's lapse at that time. */
  async hasClaimLapse(claim: string, at: Instant): Promise<boolean> {
    const part = JSON.stringify({ kind: 'claim_lapses', lapses: [{ claim, at, isWarning: false }] });
    return (await this.db.$count(messages, sql`${messages.topic} @> ${part}::text::jsonb`)) > 0;
  }

  /** Forgets where a message was posted, so that it and the files of its thread go out again. */
  async postAnew(id: number, now: Instant): Promise<void> {
    this.hasNews = true;
    await this.db
      .update(messages)
      .set({ ...wantedAgain(now), posted: null, shown: null, doubt: null, attempts: 0, error: null })
      .where(or(eq(messages.id, id), and(eq(messages.parent, id), isFiles)));
  }

  async closeGroup(id: number): Promise<void> {
    await this.db.update(messages).set({ group: null }).where(eq(messages.id, id));
  }

  /** Points a source's messages at its new channel. Those that were posted move only if the old one fails. */
  async reroute(source: string, from: string | null, to: string | null, now: Instant): Promise<void> {
    const about = sql`coalesce(${messages.parent}, ${messages.id}) in (
      select message from message_sources where source = ${source})`;
    // A shared message moves only with the last of its sources.
    const sharedWithOthers = sql`exists (select from sources where id <> ${source} and spec->>'channel' is distinct from ${to} and id in (
      select source from message_sources where message = coalesce(messages.parent, messages.id)))`;
    // One that may have arrived in the old channel has to be looked for there.
    const movable = or(isNull(messages.doubt), isNotNull(messages.parent));
    const lane = sql`case when ${isFiles} then ${laneOf('slack', to, 'files')} else ${laneOf('slack', to, 'card')} end`;
    const notBefore = sql`case when ${messages.doubt} is null then ${iso(now)} else ${messages.notBefore} end`;
    await this.db
      .update(messages)
      .set({ recipient: to, lane, notBefore, shown: null })
      .where(and(about, not(sharedWithOthers), movable, sql`${messages.recipient} is not distinct from ${from}`));
    this.hasNews = true;
  }

  /** Lets go the cards that were held back for others to join them. */
  async releaseCards(now: Instant): Promise<void> {
    const held = and(
      pending,
      isNotNull(messages.group),
      eq(messages.attempts, 0),
      isNull(messages.error),
      gt(messages.notBefore, now),
    );
    const released = await this.db
      .update(messages)
      .set({ notBefore: now, pendingSince: now })
      .where(held)
      .returning({ id: messages.id });
    this.hasNews ||= released.length > 0;
  }

  byIds(ids: number[]): Promise<Queued[]> {
    return this.db.select().from(messages).where(isAnyOf(messages.id, ids));
  }

  /** Why files are missing from a card's thread, if any are. */
  async remarkOnFiles(card: number): Promise<string | null> {
    const givenUp = and(eq(messages.parent, card), isNotNull(messages.error), not(pending));
    return (await this.db.select({ error: messages.error }).from(messages).where(givenUp).limit(1))[0]?.error ?? null;
  }

  async postedAs(channel: string, ts: string): Promise<Message | undefined> {
    const place = sql`${messages.posted}->>'ts' = ${ts} and ${messages.posted}->>'channel' = ${channel}`;
    return (await this.db.select().from(messages).where(place))[0];
  }
}

function rowOf({ about, ...draft }: Draft, now: Instant): typeof messages.$inferInsert {
  const { topic, medium = 'slack', recipient = null, key = randomUUID(), notBefore = now } = draft;
  const lane = laneOf(medium, recipient, topic.kind);
  return { ...draft, medium, recipient, key, lane, notBefore, createdAt: now, pendingSince: Math.max(now, notBefore) };
}

/** A message that is pending already keeps its place and its wait. */
function wantedAgain(now: Instant): PgUpdateSetSource<typeof messages> {
  const unlessPending = (column: Column): SQL => sql`case when ${pending} then ${column} else ${iso(now)} end`;
  return {
    wanted: sql`${messages.wanted} + 1`,
    pendingSince: unlessPending(messages.pendingSince),
    notBefore: unlessPending(messages.notBefore),
    settled: false,
    redrawAt: null,
  };
}

/** Uploads are slow and have a rate limit of their own, so cards never queue behind them. */
export function laneOf(medium: Medium, recipient: string | null, kind: Topic['kind']): string {
  return [medium, recipient, kind === 'files' ? 'files' : null].join(':');
}

/** A message's topic with more items in one of its lists. */
function topicWith(list: 'notices' | 'sources', items: (number | string)[]): SQL {
  const all = sql`(${messages.topic}->${list}::text) || ${JSON.stringify(items)}::text::jsonb`;
  return sql`jsonb_set(${messages.topic}, array[${list}::text], ${all})`;
}
