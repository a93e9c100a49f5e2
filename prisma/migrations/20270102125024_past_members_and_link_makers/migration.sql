-- AlterTable
ALTER TABLE "OneTimeLink" ADD COLUMN     "madeById" UUID;

-- AlterTable
ALTER TABLE "User" ADD COLUMN     "unverified" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "PastMembership" (
    "organizationId" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "joinedAt" TIMESTAMPTZ(3) NOT NULL,
    "removedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "PastMembership_pkey" PRIMARY KEY ("organizationId","userId","removedAt")
);


-- The history says who was removed, who made each invitation, and whose account began with one.
CREATE TEMPORARY TABLE membership_events ON COMMIT DROP AS
SELECT h.id, h."organizationId", h.event, h."actorId", h.at,
  COALESCE(h.detail::json ->> 'email', u.email) AS email
FROM "HistoryEntry" h LEFT JOIN "User" u ON u.id = h."actorId"
WHERE h."escalationId" IS NULL
  AND h.event IN ('organization_created', 'invited', 'joined', 'role_set', 'member_removed');

INSERT INTO "PastMembership" ("organizationId", "userId", "joinedAt", "removedAt")
SELECT r."organizationId", u.id, (
  SELECT min(j.at) FROM membership_events j
  WHERE (j."organizationId", j.email) = (r."organizationId", r.email) AND j.event <> 'invited' AND j.id <= r.id
    AND NOT EXISTS (
      SELECT FROM membership_events earlier
      WHERE (earlier."organizationId", earlier.email, earlier.event) = (r."organizationId", r.email, r.event)
        AND earlier.id >= j.id AND earlier.id < r.id)
), r.at
FROM membership_events r JOIN "User" u ON u.email = r.email
WHERE r.event = 'member_removed'
ON CONFLICT DO NOTHING;

UPDATE "OneTimeLink" l SET "madeById" = (
  SELECT e."actorId" FROM membership_events e
  WHERE e.event = 'invited' AND (e."organizationId", e.email) = (l."organizationId", l.email)
  ORDER BY e.id DESC LIMIT 1
) WHERE purpose = 'invitation';

DELETE FROM "OneTimeLink" l WHERE purpose = 'invitation' AND NOT EXISTS (
  SELECT FROM "Membership" m
  WHERE (m."organizationId", m."userId") = (l."organizationId", l."madeById") AND m.role = 'admin'
);

UPDATE "User" u SET unverified = true WHERE "passwordHash" IS NOT NULL AND EXISTS (
  SELECT FROM membership_events e WHERE e.event = 'invited' AND e.email = u.email AND e.at <= u."createdAt"
);
