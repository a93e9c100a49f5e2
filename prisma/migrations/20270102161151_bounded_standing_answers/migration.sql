-- AlterTable
ALTER TABLE "Escalation" ADD COLUMN     "reachedLimit" TEXT;

-- CreateTable
CREATE TABLE "RuleUse" (
    "ruleId" UUID NOT NULL,
    "test" BOOLEAN NOT NULL,
    "day" TEXT NOT NULL,
    "counter" TEXT NOT NULL,
    "used" DECIMAL(65,30) NOT NULL,
    "allowance" DECIMAL(65,30) NOT NULL,

    CONSTRAINT "RuleUse_pkey" PRIMARY KEY ("ruleId","test","day","counter")
);

-- AddForeignKey
ALTER TABLE "RuleUse" ADD CONSTRAINT "RuleUse_ruleId_fkey" FOREIGN KEY ("ruleId") REFERENCES "StandingAnswer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- This is what keeps a limit exact when two replicas spend its last part at once.
ALTER TABLE "RuleUse" ADD CONSTRAINT "RuleUse_within_allowance" CHECK ("used" <= "allowance");

-- The server then narrows each stored standing answer, in this same transaction. See lib/server/migrate.ts.
