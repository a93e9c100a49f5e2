import type { Actor } from "../access/actor";
import type { Organization } from "../generated/prisma/client";
import type { Transaction } from "../platform/db";
import { publish } from "../platform/events/publish";
import { isSameValue, type Seen } from "../platform/input/rebase";
import { changeAgent } from "../settings/agent";
import { changeOrganizationPolicy } from "../settings/organization";
import type { AgentInOrganization } from "../settings/save";
import type { AgentSettings, OrganizationSettings } from "../settings/schema";
import { restampPending, restampRestrictedTools } from "./store/follow-settings";

// These changes of settings also update escalations, which lib/settings may not import.

/** The organization's settings from which an escalation's columns are derived. */
const STAMPED_SETTINGS = ["targets", "alwaysReview", "twoPerson"] as const;

async function restampAgent(
  transaction: Transaction,
  { organization, agent }: AgentInOrganization,
): Promise<void> {
  await restampPending(transaction, organization, agent);
  await restampRestrictedTools(transaction, organization, agent);
}

async function restampOrganization(
  transaction: Transaction,
  organization: Organization,
  before: Organization,
): Promise<void> {
  if (STAMPED_SETTINGS.every((name) => isSameValue(organization[name], before[name]))) return;
  const agents = await transaction.agent.findMany({ where: { organizationId: organization.id } });
  for (const agent of agents) await restampAgent(transaction, { organization, agent });
}

export async function updateAgent(
  actor: Actor,
  name: string,
  input: unknown,
  seen?: Seen,
): Promise<AgentSettings> {
  const settings = await changeAgent(actor, name, input, { seen, followUp: restampAgent });
  publish("ladder");
  return settings;
}

export async function updateOrganizationPolicy(
  actor: Actor,
  input: unknown,
  seen?: Seen,
): Promise<OrganizationSettings> {
  const settings = await changeOrganizationPolicy(actor, input, {
    seen,
    followUp: restampOrganization,
  });
  publish("ladder");
  return settings;
}
