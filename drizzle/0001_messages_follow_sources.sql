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
