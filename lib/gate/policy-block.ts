import type { EscalationRow } from "../escalations/store/row";
import { isApproved, type PolicyBlock } from "../escalations/vocabulary";
import type { Agent, Organization } from "../generated/prisma/client";
import { db } from "../platform/db";
import { isAlwaysReviewed, isDenied, needsTwo } from "../settings/capabilities";
import { activeRules } from "../standing-answers/active";
import { isRefusal, listRuleDecisions, readForJudging } from "../standing-answers/judge";

/**
 * Why today's settings keep an unused approval from running, whatever they were when it was given.
 * Pass the agent's settings if they are in hand.
 */
export async function findPolicyBlock(
  row: EscalationRow,
  organization: Organization,
  known?: Pick<Agent, "capabilities">,
): Promise<PolicyBlock | undefined> {
  const isOpen = row.status === "pending" || isApproved(row.verdict);
  if (row.kind !== "approval" || !isOpen || row.redeemedAt || row.resultStatus) return undefined;
  const asked = readForJudging(row);
  const tool = asked.ask.action?.tool ?? "";
  const agent = known ?? (await db().agent.findUniqueOrThrow({ where: { id: row.agentId } }));
  if (isDenied(agent, tool)) return "denied";
  if (row.status === "pending") return undefined;
  if (needsTwo(organization, tool) && !row.firstApproval) return "needs_two";
  if (row.decidedByType === "user") return undefined;
  if (isAlwaysReviewed(organization, tool)) return "needs_person";
  const rules = await activeRules(organization.id, row.agentId);
  const isInForce = rules.some(({ id }) => id === row.decidedById);
  return isInForce && !listRuleDecisions(rules, asked).some(isRefusal) ? undefined : "rule_changed";
}
