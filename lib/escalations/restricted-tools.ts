import { lockOrganization } from "../access/organizations";
import type { Agent, Organization } from "../generated/prisma/client";
import type { Transaction } from "../platform/db";
import { hasOutdatedRestrictions, restampRestrictedTools } from "./store/follow-settings";

/** For background work, whose copy of the settings may be old and must not undo a newer change. */
export async function repairRestrictedTools(
  transaction: Transaction,
  organization: Organization,
  agent: Agent,
): Promise<void> {
  if (!(await hasOutdatedRestrictions(transaction, organization, agent))) return;
  const current = await lockOrganization(transaction, organization.id);
  const where = { id: agent.id };
  await restampRestrictedTools(
    transaction,
    current,
    await transaction.agent.findUniqueOrThrow({ where }),
  );
}
