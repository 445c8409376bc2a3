CREATE TABLE "blobs" (
	"hash" text PRIMARY KEY NOT NULL,
	"size" integer NOT NULL,
	"packed" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "candidates" (
	"id" text PRIMARY KEY NOT NULL,
	"subject" text NOT NULL,
	"era" integer NOT NULL,
	"version" text NOT NULL,
	"reference" text,
	"status" text NOT NULL,
	"seen_at" timestamp with time zone NOT NULL,
	"closed_at" timestamp with time zone,
	"previous" text,
	"successor" text,
	"closed_by_revision" integer,
	"rule_only" boolean NOT NULL,
	"has_returned" boolean NOT NULL,
	"card" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "claim_history" (
	"id" serial PRIMARY KEY NOT NULL,
	"claim" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"actor" jsonb NOT NULL,
	"sources" jsonb NOT NULL,
	"values" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "claim_sources" (
	"claim" text NOT NULL,
	"source" text NOT NULL,
	CONSTRAINT "claim_sources_claim_source_pk" PRIMARY KEY("claim","source")
);
--> statement-breakpoint
CREATE TABLE "claims" (
	"id" text PRIMARY KEY NOT NULL,
	"values" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "hosts" (
	"host" text PRIMARY KEY NOT NULL,
	"not_before" timestamp with time zone NOT NULL,
	"state" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "loads" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"source" text NOT NULL,
	"run" integer NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"revision" integer NOT NULL,
	"reader" integer NOT NULL,
	"outcome" text NOT NULL,
	"reason" text,
	"message" text,
	"status" integer,
	"hops" jsonb NOT NULL,
	"version" text,
	"excerpt" text,
	"after_record" integer NOT NULL,
	"count" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "locks" (
	"name" text PRIMARY KEY NOT NULL,
	"holder" text NOT NULL,
	"renewed_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "marks" (
	"name" text PRIMARY KEY NOT NULL,
	"at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "messages" (
	"id" serial PRIMARY KEY NOT NULL,
	"key" text NOT NULL,
	"medium" text NOT NULL,
	"recipient" text,
	"lane" text NOT NULL,
	"topic" jsonb NOT NULL,
	"parent" integer,
	"group" text,
	"created_at" timestamp with time zone NOT NULL,
	"wanted" integer DEFAULT 1 NOT NULL,
	"delivered" integer DEFAULT 0 NOT NULL,
	"pending_since" timestamp with time zone NOT NULL,
	"not_before" timestamp with time zone NOT NULL,
	"doubt" jsonb,
	"attempts" integer DEFAULT 0 NOT NULL,
	"error" text,
	"posted" jsonb,
	CONSTRAINT "messages_key_unique" UNIQUE("key")
);
--> statement-breakpoint
CREATE TABLE "notices" (
	"id" serial PRIMARY KEY NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"source" text,
	"news" jsonb NOT NULL,
	"urgent" boolean NOT NULL,
	"message" integer
);
--> statement-breakpoint
CREATE TABLE "pin_sets" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"card" integer NOT NULL,
	"pins" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "records" (
	"seq" integer PRIMARY KEY NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"source" text NOT NULL,
	"actor" jsonb NOT NULL,
	"act" jsonb NOT NULL,
	"hash" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "replies" (
	"source" text NOT NULL,
	"candidate" text NOT NULL,
	"ts" text NOT NULL,
	"event_ts" text NOT NULL,
	"event" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"actor" jsonb NOT NULL,
	"text" text NOT NULL,
	CONSTRAINT "replies_candidate_ts_event_ts_pk" PRIMARY KEY("candidate","ts","event_ts")
);
--> statement-breakpoint
CREATE TABLE "revisions" (
	"source" text NOT NULL,
	"revision" integer NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"actor" jsonb NOT NULL,
	"url" text NOT NULL,
	"language" text,
	"rule" jsonb NOT NULL,
	CONSTRAINT "revisions_source_revision_pk" PRIMARY KEY("source","revision")
);
--> statement-breakpoint
CREATE TABLE "runs" (
	"id" serial PRIMARY KEY NOT NULL,
	"started_at" timestamp with time zone NOT NULL,
	"ended_at" timestamp with time zone,
	"left_over" integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sources" (
	"id" text PRIMARY KEY NOT NULL,
	"spec" jsonb NOT NULL,
	"revision" integer NOT NULL,
	"host" text NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"removed_at" timestamp with time zone,
	"held" boolean NOT NULL,
	"due_at" timestamp with time zone,
	"scheduled_at" timestamp with time zone NOT NULL,
	"lease_run" integer,
	"lease_until" timestamp with time zone,
	"health" jsonb NOT NULL,
	"response" jsonb,
	"progress" jsonb NOT NULL,
	"last_check" jsonb,
	"divergences" jsonb NOT NULL,
	"lapses_at" timestamp with time zone NOT NULL,
	"warned_of" timestamp with time zone,
	"lapse_noticed" boolean NOT NULL
);
--> statement-breakpoint
CREATE TABLE "subjects" (
	"id" text PRIMARY KEY NOT NULL,
	"source" text NOT NULL,
	"key" text,
	"context" text,
	"created_at" timestamp with time zone NOT NULL,
	"review" jsonb NOT NULL,
	"pending" boolean NOT NULL
);
--> statement-breakpoint
CREATE TABLE "summaries" (
	"id" serial PRIMARY KEY NOT NULL,
	"day" text,
	"content" jsonb NOT NULL,
	"last_load" bigint NOT NULL,
	"last_notice" integer NOT NULL,
	"last_run" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "versions" (
	"source" text NOT NULL,
	"fingerprint" text NOT NULL,
	"text_hash" text,
	"body_hash" text,
	"content_type" text,
	"url" text,
	"title" text,
	"characters" integer NOT NULL,
	"fields" jsonb NOT NULL,
	"revision" integer NOT NULL,
	"reader" integer NOT NULL,
	"first_seen_at" timestamp with time zone NOT NULL,
	"last_seen_at" timestamp with time zone NOT NULL,
	CONSTRAINT "versions_source_fingerprint_pk" PRIMARY KEY("source","fingerprint")
);
--> statement-breakpoint
ALTER TABLE "candidates" ADD CONSTRAINT "candidates_subject_subjects_id_fk" FOREIGN KEY ("subject") REFERENCES "public"."subjects"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "candidates" ADD CONSTRAINT "candidates_card_messages_id_fk" FOREIGN KEY ("card") REFERENCES "public"."messages"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "claim_sources" ADD CONSTRAINT "claim_sources_claim_claims_id_fk" FOREIGN KEY ("claim") REFERENCES "public"."claims"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "claim_sources" ADD CONSTRAINT "claim_sources_source_sources_id_fk" FOREIGN KEY ("source") REFERENCES "public"."sources"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "loads" ADD CONSTRAINT "loads_source_sources_id_fk" FOREIGN KEY ("source") REFERENCES "public"."sources"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notices" ADD CONSTRAINT "notices_source_sources_id_fk" FOREIGN KEY ("source") REFERENCES "public"."sources"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notices" ADD CONSTRAINT "notices_message_messages_id_fk" FOREIGN KEY ("message") REFERENCES "public"."messages"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pin_sets" ADD CONSTRAINT "pin_sets_card_messages_id_fk" FOREIGN KEY ("card") REFERENCES "public"."messages"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "records" ADD CONSTRAINT "records_source_sources_id_fk" FOREIGN KEY ("source") REFERENCES "public"."sources"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "replies" ADD CONSTRAINT "replies_source_sources_id_fk" FOREIGN KEY ("source") REFERENCES "public"."sources"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "replies" ADD CONSTRAINT "replies_candidate_candidates_id_fk" FOREIGN KEY ("candidate") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "revisions" ADD CONSTRAINT "revisions_source_sources_id_fk" FOREIGN KEY ("source") REFERENCES "public"."sources"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "subjects" ADD CONSTRAINT "subjects_source_sources_id_fk" FOREIGN KEY ("source") REFERENCES "public"."sources"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "versions" ADD CONSTRAINT "versions_source_sources_id_fk" FOREIGN KEY ("source") REFERENCES "public"."sources"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "versions" ADD CONSTRAINT "versions_text_hash_blobs_hash_fk" FOREIGN KEY ("text_hash") REFERENCES "public"."blobs"("hash") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "versions" ADD CONSTRAINT "versions_body_hash_blobs_hash_fk" FOREIGN KEY ("body_hash") REFERENCES "public"."blobs"("hash") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "candidates_subject" ON "candidates" USING btree ("subject");--> statement-breakpoint
CREATE INDEX "candidates_card" ON "candidates" USING btree ("card");--> statement-breakpoint
CREATE INDEX "candidates_successor" ON "candidates" USING btree ("successor");--> statement-breakpoint
CREATE INDEX "claim_history_claim" ON "claim_history" USING btree ("claim");--> statement-breakpoint
CREATE INDEX "claim_history_sources" ON "claim_history" USING gin ("sources");--> statement-breakpoint
CREATE INDEX "claim_sources_source" ON "claim_sources" USING btree ("source");--> statement-breakpoint
CREATE INDEX "loads_source" ON "loads" USING btree ("source","id");--> statement-breakpoint
CREATE INDEX "messages_pending" ON "messages" USING btree ("lane","id") WHERE delivered < wanted;--> statement-breakpoint
CREATE INDEX "messages_parent" ON "messages" USING btree ("parent");--> statement-breakpoint
CREATE INDEX "messages_group" ON "messages" USING btree ("group");--> statement-breakpoint
CREATE INDEX "messages_ts" ON "messages" USING btree ((posted->>'ts'));--> statement-breakpoint
CREATE INDEX "notices_urgent" ON "notices" USING btree ("id") WHERE urgent;--> statement-breakpoint
CREATE INDEX "notices_source" ON "notices" USING btree ("source");--> statement-breakpoint
CREATE INDEX "records_source" ON "records" USING btree ("source","seq");--> statement-breakpoint
CREATE INDEX "records_candidate" ON "records" USING btree ((act->>'candidate'));--> statement-breakpoint
CREATE INDEX "replies_source" ON "replies" USING btree ("source");--> statement-breakpoint
CREATE INDEX "subjects_source" ON "subjects" USING btree ("source");--> statement-breakpoint
CREATE UNIQUE INDEX "summaries_day" ON "summaries" USING btree ("day");--> statement-breakpoint
CREATE INDEX "versions_text" ON "versions" USING btree ("text_hash");--> statement-breakpoint
CREATE INDEX "versions_body" ON "versions" USING btree ("body_hash");--> statement-breakpoint
CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	RAISE EXCEPTION 'decisions and check records are append-only';
END
$$;--> statement-breakpoint
CREATE TRIGGER records_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "records" FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
