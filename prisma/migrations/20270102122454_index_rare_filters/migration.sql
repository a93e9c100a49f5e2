-- DropIndex
DROP INDEX "Escalation_by_rule";

-- CreateIndex
CREATE INDEX "Escalation_by_rule" ON "Escalation"("decidedById") WHERE (("decidedByType" = 'rule'::"ActorType") AND (NOT test));

-- CreateIndex
CREATE INDEX "Escalation_by_tool" ON "Escalation"("organizationId", "tool", "closedAt") WHERE (tool IS NOT NULL);

-- CreateIndex
CREATE INDEX "Escalation_remarked" ON "Escalation"("organizationId", "id") WHERE ((feedback <> '{}'::text[]) OR "wasAllowed" OR bulk);
