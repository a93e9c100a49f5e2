import { lockOrganization } from "../access/organizations";
import { type Agent, type Organization, Prisma } from "../generated/prisma/client";
import type { Transaction } from "../platform/db";
import { isRestricted } from "../settings/capabilities";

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
        UNION ALL
        SELECT id FROM "Escalation" WHERE "organizationId" = ${organization.id}::uuid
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
 * Brings `exemption` in line with the settings, under the organization's lock. Closed approvals
 * follow too, or a finding would argue for a tool that is now denied.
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

/** For background work, whose copy of the settings may be old and must not undo a newer change. */
export async function repairRestrictedTools(
  transaction: Transaction,
  organization: Organization,
  agent: Agent,
): Promise<void> {
  const outdated = await selectOutdated(transaction, organization, agent);
  if (!outdated || (await transaction.$executeRaw`${outdated.ids} LIMIT 1`) === 0) return;
  const current = await lockOrganization(transaction, organization.id);
  const where = { id: agent.id };
  await restampRestrictedTools(
    transaction,
    current,
    await transaction.agent.findUniqueOrThrow({ where }),
  );
}
