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