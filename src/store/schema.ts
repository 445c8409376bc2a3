import { sql } from 'drizzle-orm';
import {
  bigint,
  bigserial,
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  serial,
  text,
  uniqueIndex,
} from 'drizzle-orm/pg-core';
import type { Assessment, OurPage } from '../core/assessment.js';
import type { Claim } from '../core/claim.js';
import type { Declared } from '../core/declared.js';
import type { StoredEvent } from '../core/events.js';
import type { Moves } from '../core/figure.js';
import type { Load } from '../core/load.js';
import type { Ending, News } from '../core/notices.js';
import type { Message } from '../core/outbox.js';
import type { Actor, ChainRecord } from '../core/records.js';
import type { Candidate, Review } from '../core/review/state.js';
import type { Rule } from '../core/rule.js';
import type { SourceEdit } from '../core/source-edit.js';
import type { Standing } from '../core/standing.js';
import type { Reply, Source, Version } from '../core/stored.js';
import type { Summary } from '../core/summary.js';
import { bytes, instant } from './columns.js';

// Tables stand after those that they refer to, so a restore can fill them in this order.

export const sources = pgTable('sources', {
  id: text('id').primaryKey(),
  spec: jsonb('spec').$type<Source['spec']>().notNull(),
  declared: jsonb('declared').$type<Source['declared']>(),
  lowering: jsonb('lowering').$type<Source['lowering']>(),
  deputy: text('deputy'),
  revision: integer('revision').notNull(),
  host: text('host').notNull(),
  createdAt: instant('created_at').notNull(),
  removedAt: instant('removed_at'),
  held: boolean('held').notNull(),
  dueAt: instant('due_at'),
  scheduledAt: instant('scheduled_at').notNull(),
  leaseRun: integer('lease_run'),
  leaseUntil: instant('lease_until'),
  health: jsonb('health').$type<Source['health']>().notNull(),
  response: jsonb('response').$type<Source['response']>(),
  dismissedWarnings: jsonb('dismissed_warnings').$type<string[]>(),
  needsBrowser: boolean('needs_browser').notNull().default(false),
  progress: jsonb('progress').$type<Source['progress']>().notNull(),
  lastCheck: jsonb('last_check').$type<Source['lastCheck']>(),
  divergences: jsonb('divergences').$type<string[]>().notNull(),
  lapsesAt: instant('lapses_at').notNull(),
  warnedOf: instant('warned_of'),
  lapseNoticed: boolean('lapse_noticed').notNull(),
});

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- only drizzle can spell this type
const sourceId = () =>
  text('source')
    .notNull()
    .references(() => sources.id);

export const revisions = pgTable(
  'revisions',
  {
    source: sourceId(),
    revision: integer('revision').notNull(),
    at: instant('at').notNull(),
    actor: jsonb('actor').$type<Actor>().notNull(),
    url: text('url').notNull(),
    language: text('language'),
    rule: jsonb('rule').$type<Rule>().notNull(),
    partner: text('partner'),
  },
  (table) => [primaryKey({ columns: [table.source, table.revision] })],
);

export const sourceEdits = pgTable(
  'source_edits',
  {
    id: serial('id').primaryKey(),
    source: sourceId(),
    at: instant('at').notNull(),
    actor: jsonb('actor').$type<Actor>().notNull(),
    action: text('action').$type<SourceEdit['action']>().notNull(),
    changes: jsonb('changes').$type<SourceEdit['changes']>().notNull(),
    partner: text('partner'),
  },
  (table) => [index('source_edits_source').on(table.source)],
);

export const partners = pgTable('partners', {
  name: text('name').primaryKey(),
  declared: jsonb('declared').$type<Declared>().notNull(),
});

export const absences = pgTable('absences', {
  person: text('person').primaryKey(),
  deputy: text('deputy').notNull(),
  lastDay: text('last_day').notNull(),
  endsAt: instant('ends_at').notNull(),
});

export const subjects = pgTable(
  'subjects',
  {
    id: text('id').primaryKey(),
    source: sourceId(),
    key: text('key'),
    context: text('context'),
    createdAt: instant('created_at').notNull(),
    review: jsonb('review').$type<Review>().notNull(),
    /** Whether a review clock or a follow-up runs. */
    pending: boolean('pending').notNull(),
  },
  (table) => [index('subjects_source').on(table.source)],
);

