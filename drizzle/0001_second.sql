CREATE TABLE "message_sources" (
	"source" text NOT NULL,
	"message" integer NOT NULL,
	CONSTRAINT "message_sources_source_message_pk" PRIMARY KEY("source","message")
);
--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "shown" text;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "settled" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "redraw_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "notices" ADD COLUMN "ending" jsonb;--> statement-breakpoint
ALTER TABLE "message_sources" ADD CONSTRAINT "message_sources_source_sources_id_fk" FOREIGN KEY ("source") REFERENCES "public"."sources"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "message_sources" ADD CONSTRAINT "message_sources_message_messages_id_fk" FOREIGN KEY ("message") REFERENCES "public"."messages"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "message_sources_message" ON "message_sources" USING btree ("message");--> statement-breakpoint
CREATE INDEX "messages_redraw" ON "messages" USING btree ("redraw_at") WHERE redraw_at is not null;--> statement-breakpoint
INSERT INTO "message_sources" ("message", "source")
  SELECT card, source FROM candidates JOIN subjects ON subjects.id = candidates.subject
  UNION SELECT messages.id, source FROM messages JOIN candidates ON candidates.id = topic->>'candidate'
    JOIN subjects ON subjects.id = candidates.subject WHERE topic->>'kind' <> 'files'
  UNION SELECT messages.id, source FROM messages JOIN records ON seq = (topic->>'record')::int
  UNION SELECT messages.id, source FROM messages CROSS JOIN jsonb_array_elements_text(topic->'notices') AS told (id)
    JOIN notices ON notices.id = told.id::int;--> statement-breakpoint
UPDATE "messages" SET "settled" = true WHERE topic->>'kind' IN ('files', 'summary', 'heartbeat')
  OR topic->>'kind' = 'card' AND id NOT IN (SELECT card FROM candidates JOIN subjects ON subjects.id = candidates.subject
    WHERE status = 'open' OR review->'followUp'->>'candidate' = candidates.id);--> statement-breakpoint
UPDATE "sources" SET "health" = health || jsonb_build_object('causes', coalesce((
  SELECT jsonb_agg(DISTINCT cause) FROM (
    SELECT CASE WHEN reason = 'status' THEN 'not_found' ELSE reason END AS cause FROM loads
      WHERE source = sources.id AND at >= to_timestamp((health->>'failingSince')::numeric / 1000)
        AND (outcome = 'unreadable' OR reason = 'redirect' OR reason = 'status' AND status IN (404, 410))
    UNION SELECT health->'latest'->>'reason' WHERE health->'latest'->>'outcome' = 'unreadable'
    UNION SELECT 'new_address' FROM subjects JOIN revisions ON revisions.source = subjects.source
      WHERE subjects.source = sources.id AND key IS NULL AND revisions.revision = (review->'observed'->>'revision')::int
        AND url <> spec->>'url'
  ) AS causes), '[]'));--> statement-breakpoint
-- Format 1 kept no endings. The first tick judges the latest notice of each sort, and has the messages drawn again.
UPDATE "notices" SET "ending" = jsonb_build_object('how', 'replaced', 'at', floor(extract(epoch FROM later.at) * 1000))
  FROM (SELECT id, lead(at) OVER (PARTITION BY source, news->>'kind' = 'gone' ORDER BY id) AS at FROM notices
    WHERE news->>'kind' IN ('gone', 'warning', 'lapse')) AS later
  WHERE later.id = notices.id AND later.at IS NOT NULL;--> statement-breakpoint
