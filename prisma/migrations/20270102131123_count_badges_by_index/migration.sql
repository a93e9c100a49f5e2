-- DropIndex
DROP INDEX "Escalation_inbox";

-- CreateIndex
CREATE INDEX "Escalation_inbox" ON "Escalation"("organizationId", "urgency", "id", "agentId", "assigneeId", "snoozedUntil", "restrictedTo") WHERE (status = 'pending'::"Status");
