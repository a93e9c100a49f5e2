-- AlterTable
ALTER TABLE "User" ADD COLUMN     "predatesIdentities" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "SignOnIdentity" (
    "issuer" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "userId" UUID NOT NULL,

    CONSTRAINT "SignOnIdentity_pkey" PRIMARY KEY ("issuer","subject")
);

-- CreateIndex
CREATE UNIQUE INDEX "SignOnIdentity_userId_issuer_key" ON "SignOnIdentity"("userId", "issuer");

-- AddForeignKey
ALTER TABLE "SignOnIdentity" ADD CONSTRAINT "SignOnIdentity_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

UPDATE "User" SET "predatesIdentities" = true;
