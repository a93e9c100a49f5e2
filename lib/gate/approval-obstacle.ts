import type { AgentActor } from "../access/actor";
import { messageForBlocked } from "../escalations/message";
import type { EscalationRow } from "../escalations/store/row";
import { isApproved, isOnHold } from "../escalations/vocabulary";
import { now } from "../platform/clock";
import type { ProblemCode } from "../platform/errors";
import { findPolicyBlock } from "./policy-block";

export type Obstacle = [ProblemCode, string];

export function findOwnObstacle(row: EscalationRow): Obstacle | undefined {
  if (row.supersededById) return ["approval_void", "Another escalation has replaced this one."];
  if (!isApproved(row.verdict)) return ["not_approved", "No one has approved this call."];
  if (row.resultStatus === "stale") return ["approval_void", "It was reported stale."];
  if (row.redeemedAt) return ["already_redeemed", "The approval was already taken."];
  if (row.erased === "everything") return ["approval_void", "An admin has erased the call."];
  if (row.redeemBy && row.redeemBy <= now()) return ["approval_void", "The approval has lapsed."];
  return undefined;
}

/** Why this row cannot be redeemed, if it cannot. */
export async function findObstacle(
  agent: AgentActor,
  row: EscalationRow,
): Promise<Obstacle | undefined> {
  const own = findOwnObstacle(row);
  if (own) return own;
  const block = await findPolicyBlock(row, agent.organization, agent);
  if (block) return ["approval_void", messageForBlocked(row.id, block)];
  if (isOnHold(row)) {
    return ["approval_held", "It came from a backup, and a person must confirm that it is unused."];
  }
  return undefined;
}