UPDATE "messages" SET "redraw_at" = created_at WHERE NOT settled;
--> statement-breakpoint
CREATE TABLE "partners" (
	"name" text PRIMARY KEY NOT NULL,
	"declared" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "source_edits" (
	"id" serial PRIMARY KEY NOT NULL,
	"source" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"actor" jsonb NOT NULL,
	"action" text NOT NULL,
	"changes" jsonb NOT NULL,
	"partner" text
);
--> statement-breakpoint
ALTER TABLE "sources" ADD COLUMN "declared" jsonb;--> statement-breakpoint
ALTER TABLE "source_edits" ADD CONSTRAINT "source_edits_source_sources_id_fk" FOREIGN KEY ("source") REFERENCES "public"."sources"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "source_edits_source" ON "source_edits" USING btree ("source");
--> statement-breakpoint
CREATE TABLE "claim_standings" (
	"claim" text PRIMARY KEY NOT NULL,
	"standing" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "events" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"type" text NOT NULL,
	"data" jsonb NOT NULL,
	"queued" boolean DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sightings" (
	"source" text NOT NULL,
	"fingerprint" text NOT NULL,
	"stamp" integer NOT NULL,
	"statement" text NOT NULL,
	CONSTRAINT "sightings_source_fingerprint_pk" PRIMARY KEY("source","fingerprint")
);
--> statement-breakpoint
CREATE TABLE "stamps" (
	"id" integer PRIMARY KEY NOT NULL,
	"requested_at" timestamp with time zone NOT NULL,
	"stamped_at" timestamp with time zone NOT NULL,
	"records" integer NOT NULL,
	"list" text NOT NULL,
	"reply" "bytea" NOT NULL
);
--> statement-breakpoint
ALTER TABLE "sightings" ADD CONSTRAINT "sightings_source_sources_id_fk" FOREIGN KEY ("source") REFERENCES "public"."sources"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sightings" ADD CONSTRAINT "sightings_stamp_stamps_id_fk" FOREIGN KEY ("stamp") REFERENCES "public"."stamps"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "events_unqueued" ON "events" USING btree ("id") WHERE not queued;--> statement-breakpoint
CREATE INDEX "sightings_stamp" ON "sightings" USING btree ("stamp");
--> statement-breakpoint
ALTER TABLE "sources" ADD COLUMN "dismissed_warnings" jsonb;--> statement-breakpoint
ALTER TABLE "versions" ADD COLUMN "places" jsonb;
--> statement-breakpoint
CREATE TABLE "figure_moves" (
	"candidate" text PRIMARY KEY NOT NULL,
	"moves" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "our_pages" (
	"url" text PRIMARY KEY NOT NULL,
	"due_at" timestamp with time zone NOT NULL,
	"read_at" timestamp with time zone,
	"text_hash" text,
	"statements" jsonb NOT NULL,
	"failure" text,
	"failures" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "our_texts" (
	"id" serial PRIMARY KEY NOT NULL,
	"url" text NOT NULL,
	"text_hash" text NOT NULL,
	"first_seen_at" timestamp with time zone NOT NULL,
	"last_seen_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "claim_history" ADD COLUMN "name" text;--> statement-breakpoint
ALTER TABLE "claim_history" ADD COLUMN "page" text;--> statement-breakpoint
ALTER TABLE "claim_history" ADD COLUMN "until" text;--> statement-breakpoint
ALTER TABLE "claim_sources" ADD COLUMN "assessment" jsonb;--> statement-breakpoint
ALTER TABLE "claim_sources" ADD COLUMN "lapses_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "claims" ADD COLUMN "name" text;--> statement-breakpoint
ALTER TABLE "claims" ADD COLUMN "page" text;--> statement-breakpoint
ALTER TABLE "claims" ADD COLUMN "until" text;--> statement-breakpoint
ALTER TABLE "claims" ADD COLUMN "warned_of" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "claims" ADD COLUMN "told_of" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "figure_moves" ADD CONSTRAINT "figure_moves_candidate_candidates_id_fk" FOREIGN KEY ("candidate") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "our_pages" ADD CONSTRAINT "our_pages_text_hash_blobs_hash_fk" FOREIGN KEY ("text_hash") REFERENCES "public"."blobs"("hash") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "our_texts" ADD CONSTRAINT "our_texts_text_hash_blobs_hash_fk" FOREIGN KEY ("text_hash") REFERENCES "public"."blobs"("hash") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "our_texts_url" ON "our_texts" USING btree ("url","id");--> statement-breakpoint
CREATE INDEX "our_texts_text" ON "our_texts" USING btree ("text_hash");--> statement-breakpoint
CREATE INDEX "claims_page" ON "claims" USING btree (split_part(page, '#', 1));--> statement-breakpoint
CREATE INDEX "claims_until" ON "claims" USING btree ("until");--> statement-breakpoint
-- Changes that were decided before claims had outdated entries bring none.
INSERT INTO "figure_moves" ("candidate", "moves") SELECT "id", '{"forward": [], "backward": []}' FROM "candidates" WHERE "status" = 'accepted';
--> statement-breakpoint
CREATE TABLE "absences" (
	"person" text PRIMARY KEY NOT NULL,
	"deputy" text NOT NULL,
	"last_day" text NOT NULL,
	"ends_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "candidates" ADD COLUMN "approvals" integer;--> statement-breakpoint
ALTER TABLE "revisions" ADD COLUMN "partner" text;--> statement-breakpoint
ALTER TABLE "sources" ADD COLUMN "lowering" jsonb;--> statement-breakpoint
ALTER TABLE "sources" ADD COLUMN "deputy" text;
--> statement-breakpoint
ALTER TABLE "versions" ADD COLUMN "documents" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
CREATE INDEX "versions_documents" ON "versions" USING gin ("documents" jsonb_path_ops);
--> statement-breakpoint
ALTER TABLE "sources" ADD COLUMN "needs_browser" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "versions" ADD COLUMN "rendered" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "versions" ADD COLUMN "screenshot_hash" text;--> statement-breakpoint
ALTER TABLE "versions" ADD CONSTRAINT "versions_screenshot_hash_blobs_hash_fk" FOREIGN KEY ("screenshot_hash") REFERENCES "public"."blobs"("hash") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "versions_screenshot" ON "versions" USING btree ("screenshot_hash");
