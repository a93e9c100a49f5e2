import type pg from "pg";

// Also those still pending, whose reviewers are warned: they may have been approved since.
const HOLD_APPROVALS = `
  UPDATE "Escalation" SET "restoredAt" = now(), version = version + 1
  WHERE kind = 'approval' AND (status = 'pending' OR verdict IN ('approve', 'edit'))
    AND "redeemedAt" IS NULL AND "resultStatus" IS NULL AND "supersededById" IS NULL
    AND ("redeemBy" IS NULL OR "redeemBy" > now()) AND erased IS DISTINCT FROM 'everything'
    -- Promptise uses an approval up by collecting it.
    AND NOT ("acknowledgedAt" IS NOT NULL AND request LIKE '%"key":"promptise/%')
  RETURNING status`;

/** After a restore. Returns how many approvals a person must now confirm. */
export async function holdUnusedApprovals(client: pg.Client): Promise<number> {
  const { rows } = await client.query<{ status: string }>(HOLD_APPROVALS);
  return rows.filter(({ status }) => status === "decided").length;
}
