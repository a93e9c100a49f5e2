-- CreateEnum
CREATE TYPE "Role" AS ENUM ('viewer', 'operator', 'manager', 'admin');

-- CreateEnum
CREATE TYPE "LinkPurpose" AS ENUM ('setup', 'invitation', 'password');

-- CreateEnum
CREATE TYPE "KeyKind" AS ENUM ('agent', 'fleet', 'member');

-- CreateEnum
CREATE TYPE "Kind" AS ENUM ('question', 'approval', 'blocker', 'alert', 'record');

-- CreateEnum
CREATE TYPE "Status" AS ENUM ('pending', 'decided', 'withdrawn', 'expired', 'recorded');

-- CreateEnum
CREATE TYPE "Urgency" AS ENUM ('high', 'normal', 'low');

-- CreateEnum
CREATE TYPE "Gap" AS ENUM ('authority', 'information', 'domain', 'capability');

-- CreateEnum
CREATE TYPE "Verdict" AS ENUM ('answer', 'approve', 'edit', 'reject', 'resume', 'stop', 'return');

-- CreateEnum
CREATE TYPE "ActorType" AS ENUM ('user', 'agent', 'rule', 'system');

-- CreateEnum
CREATE TYPE "ResultStatus" AS ENUM ('succeeded', 'failed', 'stale');

-- CreateEnum
CREATE TYPE "AssigneeType" AS ENUM ('user', 'team', 'agent');

-- CreateEnum
CREATE TYPE "ChannelType" AS ENUM ('webhook', 'slack', 'slack_app', 'pagerduty', 'email');

-- CreateEnum
CREATE TYPE "DeliveryStatus" AS ENUM ('pending', 'sent', 'failed', 'skipped');

-- CreateTable
CREATE TABLE "Installation" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "keyring" TEXT NOT NULL,

    CONSTRAINT "Installation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Organization" (
    "id" UUID NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "hiddenPaths" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "hideEmails" BOOLEAN NOT NULL DEFAULT false,
    "hidePhones" BOOLEAN NOT NULL DEFAULT false,
    "alwaysReview" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "targets" JSONB NOT NULL DEFAULT '{}',
    "thresholds" JSONB NOT NULL DEFAULT '{}',
    "routing" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "Organization_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "User" (
    "id" UUID NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "passwordHash" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Membership" (
    "organizationId" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "role" "Role" NOT NULL,
    "away" BOOLEAN NOT NULL DEFAULT false,
    "emailLevel" TEXT NOT NULL DEFAULT 'mine',
    "slackUser" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("organizationId","userId")
);

