-- DropIndex
DROP INDEX "Group_revision_idx";

-- DropIndex
DROP INDEX "Group_unread";

-- AlterTable
ALTER TABLE "Group" DROP COLUMN "family",
DROP COLUMN "meaning",
DROP COLUMN "model",
DROP COLUMN "revision",
DROP COLUMN "settled",
DROP COLUMN "weight";

-- AlterTable
ALTER TABLE "Wording" ADD COLUMN     "checkable" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "checker" TEXT,
ADD COLUMN     "details" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "exampleId" UUID,
ADD COLUMN     "family" TEXT,
ADD COLUMN     "meaning" BYTEA,
ADD COLUMN     "model" TEXT,
ADD COLUMN     "outdated" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "pinned" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "restrictedTo" UUID,
ADD COLUMN     "revision" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN     "threshold" DOUBLE PRECISION;

-- CreateTable
CREATE TABLE "LookAlike" (
    "signature" TEXT NOT NULL,
    "organizationId" UUID NOT NULL,
    "otherSignature" TEXT NOT NULL,
    "similarity" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "LookAlike_pkey" PRIMARY KEY ("signature","organizationId","otherSignature")
);

-- CreateTable
CREATE TABLE "Refusal" (
    "signature" TEXT NOT NULL,
    "organizationId" UUID NOT NULL,
    "otherSignature" TEXT NOT NULL,

    CONSTRAINT "Refusal_pkey" PRIMARY KEY ("signature","organizationId","otherSignature")
);

-- CreateTable
CREATE TABLE "GroupUpgrade" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "afterId" UUID,

    CONSTRAINT "GroupUpgrade_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "LookAlike_otherSignature_idx" ON "LookAlike"("otherSignature");

-- CreateIndex
CREATE INDEX "Wording_revision_idx" ON "Wording"("revision");

-- CreateIndex
CREATE INDEX "Wording_waiting" ON "Wording"("pinned" DESC, "exampleId") WHERE ((family IS NOT NULL) AND (meaning IS NULL));

-- CreateIndex
CREATE INDEX "Wording_recent" ON "Wording"("organizationId", "exampleId") WHERE (family IS NOT NULL);

-- Questions and blockers were grouped by topic. The server signs them anew, in the background.
UPDATE "Wording" w SET outdated = TRUE FROM "Group" g
WHERE g.id = w."groupId" AND g.kind IN ('question', 'blocker');

INSERT INTO "GroupUpgrade" (id) SELECT 1 WHERE EXISTS (SELECT FROM "Group");
