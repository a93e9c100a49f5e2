-- AlterTable
ALTER TABLE "Escalation" ADD COLUMN     "bulk" BOOLEAN,
ADD COLUMN     "claimedFrom" TEXT,
ADD COLUMN     "claimedUntil" TIMESTAMPTZ(3),
ADD COLUMN     "filed" BOOLEAN,
ADD COLUMN     "firstApproval" TEXT,
ADD COLUMN     "snoozedUntil" TIMESTAMPTZ(3),
ADD COLUMN     "words" TEXT NOT NULL DEFAULT '';

-- Enough to go on with. The rest of an escalation's words are added once it has closed.
UPDATE "Escalation" SET words = lower(concat_ws(' ', title, tool));
ALTER TABLE "Escalation" ALTER COLUMN "words" DROP DEFAULT;

CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- AlterTable
ALTER TABLE "Membership" ADD COLUMN     "viewing" UUID,
ADD COLUMN     "viewingUntil" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "Organization" ADD COLUMN     "twoPerson" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateIndex
CREATE INDEX "Escalation_lapsing" ON "Escalation"("organizationId", "urgency", "id") WHERE ((status = 'pending'::"Status") AND (("claimedUntil" IS NOT NULL) OR ("snoozedUntil" IS NOT NULL)));

-- CreateIndex
CREATE INDEX "Escalation_by_run" ON "Escalation"("runHash", "id") WHERE ("runHash" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Escalation_unfiled" ON "Escalation"("closedAt") WHERE (("closedAt" IS NOT NULL) AND (filed IS NULL));

-- CreateIndex
CREATE INDEX "Escalation_search" ON "Escalation" USING GIN ("words" gin_trgm_ops) WHERE (filed);
