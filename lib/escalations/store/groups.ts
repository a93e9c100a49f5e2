// A group is no part of an escalation's state, so none of these changes its version.
import { Prisma } from "../../generated/prisma/client";
import type { Transaction } from "../../platform/db";

interface Signed {
  id: string;
  signature: string;
}

/** Gives each its wording's group, and returns those groups. A row in use is left for the next batch. */
export async function writeFirstGroups(
  transaction: Transaction,
  signed: Signed[],
): Promise<string[]> {
  const ids = signed.map(({ id }) => id);
  const signatures = signed.map(({ signature }) => signature);
  const stamped = await transaction.$queryRaw<{ groupId: string }[]>`
    WITH free AS (
      SELECT id FROM "Escalation" WHERE id = ANY(${ids}::uuid[]) AND "groupId" IS NULL
      FOR NO KEY UPDATE SKIP LOCKED)
    UPDATE "Escalation" e SET signature = s.signature, "groupId" = (
      SELECT "groupId" FROM "Wording" w WHERE w.signature = s.signature AND w."organizationId" = e."organizationId")
    FROM unnest(${ids}::uuid[], ${signatures}::text[]) AS s(id, signature)
    WHERE e.id = s.id AND e.id = ANY(ARRAY(SELECT id FROM free))
    RETURNING e."groupId"`;
  return stamped.map(({ groupId }) => groupId);
}

/** Each moves to its new wording's group, unless it stays. Returns where each now is. */
export function rewriteSignatures(
  transaction: Transaction,
  changes: (Signed & { stays: boolean })[],
): Promise<{ id: string; groupId: string }[]> {
  const ids = changes.map(({ id }) => id);
  return transaction.$queryRaw`
    WITH locked AS (SELECT id FROM "Escalation" WHERE id = ANY(${ids}::uuid[]) ORDER BY id FOR NO KEY UPDATE)
    UPDATE "Escalation" e SET signature = c.signature, "groupId" = CASE WHEN c.stays THEN e."groupId" ELSE (
      SELECT "groupId" FROM "Wording" w WHERE w.signature = c.signature AND w."organizationId" = e."organizationId") END
    FROM json_to_recordset(${JSON.stringify(changes)}::json) AS c(id uuid, signature text, stays boolean)
    WHERE e.id = c.id AND e.id = ANY(ARRAY(SELECT id FROM locked))
    RETURNING e.id, e."groupId"`;
}

export async function moveEscalation(
  transaction: Transaction,
  id: string,
  groupId: string,
): Promise<void> {
  await transaction.escalation.updateMany({ where: { id }, data: { groupId } });
}

/** Moves those of one wording, or without a signature all that the group holds. */
export async function moveEscalations(
  transaction: Transaction,
  { from, to, signature }: { from: string; to: string; signature?: string },
): Promise<void> {
  const worded = signature ? Prisma.sql`signature = ${signature}` : Prisma.sql`TRUE`;
  // Those that agents may still write come last, so that they are locked only for a moment.
  for (const stage of [Prisma.sql`filed`, Prisma.sql`TRUE`]) {
    await transaction.$executeRaw`
      UPDATE "Escalation" SET "groupId" = ${to}::uuid WHERE id = ANY(ARRAY(
        SELECT id FROM "Escalation" WHERE "groupId" = ${from}::uuid AND ${worded} AND ${stage}
        ORDER BY id FOR NO KEY UPDATE))`;
  }
}