-- CreateTable
CREATE TABLE "SignIn" (
    "id" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "device" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "SignIn_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PasswordThrottle" (
    "email" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "PasswordThrottle_pkey" PRIMARY KEY ("email")
);

-- CreateTable
CREATE TABLE "OneTimeLink" (
    "id" UUID NOT NULL,
    "purpose" "LinkPurpose" NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "organizationId" UUID,
    "email" TEXT,
    "role" "Role",
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "OneTimeLink_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Agent" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "requiredEvidence" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "capabilities" JSONB NOT NULL DEFAULT '{}',
    "targets" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "Agent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "kind" "KeyKind" NOT NULL,
    "agentId" UUID,
    "userId" UUID,
    "test" BOOLEAN NOT NULL DEFAULT false,
    "tokenHash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "lastUsedAt" TIMESTAMPTZ(3),
    "revokedAt" TIMESTAMPTZ(3),

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Escalation" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "test" BOOLEAN NOT NULL,
    "version" INTEGER NOT NULL,
    "kind" "Kind" NOT NULL,
    "status" "Status" NOT NULL,
    "urgency" "Urgency" NOT NULL,
    "gap" "Gap",
    "title" TEXT NOT NULL,
    "tool" TEXT,
    "request" TEXT NOT NULL,
    "sealed" TEXT,
    "keyHash" TEXT,
    "askHash" TEXT NOT NULL,
    "runHash" TEXT,
    "occurrences" INTEGER NOT NULL,
    "supersedesId" UUID,
    "supersededById" UUID,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3),
    "closedAt" TIMESTAMPTZ(3),
    "labels" TEXT[],
    "confidence" DOUBLE PRECISION,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,
    "wasAllowed" BOOLEAN NOT NULL,
    "signature" TEXT,
    "groupId" UUID,
    "routeId" UUID,
    "routedBy" TEXT,
    "runbook" TEXT,
    "restrictedTo" UUID,
    "specialistId" UUID,
    "assigneeType" "AssigneeType",
    "assigneeId" UUID,
    "assigneeName" TEXT,
    "notified" TEXT[],
    "step" INTEGER NOT NULL,
    "nextStepAt" TIMESTAMPTZ(3),
    "verdict" "Verdict",
    "reply" TEXT,
    "decidedByType" "ActorType",
    "decidedById" UUID,
    "decidedByName" TEXT,
    "overridden" BOOLEAN,
    "overrideWay" TEXT,
    "feedback" TEXT[],
    "reviewMs" INTEGER,
    "editHash" TEXT,
    "deliveredAt" TIMESTAMPTZ(3),
    "acknowledgedAt" TIMESTAMPTZ(3),
    "redeemBy" TIMESTAMPTZ(3),
    "redeemedAt" TIMESTAMPTZ(3),
    "holderHash" TEXT,
    "resultStatus" "ResultStatus",
    "resultDetail" TEXT,
    "resultAt" TIMESTAMPTZ(3),

    CONSTRAINT "Escalation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Evidence" (
    "escalationId" UUID NOT NULL,
    "trigger" TEXT,
    "attempts" TEXT,
    "state" TEXT,

    CONSTRAINT "Evidence_pkey" PRIMARY KEY ("escalationId")
);

-- CreateTable
CREATE TABLE "FoldedKey" (
    "agentId" UUID NOT NULL,
    "keyHash" TEXT NOT NULL,
    "escalationId" UUID NOT NULL,

    CONSTRAINT "FoldedKey_pkey" PRIMARY KEY ("agentId","keyHash")
);

-- CreateTable
CREATE TABLE "HistoryEntry" (
    "id" BIGSERIAL NOT NULL,
    "organizationId" UUID,
    "escalationId" UUID,
    "event" TEXT NOT NULL,
    "actorType" "ActorType" NOT NULL,
    "actorId" UUID,
    "actorName" TEXT NOT NULL,
    "detail" TEXT,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "HistoryEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Group" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "kind" "Kind" NOT NULL,
    "title" TEXT NOT NULL,
    "family" TEXT,
    "meaning" BYTEA,
    "weight" INTEGER NOT NULL DEFAULT 0,
    "model" TEXT,
    "settled" BOOLEAN NOT NULL DEFAULT false,
    "revision" BIGINT NOT NULL DEFAULT 0,
    "repeats" JSONB,

    CONSTRAINT "Group_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Wording" (
    "signature" TEXT NOT NULL,
    "organizationId" UUID NOT NULL,
    "groupId" UUID NOT NULL,
    "text" TEXT NOT NULL,
    "options" TEXT NOT NULL,
    "example" TEXT NOT NULL,
    "answerable" BOOLEAN NOT NULL,

    CONSTRAINT "Wording_pkey" PRIMARY KEY ("signature","organizationId")
);

-- CreateTable
CREATE TABLE "Trust" (
    "organizationId" UUID NOT NULL,
    "subject" TEXT NOT NULL,
    "agreement" JSONB NOT NULL,

    CONSTRAINT "Trust_pkey" PRIMARY KEY ("organizationId","subject")
);

-- CreateTable
CREATE TABLE "StandingAnswer" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "agentId" UUID,
    "definition" TEXT NOT NULL,
    "ownerId" UUID NOT NULL,
    "ownerName" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3),
    "revokedAt" TIMESTAMPTZ(3),

    CONSTRAINT "StandingAnswer_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SettledFinding" (
    "organizationId" UUID NOT NULL,
    "id" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "finding" TEXT NOT NULL,
    "byName" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "SettledFinding_pkey" PRIMARY KEY ("organizationId","id")
);

-- CreateTable
CREATE TABLE "Team" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "Team_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TeamMember" (
    "teamId" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "userId" UUID NOT NULL,

    CONSTRAINT "TeamMember_pkey" PRIMARY KEY ("teamId","userId")
);

-- CreateTable
CREATE TABLE "Channel" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "type" "ChannelType" NOT NULL,
    "name" TEXT NOT NULL,
    "settings" TEXT NOT NULL,
    "agentId" UUID,
    "everything" BOOLEAN NOT NULL,
    "error" TEXT,
    "disabled" BOOLEAN NOT NULL DEFAULT false,
    "pausedUntil" TIMESTAMPTZ(3),
    "removedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Channel_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" UUID NOT NULL,
    "position" BIGSERIAL NOT NULL,
    "organizationId" UUID NOT NULL,
    "channelId" UUID NOT NULL,
    "escalationId" UUID,
    "event" TEXT NOT NULL,
    "recipient" TEXT,
    "letter" TEXT,
    "status" "DeliveryStatus" NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "retries" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "nextAttemptAt" TIMESTAMPTZ(3) NOT NULL,
    "leasedUntil" TIMESTAMPTZ(3),
    "sentAt" TIMESTAMPTZ(3),
    "sentWith" UUID,
    "reference" TEXT,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SlackClick" (
    "id" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "SlackClick_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Organization_slug_key" ON "Organization"("slug");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE INDEX "Membership_userId_idx" ON "Membership"("userId");

-- CreateIndex
CREATE INDEX "SignIn_userId_idx" ON "SignIn"("userId");

-- CreateIndex
CREATE INDEX "PasswordThrottle_since_idx" ON "PasswordThrottle"("since");

-- CreateIndex
CREATE UNIQUE INDEX "OneTimeLink_tokenHash_key" ON "OneTimeLink"("tokenHash");

-- CreateIndex
CREATE UNIQUE INDEX "Agent_organizationId_name_key" ON "Agent"("organizationId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Agent_id_organizationId_key" ON "Agent"("id", "organizationId");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_tokenHash_key" ON "ApiKey"("tokenHash");

-- CreateIndex
CREATE INDEX "ApiKey_organizationId_idx" ON "ApiKey"("organizationId");

-- CreateIndex
CREATE INDEX "Escalation_by_organization" ON "Escalation"("organizationId", "id");

-- CreateIndex
CREATE INDEX "Escalation_by_agent" ON "Escalation"("agentId", "id");

-- CreateIndex
CREATE INDEX "Escalation_inbox" ON "Escalation"("organizationId", "urgency", "id") WHERE (status = 'pending'::"Status");

-- CreateIndex
CREATE INDEX "Escalation_closed" ON "Escalation"("organizationId", "closedAt", "id") WHERE ("closedAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Escalation_outcomes" ON "Escalation"("agentId", "closedAt", "id") WHERE ((status = ANY (ARRAY['decided'::"Status", 'expired'::"Status"])) AND ("acknowledgedAt" IS NULL) AND ("supersededById" IS NULL));

-- CreateIndex
CREATE INDEX "Escalation_not_picked_up" ON "Escalation"("organizationId", "closedAt", "id") WHERE ((status = 'decided'::"Status") AND ("deliveredAt" IS NULL) AND ("acknowledgedAt" IS NULL) AND ("supersededById" IS NULL));

-- CreateIndex
CREATE INDEX "Escalation_expiry" ON "Escalation"("expiresAt") WHERE (("expiresAt" IS NOT NULL) AND (status = 'pending'::"Status"));

-- CreateIndex
CREATE INDEX "Escalation_same_call" ON "Escalation"("organizationId", "askHash", "id") WHERE (tool IS NOT NULL);

-- CreateIndex
CREATE INDEX "Escalation_same_edit" ON "Escalation"("organizationId", "editHash") WHERE ("editHash" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Escalation_outcome_unknown" ON "Escalation"("organizationId", "closedAt", "id") WHERE (("redeemedAt" IS NOT NULL) AND ("resultStatus" IS NULL));

-- CreateIndex
CREATE INDEX "Escalation_ungrouped" ON "Escalation"("id") WHERE (("groupId" IS NULL) AND (NOT test));

-- CreateIndex
CREATE INDEX "Escalation_by_group" ON "Escalation"("groupId", "id") WHERE ("groupId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Escalation_by_rule" ON "Escalation"("decidedById") WHERE ("decidedByType" = 'rule'::"ActorType");

-- CreateIndex
CREATE INDEX "Escalation_assigned" ON "Escalation"("assigneeId", "id") WHERE (("assigneeId" IS NOT NULL) AND (status = 'pending'::"Status"));

-- CreateIndex
CREATE INDEX "Escalation_by_specialist" ON "Escalation"("specialistId", "id") WHERE ("specialistId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Escalation_ladder" ON "Escalation"("nextStepAt") WHERE (("nextStepAt" IS NOT NULL) AND (status = 'pending'::"Status"));

-- CreateIndex
CREATE UNIQUE INDEX "Escalation_key" ON "Escalation"("agentId", "keyHash") WHERE ("keyHash" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "Escalation_pending_alert" ON "Escalation"("agentId", "test", "askHash") WHERE ((kind = 'alert'::"Kind") AND (status = 'pending'::"Status"));

-- CreateIndex
CREATE UNIQUE INDEX "Escalation_successor" ON "Escalation"("supersedesId") WHERE ("supersedesId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "HistoryEntry_escalationId_idx" ON "HistoryEntry"("escalationId");

-- CreateIndex
CREATE INDEX "Group_revision_idx" ON "Group"("revision");

-- CreateIndex
CREATE INDEX "Group_unread" ON "Group"("settled" DESC, "id") WHERE ((family IS NOT NULL) AND (model IS NULL));

-- CreateIndex
CREATE INDEX "Group_repeated" ON "Group"("organizationId") WHERE (repeats IS NOT NULL);

-- CreateIndex
CREATE INDEX "Wording_groupId_idx" ON "Wording"("groupId");

-- CreateIndex
CREATE INDEX "StandingAnswer_organizationId_idx" ON "StandingAnswer"("organizationId");

-- CreateIndex
CREATE UNIQUE INDEX "Team_organizationId_name_key" ON "Team"("organizationId", "name");

-- CreateIndex
CREATE INDEX "TeamMember_organizationId_userId_idx" ON "TeamMember"("organizationId", "userId");

-- CreateIndex
CREATE INDEX "Channel_organizationId_idx" ON "Channel"("organizationId");

-- CreateIndex
CREATE INDEX "Delivery_organizationId_id_idx" ON "Delivery"("organizationId", "id");

-- CreateIndex
CREATE INDEX "Delivery_escalationId_idx" ON "Delivery"("escalationId");

-- CreateIndex
CREATE INDEX "Delivery_pending" ON "Delivery"("channelId", "position") WHERE (status = 'pending'::"DeliveryStatus");

-- CreateIndex
CREATE INDEX "Delivery_sent" ON "Delivery"("channelId", "sentAt") WHERE (status = 'sent'::"DeliveryStatus");

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SignIn" ADD CONSTRAINT "SignIn_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "OneTimeLink" ADD CONSTRAINT "OneTimeLink_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Agent" ADD CONSTRAINT "Agent_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_organizationId_userId_fkey" FOREIGN KEY ("organizationId", "userId") REFERENCES "Membership"("organizationId", "userId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Escalation" ADD CONSTRAINT "Escalation_agentId_organizationId_fkey" FOREIGN KEY ("agentId", "organizationId") REFERENCES "Agent"("id", "organizationId") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Escalation" ADD CONSTRAINT "Escalation_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "Group"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Evidence" ADD CONSTRAINT "Evidence_escalationId_fkey" FOREIGN KEY ("escalationId") REFERENCES "Escalation"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FoldedKey" ADD CONSTRAINT "FoldedKey_escalationId_fkey" FOREIGN KEY ("escalationId") REFERENCES "Escalation"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HistoryEntry" ADD CONSTRAINT "HistoryEntry_escalationId_fkey" FOREIGN KEY ("escalationId") REFERENCES "Escalation"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Group" ADD CONSTRAINT "Group_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Wording" ADD CONSTRAINT "Wording_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "Group"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StandingAnswer" ADD CONSTRAINT "StandingAnswer_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Team" ADD CONSTRAINT "Team_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TeamMember" ADD CONSTRAINT "TeamMember_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TeamMember" ADD CONSTRAINT "TeamMember_organizationId_userId_fkey" FOREIGN KEY ("organizationId", "userId") REFERENCES "Membership"("organizationId", "userId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Channel" ADD CONSTRAINT "Channel_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_channelId_fkey" FOREIGN KEY ("channelId") REFERENCES "Channel"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_escalationId_fkey" FOREIGN KEY ("escalationId") REFERENCES "Escalation"("id") ON DELETE SET NULL ON UPDATE CASCADE;
