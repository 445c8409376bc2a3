ALTER TABLE "sources" ADD COLUMN "dismissed_warnings" jsonb;--> statement-breakpoint
ALTER TABLE "versions" ADD COLUMN "places" jsonb;