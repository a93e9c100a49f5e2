-- CreateEnum
CREATE TYPE "Erasure" AS ENUM ('evidence', 'everything');

-- AlterTable
ALTER TABLE "Escalation" ADD COLUMN     "erased" "Erasure";

-- AlterTable
ALTER TABLE "Organization" ADD COLUMN     "retentionDays" INTEGER;

-- CreateIndex
CREATE INDEX "Delivery_failed" ON "Delivery"("channelId") WHERE (status = 'failed'::"DeliveryStatus");

-- CreateIndex
CREATE INDEX "Escalation_retained" ON "Escalation"("organizationId", "closedAt", "id") WHERE (filed AND (erased IS NULL));

-- CreateIndex
CREATE INDEX "HistoryEntry_decisions" ON "HistoryEntry"("organizationId", "id") WHERE (event = 'decided'::text);

-- CreateIndex
CREATE INDEX "HistoryEntry_audited" ON "HistoryEntry"("organizationId", "id") WHERE (("escalationId" IS NULL) OR (event = ANY (ARRAY['first_approval'::text, 'revealed'::text, 'erased'::text, 'suspended'::text, 'agent_resumed'::text])));

-- The history is the audit log. Erasing an escalation may blank the text that it holds, and no more.
CREATE FUNCTION "refuse_to_rewrite_history"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'UPDATE' AND OLD.event IN ('recurred', 'noted', 'handed_back') THEN
    OLD.detail := NULL;
    IF NEW IS NOT DISTINCT FROM OLD THEN RETURN NEW; END IF;
  END IF;
  RAISE EXCEPTION 'The history is append-only.';
END $$;

CREATE TRIGGER "HistoryEntry_no_update" BEFORE UPDATE ON "HistoryEntry"
  FOR EACH ROW EXECUTE FUNCTION "refuse_to_rewrite_history"();
CREATE TRIGGER "HistoryEntry_no_removal" BEFORE DELETE OR TRUNCATE ON "HistoryEntry"
  FOR EACH STATEMENT EXECUTE FUNCTION "refuse_to_rewrite_history"();
