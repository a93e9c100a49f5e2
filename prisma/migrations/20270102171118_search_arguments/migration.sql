-- CreateTable
CREATE TABLE "Backfill" (
    "name" TEXT NOT NULL,
    "afterId" UUID,

    CONSTRAINT "Backfill_pkey" PRIMARY KEY ("name")
);

INSERT INTO "Backfill" (name) SELECT 'search words' WHERE EXISTS (SELECT FROM "Escalation");
