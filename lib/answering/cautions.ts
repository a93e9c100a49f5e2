import type { EscalationRow } from "../escalations/store/row";
import { POLICY_BLOCKS } from "../escalations/vocabulary";
import { findPolicyBlock } from "../gate/policy-block";
import type { Organization } from "../generated/prisma/client";

/** What a person must be told before they approve this, wherever they answer it. */
export async function listCautions(
  row: EscalationRow,
  organization: Organization,
): Promise<string[]> {
  const block = await findPolicyBlock(row, organization);
  return [
    ...(block ? [POLICY_BLOCKS[block]] : []),
    ...(row.restoredAt
      ? ["This escalation came from a backup, and its call may have run since."]
      : []),
  ];
}
