import type { Transaction } from "../db";
import { type Agent, type Organization, Prisma } from "../generated/prisma/client";
import { isRestricted } from "./capabilities";

/**
 * Brings `exemption` in line with the settings, on every approval that could be flagged as
 * should_have_acted. Closed ones follow too, or a finding would argue for a tool that is now denied.
 */
export async function restampRestrictedTools(
  transaction: Transaction,
  organization: Organization,
  agent: Agent,
): Promise<void> {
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
  if (tools.length === 0) return;
  const restricted = tools.flatMap(({ tool }) =>
    isRestricted(organization, agent, tool) ? tool : [],
  );
  const wanted = Prisma.sql`CASE WHEN tool = ANY(${restricted}::text[]) THEN 'restricted_tool'::"Exemption" END`;
  await transaction.$executeRaw`
    UPDATE "Escalation" SET exemption = ${wanted} WHERE id IN (
      SELECT id FROM "Escalation"
      WHERE id IN (SELECT id FROM (${candidates}) candidates WHERE exemption IS DISTINCT FROM ${wanted})
      ORDER BY id FOR NO KEY UPDATE)`;
}
