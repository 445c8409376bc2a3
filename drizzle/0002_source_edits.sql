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