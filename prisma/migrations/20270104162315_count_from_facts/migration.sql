-- Nothing may be filed between the copy below and the trigger that takes over from it.
LOCK "Escalation" IN SHARE ROW EXCLUSIVE MODE;

-- CreateTable
CREATE TABLE "EscalationFacts" (
    "organizationId" UUID NOT NULL,
    "id" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,
    "closedAt" TIMESTAMPTZ(3) NOT NULL,
    "status" "Status" NOT NULL,
    "kind" "Kind" NOT NULL,
    "urgency" "Urgency" NOT NULL,
    "decidedByType" "ActorType",
    "verdict" "Verdict",
    "reviewMs" INTEGER,
    "overridden" BOOLEAN,
    "bulk" BOOLEAN,
    "restrictedTo" UUID,
    "gap" "Gap",
    "groupId" UUID,
    "specialistId" UUID,
    "assigneeType" "AssigneeType",
    "assigneeId" UUID,
    "decidedById" UUID,
    "confidence" DOUBLE PRECISION,
    "overrideWay" TEXT,
    "tool" TEXT,
    "labels" TEXT[],
    "feedback" TEXT[],

    CONSTRAINT "EscalationFacts_pkey" PRIMARY KEY ("organizationId","id")
);

-- In the order that they closed, so that a range of time lies on neighbouring pages.
INSERT INTO "EscalationFacts"
SELECT
  "organizationId", "id", "agentId", "createdAt", "dueAt", "closedAt", "status", "kind", "urgency",
  "decidedByType", "verdict", "reviewMs", "overridden", "bulk", "restrictedTo", "gap", "groupId",
  "specialistId", "assigneeType", "assigneeId", "decidedById", "confidence", "overrideWay", "tool",
  "labels", "feedback"
FROM "Escalation" WHERE filed AND NOT test ORDER BY "closedAt";

-- CreateIndex
CREATE INDEX "EscalationFacts_closed" ON "EscalationFacts"("organizationId", "closedAt", "createdAt");

-- CreateIndex
CREATE INDEX "EscalationFacts_by_agent" ON "EscalationFacts"("agentId", "closedAt");

-- CreateIndex
CREATE INDEX "EscalationFacts_pending" ON "EscalationFacts"("organizationId") WHERE (status = 'pending'::"Status");

ANALYZE "EscalationFacts";

CREATE FUNCTION "copy_facts"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  -- An upsert always uses the primary key, even with a plan made while the table was empty.
  INSERT INTO "EscalationFacts" AS stored VALUES (
    NEW."organizationId", NEW."id", NEW."agentId", NEW."createdAt", NEW."dueAt", NEW."closedAt",
    NEW."status", NEW."kind", NEW."urgency", NEW."decidedByType", NEW."verdict", NEW."reviewMs",
    NEW."overridden", NEW."bulk", NEW."restrictedTo", NEW."gap", NEW."groupId", NEW."specialistId",
    NEW."assigneeType", NEW."assigneeId", NEW."decidedById", NEW."confidence", NEW."overrideWay",
    NEW."tool", NEW."labels", NEW."feedback")
  ON CONFLICT ("organizationId", "id") DO UPDATE SET (
    "organizationId", "id", "agentId", "createdAt", "dueAt", "closedAt", "status", "kind", "urgency",
    "decidedByType", "verdict", "reviewMs", "overridden", "bulk", "restrictedTo", "gap", "groupId",
    "specialistId", "assigneeType", "assigneeId", "decidedById", "confidence", "overrideWay", "tool",
    "labels", "feedback") = ROW(EXCLUDED.*)
  WHERE stored IS DISTINCT FROM EXCLUDED;
  RETURN NULL;
END $$;

-- An escalation is filed well after it is raised and answered, so neither of those calls the function.
CREATE TRIGGER "Escalation_copy_facts" AFTER INSERT OR UPDATE ON "Escalation"
  FOR EACH ROW WHEN (NEW.filed AND NOT NEW.test) EXECUTE FUNCTION "copy_facts"();
