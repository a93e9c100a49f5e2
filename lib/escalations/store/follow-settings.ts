import { type Agent, type Organization, Prisma } from "../../generated/prisma/client";
import type { Transaction } from "../../platform/db";
import { capabilitiesOf, capabilityFor, isRestricted } from "../../settings/capabilities";
import { targetsOf } from "../../settings/thresholds";

// Some columns are copied from the settings when an escalation is raised. These statements copy
// them again after a change, under the organization's lock.

/** Updates `dueAt` and `wasAllowed`. Closed escalations keep the values that they closed with. */
export async function restampPending(
  transaction: Transaction,
  organization: Organization,
  agent: Agent,
): Promise<void> {
  const targets = JSON.stringify(targetsOf(organization, agent));
  const dueAt = Prisma.sql`"createdAt" + (${targets}::json ->> urgency::text)::float8 * interval '1 second'`;
  const allowed = Object.keys(capabilitiesOf(agent)).filter(
    (tool) => capabilityFor(organization, agent, tool) === "allow",
  );
  await transaction.$executeRaw`
    UPDATE "Escalation" SET
      "dueAt" = ${dueAt}, version = version + 1,
      "nextStepAt" = CASE WHEN step = 0 AND "nextStepAt" = "dueAt" THEN ${dueAt} ELSE "nextStepAt" END,
      "wasAllowed" = kind = 'approval' AND tool = ANY(${allowed}::text[])
    WHERE id IN (
      SELECT id FROM "Escalation"
      WHERE "organizationId" = ${organization.id}::uuid AND status = 'pending'
        AND "agentId" = ${agent.id}::uuid
      ORDER BY id FOR NO KEY UPDATE)`;
}

/** The approvals that could be flagged and whose `exemption` differs from what the settings want. */
async function selectOutdated(
  transaction: Transaction,
  organization: Organization,
  agent: Agent,
): Promise<{ ids: Prisma.Sql; wanted: Prisma.Sql } | undefined> {
  const candidates = Prisma.sql`SELECT id, tool, exemption FROM "Escalation"
    WHERE "organizationId" = ${organization.id}::uuid AND "agentId" = ${agent.id}::uuid
      AND kind = 'approval' AND exemption IS DISTINCT FROM 'doubted' AND id IN (
        SELECT id FROM "Escalation" WHERE "organizationId" = ${organization.id}::uuid AND status = 'pending'
          AND "agentId" = ${agent.id}::uuid
        UNION ALL
        SELECT id FROM "Escalation" WHERE "organizationId" = ${organization.id}::uuid AND "agentId" = ${agent.id}::uuid
          AND (feedback <> '{}' OR "wasAllowed" OR bulk) AND (feedback <> '{}' OR "wasAllowed")
        UNION ALL
        SELECT c."escalationId" FROM "AgreedEscalation" c JOIN "Agreement" t ON t.id = c."agreementId"
        WHERE t."agentId" = ${agent.id}::uuid)`;
  const tools = await transaction.$queryRaw<{ tool: string }[]>`
    SELECT DISTINCT tool FROM (${candidates}) candidates`;
  if (tools.length === 0) return undefined;
  const restricted = tools.flatMap(({ tool }) =>
    isRestricted(organization, agent, tool) ? tool : [],
  );
  const wanted = Prisma.sql`CASE WHEN tool = ANY(${restricted}::text[]) THEN 'restricted_tool'::"Exemption" END`;
  const ids = Prisma.sql`SELECT id FROM (${candidates}) candidates WHERE exemption IS DISTINCT FROM ${wanted}`;
  return { ids, wanted };
}

/**
 * Brings `exemption` in line with the settings. Closed approvals follow too,
 * or a finding would argue for a tool that is now denied.
 */
export async function restampRestrictedTools(
  transaction: Transaction,
  organization: Organization,
  agent: Agent,
): Promise<void> {
  const outdated = await selectOutdated(transaction, organization, agent);
  if (!outdated) return;
  await transaction.$executeRaw`
    UPDATE "Escalation" SET exemption = ${outdated.wanted} WHERE id IN (
      SELECT id FROM "Escalation" WHERE id IN (${outdated.ids}) ORDER BY id FOR NO KEY UPDATE)`;
}

export async function hasOutdatedRestrictions(
  transaction: Transaction,
  organization: Organization,
  agent: Agent,
): Promise<boolean> {
  const outdated = await selectOutdated(transaction, organization, agent);
  return !!outdated && (await transaction.$executeRaw`${outdated.ids} LIMIT 1`) > 0;
}
