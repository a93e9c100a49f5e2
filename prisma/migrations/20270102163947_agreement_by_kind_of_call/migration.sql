-- Agreement is counted again in the background, now for each agent and kind of call.
DROP TABLE "Trust";

CREATE TABLE "Agreement" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "tool" TEXT,
    "groupId" UUID,
    "figures" JSONB NOT NULL,

    CONSTRAINT "Agreement_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "AgreedEscalation" (
    "escalationId" UUID NOT NULL,
    "agreementId" UUID NOT NULL,

    CONSTRAINT "AgreedEscalation_pkey" PRIMARY KEY ("escalationId")
);

CREATE INDEX "Agreement_organizationId_idx" ON "Agreement"("organizationId");
CREATE INDEX "AgreedEscalation_agreementId_idx" ON "AgreedEscalation"("agreementId");

ALTER TABLE "AgreedEscalation" ADD CONSTRAINT "AgreedEscalation_agreementId_fkey"
  FOREIGN KEY ("agreementId") REFERENCES "Agreement"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE INDEX "Escalation_refused" ON "Escalation"("organizationId", "tool", "id")
  WHERE ((verdict = ANY (ARRAY['edit'::"Verdict", 'reject'::"Verdict"])) OR ("overrideWay" = 'assumption'::text));

CREATE TYPE "Exemption" AS ENUM ('doubted', 'restricted_tool');
ALTER TABLE "Escalation" ADD COLUMN "exemption" "Exemption";

-- Only these can be flagged without agreement. Their tools are checked at the next start.
UPDATE "Escalation" SET exemption = 'doubted'
WHERE kind = 'approval' AND (status = 'pending' OR feedback <> '{}' OR "wasAllowed")
  AND request LIKE '%"suggestion":{"verdict":"reject"%';
