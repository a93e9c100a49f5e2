-- DropIndex
DROP INDEX "Escalation_by_agent";

-- CreateIndex
CREATE INDEX "Escalation_by_agent" ON "Escalation"("agentId", "id", "kind");

-- CreateIndex
CREATE INDEX "Escalation_ever_assigned" ON "Escalation"("assigneeId", "closedAt") WHERE ("assigneeId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Escalation_by_way" ON "Escalation"("organizationId", "overrideWay", "closedAt") WHERE ("overrideWay" IS NOT NULL);
