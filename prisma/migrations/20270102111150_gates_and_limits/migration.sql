-- CreateEnum
CREATE TYPE "Origin" AS ENUM ('suspension', 'confidence', 'promptise');

-- AlterEnum
ALTER TYPE "ChannelType" ADD VALUE 'promptise';

-- AlterEnum
ALTER TYPE "KeyKind" ADD VALUE 'hook';

-- AlterTable
ALTER TABLE "Agent" ADD COLUMN     "irreversible" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "limits" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "processId" TEXT;

-- AlterTable
ALTER TABLE "Delivery" ADD COLUMN     "payload" TEXT;

-- AlterTable
ALTER TABLE "Escalation" ADD COLUMN     "origin" "Origin";

-- CreateTable
CREATE TABLE "Meter" (
    "agentId" UUID NOT NULL,
    "test" BOOLEAN NOT NULL,
    "version" INTEGER NOT NULL,
    "tallies" JSONB NOT NULL,
    "resumptions" JSONB NOT NULL DEFAULT '{}',
    "alertId" UUID,
    "stopId" UUID,

    CONSTRAINT "Meter_pkey" PRIMARY KEY ("agentId","test")
);

-- CreateTable
CREATE TABLE "Run" (
    "agentId" UUID NOT NULL,
    "test" BOOLEAN NOT NULL,
    "runHash" TEXT NOT NULL,
    "tallies" JSONB NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("agentId","test","runHash")
);

-- CreateTable
CREATE TABLE "GatedCall" (
    "agentId" UUID NOT NULL,
    "keyHash" TEXT NOT NULL,
    "askHash" TEXT NOT NULL,
    "charged" BOOLEAN NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "GatedCall_pkey" PRIMARY KEY ("agentId","keyHash")
);

-- CreateTable
CREATE TABLE "Tool" (
    "agentId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT,

    CONSTRAINT "Tool_pkey" PRIMARY KEY ("agentId","name")
);

-- CreateIndex
CREATE INDEX "Run_at_idx" ON "Run"("at");

-- CreateIndex
CREATE INDEX "GatedCall_at_idx" ON "GatedCall"("at");

-- AddForeignKey
ALTER TABLE "Meter" ADD CONSTRAINT "Meter_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GatedCall" ADD CONSTRAINT "GatedCall_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Tool" ADD CONSTRAINT "Tool_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
