-- Only the in-memory ledger read this stamp.
DROP TRIGGER "Escalation_stamp_change" ON "Escalation";
DROP FUNCTION "stamp_change"();

-- DropIndex
DROP INDEX "Escalation_changed";

-- AlterTable
ALTER TABLE "Escalation" DROP COLUMN "changed";
