ALTER TABLE "versions" ADD COLUMN "documents" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
CREATE INDEX "versions_documents" ON "versions" USING gin ("documents" jsonb_path_ops);