export const runs = pgTable('runs', {
  id: serial('id').primaryKey(),
  startedAt: instant('started_at').notNull(),
  endedAt: instant('ended_at'),
  leftOver: integer('left_over').notNull().default(0),
});

export const loads = pgTable(
  'loads',
  {
    id: bigserial('id', { mode: 'number' }).primaryKey(),
    source: sourceId(),
    run: integer('run').notNull(),
    at: instant('at').notNull(),
    revision: integer('revision').notNull(),
    reader: integer('reader').notNull(),
    outcome: text('outcome').$type<Load['outcome']>().notNull(),
    reason: text('reason').$type<Load['reason']>(),
    message: text('message'),
    status: integer('status'),
    hops: jsonb('hops').$type<Load['hops']>().notNull(),
    version: text('version'),
    excerpt: text('excerpt'),
    afterRecord: integer('after_record').notNull(),
    count: integer('count').notNull(),
  },
  (table) => [index('loads_source').on(table.source, table.id)],
);

/** Texts, raw responses and attachments: each once, under the SHA-256 of its content, compressed with Brotli. */
export const blobs = pgTable('blobs', {
  hash: text('hash').primaryKey(),
  size: integer('size').notNull(),
  packed: bytes('packed').notNull(),
});

export const versions = pgTable(
  'versions',
  {
    source: sourceId(),
    fingerprint: text('fingerprint').notNull(),
    textHash: text('text_hash').references(() => blobs.hash),
    bodyHash: text('body_hash').references(() => blobs.hash),
    rendered: boolean('rendered').notNull().default(false),
    screenshotHash: text('screenshot_hash').references(() => blobs.hash),
    contentType: text('content_type'),
    url: text('url'),
    documents: jsonb('documents').$type<Version['documents']>().notNull().default([]),
    title: text('title'),
    characters: integer('characters').notNull(),
    fields: jsonb('fields').$type<Version['fields']>().notNull(),
    places: jsonb('places').$type<Version['places']>(),
    revision: integer('revision').notNull(),
    reader: integer('reader').notNull(),
    firstSeenAt: instant('first_seen_at').notNull(),
    lastSeenAt: instant('last_seen_at').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.source, table.fingerprint] }),
    index('versions_text').on(table.textHash),
    index('versions_body').on(table.bodyHash),
    index('versions_documents').using('gin', table.documents.op('jsonb_path_ops')),
    index('versions_screenshot').on(table.screenshotHash),
  ],
);

/** The hash chain of decisions and checks. A trigger refuses to alter or delete a row. */
export const records = pgTable(
  'records',
  {
    seq: integer('seq').primaryKey(),
    at: instant('at').notNull(),
    source: sourceId(),
    actor: jsonb('actor').$type<Actor>().notNull(),
    act: jsonb('act').$type<ChainRecord['act']>().notNull(),
    hash: text('hash').notNull(),
  },
  (table) => [
    index('records_source').on(table.source, table.seq),
    index('records_candidate').on(sql`(act->>'candidate')`),
  ],
);

export const messages = pgTable(
  'messages',
  {
    id: serial('id').primaryKey(),
    key: text('key').notNull().unique(),
    medium: text('medium').$type<Message['medium']>().notNull(),
    recipient: text('recipient'),
    /** Messages of one lane go out one after the other. Lanes do not wait for each other. */
    lane: text('lane').notNull(),
    topic: jsonb('topic').$type<Message['topic']>().notNull(),
    parent: integer('parent'),
    group: text('group'),
    createdAt: instant('created_at').notNull(),
    wanted: integer('wanted').notNull().default(1),
    delivered: integer('delivered').notNull().default(0),
    pendingSince: instant('pending_since').notNull(),
    notBefore: instant('not_before').notNull(),
    doubt: jsonb('doubt').$type<Message['doubt']>(),
    attempts: integer('attempts').notNull().default(0),
    error: text('error'),
    posted: jsonb('posted').$type<Message['posted']>(),
    shown: text('shown'),
    settled: boolean('settled').notNull().default(false),
    redrawAt: instant('redraw_at'),
  },
  (table) => [
    index('messages_pending')
      .on(table.lane, table.id)
      .where(sql`delivered < wanted`),
    index('messages_redraw')
      .on(table.redrawAt)
      .where(sql`redraw_at is not null`),
    index('messages_parent').on(table.parent),
    index('messages_group').on(table.group),
    index('messages_ts').on(sql`(posted->>'ts')`),
  ],
);

