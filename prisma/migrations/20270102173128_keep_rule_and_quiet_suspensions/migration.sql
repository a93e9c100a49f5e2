-- AlterTable
ALTER TABLE "Escalation" ADD COLUMN     "frozenRule" TEXT;

-- A manual suspension has no reminder and no ladder.
UPDATE "Escalation" SET step = -1, "nextStepAt" = NULL
WHERE status = 'pending' AND origin = 'suspension' AND title LIKE 'Suspended by %';
