import { toPeople } from "../deliveries/audience";
import { applyChange, readCurrentRow } from "../escalations/change";
import type { EscalationRow } from "../escalations/store/row";
import { db } from "../platform/db";
import { SYSTEM } from "../platform/history";
import { directoryOf } from "../settings/directory";
import { organizationWithId } from "./ladder";
import { findAvailableAssignee } from "./match";
import { assignedTo, NO_LADDER, ownerOf, readRoutingContext } from "./route";
import type { Owner } from "./schema";

const PER_SWEEP = 200;

type Holder = Owner & Pick<EscalationRow, "organizationId" | "restrictedTo">;

async function rehome(id: string, from: string): Promise<void> {
  const row = await readCurrentRow(id);
  if (row?.status !== "pending" || row.assigneeId !== from) return;
  const context = await readRoutingContext(await organizationWithId(row.organizationId), row);
  const { directory } = context;
  const beforeClaim = row.claimedFrom ? (JSON.parse(row.claimedFrom) as Owner) : undefined;
  const owner =
    findAvailableAssignee(beforeClaim, directory, row.restrictedTo) ?? ownerOf(row, context);
  const set = assignedTo(owner);
  const outbox =
    row.test || row.step === NO_LADDER ? [] : toPeople({ ...row, ...set }, "raised", directory);
  await applyChange(
    row,
    { event: "rehomed", detail: { from: row.assigneeName, to: owner?.name }, set, outbox },
    SYSTEM,
  );
}

/** Hands back what waits on someone away or removed. Returns 0 while there may be more. */
export async function reassignUnowned(): Promise<number | undefined> {
  const holders = await db().$queryRaw<Holder[]>`
    SELECT DISTINCT "organizationId", "assigneeType" AS type, "assigneeId" AS id, "restrictedTo" FROM "Escalation"
    WHERE status = 'pending' AND "assigneeId" IS NOT NULL AND "assigneeType" <> 'agent'`;
  let moved = false;
  for (const { organizationId, restrictedTo, ...owner } of holders) {
    if (findAvailableAssignee(owner, await directoryOf(organizationId), restrictedTo)) continue;
    const stranded = await db().$queryRaw<{ id: string }[]>`
      SELECT id FROM "Escalation"
      WHERE status = 'pending' AND "assigneeId" = ${owner.id}::uuid AND "organizationId" = ${organizationId}::uuid
        AND "restrictedTo" IS NOT DISTINCT FROM ${restrictedTo}::uuid LIMIT ${PER_SWEEP}`;
    await Promise.all(stranded.map(({ id }) => rehome(id, owner.id)));
    moved = true;
  }
  return moved ? 0 : undefined;
}