/** The sources that a message speaks of. It is redrawn when one of them moves. */
export const messageSources = pgTable(
  'message_sources',
  {
    source: sourceId(),
    message: integer('message')
      .notNull()
      .references(() => messages.id, { onDelete: 'cascade' }),
  },
  (table) => [
    primaryKey({ columns: [table.source, table.message] }),
    index('message_sources_message').on(table.message),
  ],
);

export const candidates = pgTable(
  'candidates',
  {
    id: text('id').primaryKey(),
    subject: text('subject')
      .notNull()
      .references(() => subjects.id),
    era: integer('era').notNull(),
    version: text('version').notNull(),
    reference: text('reference'),
    status: text('status').$type<Candidate['status']>().notNull(),
    seenAt: instant('seen_at').notNull(),
    closedAt: instant('closed_at'),
    previous: text('previous'),
    successor: text('successor'),
    closedByRevision: integer('closed_by_revision'),
    ruleOnly: boolean('rule_only').notNull(),
    hasReturned: boolean('has_returned').notNull(),
    approvals: integer('approvals'),
    card: integer('card')
      .notNull()
      .references(() => messages.id),
  },
  (table) => [
    index('candidates_subject').on(table.subject),
    index('candidates_card').on(table.card),
    index('candidates_successor').on(table.successor),
  ],
);

/** The pins that a shared card showed. They are too many for its button, which carries the id instead. */
export const pinSets = pgTable('pin_sets', {
  id: text('id').primaryKey(),
  createdAt: instant('created_at').notNull(),
  card: integer('card')
    .notNull()
    .references(() => messages.id),
  pins: jsonb('pins').$type<string[]>().notNull(),
});

export const replies = pgTable(
  'replies',
  {
    source: sourceId(),
    candidate: text('candidate')
      .notNull()
      .references(() => candidates.id),
    ts: text('ts').notNull(),
    eventTs: text('event_ts').notNull(),
    event: text('event').$type<Reply['event']>().notNull(),
    at: instant('at').notNull(),
    actor: jsonb('actor').$type<Actor>().notNull(),
    text: text('text').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.candidate, table.ts, table.eventTs] }),
    index('replies_source').on(table.source),
  ],
);

export const notices = pgTable(
  'notices',
  {
    id: serial('id').primaryKey(),
    at: instant('at').notNull(),
    source: text('source').references(() => sources.id),
    news: jsonb('news').$type<News>().notNull(),
    /** Still needs a message of its own. */
    urgent: boolean('urgent').notNull(),
    ending: jsonb('ending').$type<Ending>(),
    message: integer('message').references(() => messages.id),
  },
  (table) => [
    index('notices_urgent')
      .on(table.id)
      .where(sql`urgent`),
    index('notices_source').on(table.source),
  ],
);

export const summaries = pgTable(
  'summaries',
  {
    id: serial('id').primaryKey(),
    /** The local day that it was due on; null for one that somebody asked for. */
    day: text('day'),
    content: jsonb('content').$type<Summary>().notNull(),
    // How far it read each log.
    lastLoad: bigint('last_load', { mode: 'number' }).notNull(),
    lastNotice: integer('last_notice').notNull(),
    lastRun: integer('last_run').notNull(),
  },
  (table) => [uniqueIndex('summaries_day').on(table.day)],
);

export const claims = pgTable(
  'claims',
  {
    id: text('id').primaryKey(),
    values: jsonb('values').$type<Claim['values']>().notNull(),
    name: text('name'),
    page: text('page'),
    until: text('until'),
    warnedOf: instant('warned_of'),
    toldOf: instant('told_of'),
  },
  (table) => [index('claims_page').on(sql`split_part(page, '#', 1)`), index('claims_until').on(table.until)],
);

