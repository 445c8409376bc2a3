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
