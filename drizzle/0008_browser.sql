ALTER TABLE "sources" ADD COLUMN "needs_browser" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "versions" ADD COLUMN "rendered" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "versions" ADD COLUMN "screenshot_hash" text;--> statement-breakpoint
ALTER TABLE "versions" ADD CONSTRAINT "versions_screenshot_hash_blobs_hash_fk" FOREIGN KEY ("screenshot_hash") REFERENCES "public"."blobs"("hash") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "versions_screenshot" ON "versions" USING btree ("screenshot_hash");