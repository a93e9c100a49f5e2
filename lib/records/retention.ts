import { AWAITS_ACKNOWLEDGEMENT } from "../escalations/store/views";
import type { Escalation, Organization } from "../generated/prisma/client";
import { withGroupsLocked } from "../insights/grouping/move";
import { groupBatch } from "../insights/refresh";
import { daysAgo, HOUR_MS } from "../platform/clock";
import { db } from "../platform/db";
import { isShuttingDown } from "../platform/events/hub";
import { SYSTEM } from "../platform/history";
import { eraseRows } from "./erase";

// Each can hold a megabyte.
const BATCH = 50;

type Position = Pick<Escalation, "id" | "closedAt">;

const START: Position = { id: "00000000-0000-0000-0000-000000000000", closedAt: new Date(0) };

/** Returns where the batch ended, or nothing if there was no more to clear. */
function clearBatch({ id }: Organization, after: Position): Promise<Position | undefined> {
  return withGroupsLocked(async (transaction) => {
    // Read for each batch, so that turning retention off stops a sweep under way.
    const organization = await transaction.organization.findUniqueOrThrow({ where: { id } });
    if (!organization.retentionDays) return undefined;
    const before = daysAgo(organization.retentionDays);
    // An outcome that its agent has not seen, or needs the run's state to resume from, stays whole.
    const due = await transaction.$queryRaw<Position[]>`
      SELECT id, "closedAt" FROM "Escalation" e
      WHERE "organizationId" = ${id}::uuid AND filed AND erased IS NULL AND "closedAt" < ${before}
        AND ("closedAt", id) > (${after.closedAt}::timestamptz, ${after.id}::uuid)
        AND NOT (${AWAITS_ACKNOWLEDGEMENT} AND ("deliveredAt" IS NULL
          OR (SELECT state IS NOT NULL FROM "Evidence" WHERE "escalationId" = e.id)))
      ORDER BY "closedAt", id LIMIT ${BATCH} FOR NO KEY UPDATE SKIP LOCKED`;
    if (due.length === 0) return undefined;
    const rows = await transaction.escalation.findMany({
      where: { id: { in: due.map((one) => one.id) } },
    });
    const author = { ...SYSTEM, organization };
    await eraseRows(transaction, rows, { extent: "evidence", author, event: "cleared" });
    return due.at(-1);
  });
}

/** Clears the evidence that has outlived its organization's retention. Returns when to look again. */
export async function clearOldEvidence(): Promise<number | undefined> {
  const organizations = await db().organization.findMany({
    where: { retentionDays: { not: null } },
  });
  // A blocker is grouped by its summary, so that comes first.
  if (organizations.length > 0) await groupBatch();
  for (const organization of organizations) {
    let position: Position | undefined = START;
    while (position && !isShuttingDown()) position = await clearBatch(organization, position);
  }
  return organizations.length > 0 ? HOUR_MS : undefined;
}
