-- The old hash left out titles. It stays, for finding the same call or alert again.
ALTER TABLE "Escalation" RENAME COLUMN "askHash" TO "subjectHash";

ALTER TABLE "Escalation"
  ADD COLUMN "askHash" TEXT,
  ADD COLUMN "cost" DOUBLE PRECISION,
  ADD COLUMN "restoredAt" TIMESTAMPTZ(3);

ALTER TABLE "GatedCall" ADD COLUMN "holderHash" TEXT;

CREATE INDEX "Escalation_held" ON "Escalation"("organizationId", "closedAt", "id")
  WHERE (("restoredAt" IS NOT NULL) AND (status = 'decided'::"Status") AND ("supersededById" IS NULL));

DROP INDEX "GatedCall_at_idx";
CREATE INDEX "GatedCall_at_idx" ON "GatedCall"("at") WHERE ("holderHash" IS NULL);
