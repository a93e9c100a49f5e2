-- AlterTable
ALTER TABLE "Group" ADD COLUMN     "mergedIntoId" UUID;

-- CreateIndex
CREATE INDEX "Group_merged" ON "Group"("mergedIntoId") WHERE ("mergedIntoId" IS NOT NULL);
