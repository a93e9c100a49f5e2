import { db } from "../db";
import { Vault } from "../evidence/vault";
import type { Agent, Organization } from "../generated/prisma/client";
import { isAlwaysReviewed, isDenied, needsTwo } from "../policy/capabilities";
import type { Row } from "./store/row";
import { isApproved, type PolicyBlock } from "./vocabulary";

function isUnused(row: Row): boolean {
  const isOpen = row.status === "pending" || isApproved(row.verdict);
  return row.kind === "approval" && isOpen && !row.redeemedAt && !row.resultStatus;
}

/** Why today's settings keep an unused approval from running, whatever they were when it was given. */
export function findPolicyBlock(
  row: Row,
  organization: Organization,
  agent: Pick<Agent, "capabilities">,
): PolicyBlock | undefined {
  if (!isUnused(row)) return undefined;
  const tool = new Vault(row.sealed).restoreText(row.tool ?? "");
  if (isDenied(agent, tool)) return "denied";
  if (row.status === "pending") return undefined;
  if (needsTwo(organization, tool) && !row.firstApproval) return "needs_two";
  const isByPerson = row.decidedByType === "user";
  return !isByPerson && isAlwaysReviewed(organization, tool) ? "needs_person" : undefined;
}

/** The same, for a caller that does not have the agent's settings in hand. */
export async function readPolicyBlock(
  row: Row,
  organization: Organization,
): Promise<PolicyBlock | undefined> {
  if (!isUnused(row)) return undefined;
  const agent = await db().agent.findUniqueOrThrow({ where: { id: row.agentId } });
  return findPolicyBlock(row, organization, agent);
}
