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