export const claimSources = pgTable(
  'claim_sources',
  {
    claim: text('claim')
      .notNull()
      .references(() => claims.id, { onDelete: 'cascade' }),
    source: sourceId(),
    assessment: jsonb('assessment').$type<Assessment>(),
    /** When the claim lapses on account of this source, unless that is simply when the source does. */
    lapsesAt: instant('lapses_at'),
  },
  (table) => [primaryKey({ columns: [table.claim, table.source] }), index('claim_sources_source').on(table.source)],
);

/** What each claim said from when on. No sources means that it was removed. */
export const claimHistory = pgTable(
  'claim_history',
  {
    id: serial('id').primaryKey(),
    claim: text('claim').notNull(),
    at: instant('at').notNull(),
    actor: jsonb('actor').$type<Actor>().notNull(),
    sources: jsonb('sources').$type<string[]>().notNull(),
    values: jsonb('values').$type<Claim['values']>().notNull(),
    name: text('name'),
    page: text('page'),
    until: text('until'),
  },
  (table) => [index('claim_history_claim').on(table.claim), index('claim_history_sources').using('gin', table.sources)],
);

/** The standing of each claim as the last event about it gave it. */
export const claimStandings = pgTable('claim_standings', {
  claim: text('claim').primaryKey(),
  standing: text('standing').$type<Standing['standing']>().notNull(),
});

export const events = pgTable(
  'events',
  {
    id: bigserial('id', { mode: 'number' }).primaryKey(),
    at: instant('at').notNull(),
    type: text('type').$type<StoredEvent['type']>().notNull(),
    data: jsonb('data').$type<StoredEvent['data']>().notNull(),
    /** Whether the outbox has a message for the webhook about it. */
    queued: boolean('queued').notNull().default(false),
  },
  (table) => [
    index('events_unqueued')
      .on(table.id)
      .where(sql`not queued`),
  ],
);

export const stamps = pgTable('stamps', {
  id: integer('id').primaryKey(),
  requestedAt: instant('requested_at').notNull(),
  stampedAt: instant('stamped_at').notNull(),
  records: integer('records').notNull(),
  list: text('list').notNull(),
  reply: bytes('reply').notNull(),
});

export const sightings = pgTable(
  'sightings',
  {
    source: sourceId(),
    fingerprint: text('fingerprint').notNull(),
    stamp: integer('stamp')
      .notNull()
      .references(() => stamps.id),
    statement: text('statement').notNull(),
  },
  (table) => [primaryKey({ columns: [table.source, table.fingerprint] }), index('sightings_stamp').on(table.stamp)],
);

export const ourPages = pgTable('our_pages', {
  url: text('url').primaryKey(),
  dueAt: instant('due_at').notNull(),
  readAt: instant('read_at'),
  textHash: text('text_hash').references(() => blobs.hash),
  statements: jsonb('statements').$type<OurPage['statements']>().notNull(),
  failure: text('failure'),
  failures: integer('failures').notNull(),
});

/** What each page of ours said, and from when to when it was seen to. */
export const ourTexts = pgTable(
  'our_texts',
  {
    id: serial('id').primaryKey(),
    url: text('url').notNull(),
    textHash: text('text_hash')
      .notNull()
      .references(() => blobs.hash),
    firstSeenAt: instant('first_seen_at').notNull(),
    lastSeenAt: instant('last_seen_at').notNull(),
  },
  (table) => [index('our_texts_url').on(table.url, table.id), index('our_texts_text').on(table.textHash)],
);

export const figureMoves = pgTable('figure_moves', {
  candidate: text('candidate')
    .primaryKey()
    .references(() => candidates.id),
  moves: jsonb('moves').$type<Moves>().notNull(),
});

export const hosts = pgTable('hosts', {
  host: text('host').primaryKey(),
  notBefore: instant('not_before').notNull(),
  /** The fetcher's own memory of the host, as JSON text, since a robots.txt may hold what jsonb refuses. */
  state: text('state').notNull(),
});

/** Work that only one process may do at a time. */
export const locks = pgTable('locks', {
  name: text('name').primaryKey(),
  holder: text('holder').notNull(),
  renewedAt: instant('renewed_at').notNull(),
});

/** When something last happened, such as the sweep. */
export const timestamps = pgTable('marks', {
  name: text('name').primaryKey(),
  at: instant('at').notNull(),
});
