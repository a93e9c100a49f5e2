import { type Actor, type AgentActor, requireAgent } from "../access/actor";
import { HIDDEN_MARKER } from "../evidence/markers";
import { Masker } from "../evidence/masker";
import { withoutSecrets } from "../evidence/secrets";
import { Vault } from "../evidence/vault";
import type { Agent, Organization } from "../generated/prisma/client";
import { db } from "../platform/db";
import { parseInput } from "../platform/input/parse";
import { collapseWhitespace, shorten, toStorableText } from "../platform/text";
import { type Capability, capabilitiesOf, isAlwaysReviewed } from "../settings/capabilities";
import { MOST_TOOLS } from "../settings/schema";
import { toolsSchema } from "./schema";

const LONGEST_DESCRIPTION = 300;

interface Listed {
  name: string;
  description?: string;
}

/** A tool's name for pages, titles and notices, where nothing could reveal a hidden part. */
export function shownName(
  { organization }: AgentActor,
  tool: string,
  sensitive?: string[],
): string {
  const masked = new Masker(new Vault(), organization, sensitive).mask(tool, {}, [
    "action",
    "tool",
  ]);
  return toStorableText(masked.replace(HIDDEN_MARKER, "[hidden]"));
}

/** Lists tools on the agent's page. Past the most that it can have, new ones are left off. */
export async function noteTools(agent: AgentActor, tools: Listed[]): Promise<void> {
  const rows = tools.map(({ name, description }) => ({
    name: shownName(agent, name),
    description:
      description &&
      shorten(collapseWhitespace(toStorableText(withoutSecrets(description))), LONGEST_DESCRIPTION),
  }));
  await db().$executeRaw`
    WITH known AS (SELECT name FROM "Tool" WHERE "agentId" = ${agent.id}::uuid),
    listed AS (
      SELECT DISTINCT ON (name) name, description, name IN (TABLE known) AS "isKnown"
      FROM json_to_recordset(${JSON.stringify(rows)}::json) AS t(name text, description text)
    )
    INSERT INTO "Tool" AS t ("agentId", name, description)
    SELECT ${agent.id}::uuid, name, description
    FROM (SELECT *, row_number() OVER (PARTITION BY "isKnown") AS place FROM listed) numbered
    WHERE "isKnown" OR place + (SELECT count(*) FROM known) <= ${MOST_TOOLS}
    ORDER BY name
    ON CONFLICT ("agentId", name) DO UPDATE SET description = coalesce(excluded.description, t.description)`;
}

/** An agent says what tools it has. That permits nothing. */
export async function listTools(actor: Actor, body: unknown): Promise<{ listed: number }> {
  requireAgent(actor);
  const { tools } = parseInput(toolsSchema, body);
  await noteTools(actor, tools);
  return { listed: tools.length };
}

export interface AgentTool {
  name: string;
  description?: string | null;
  /** Absent until a manager has chosen. */
  capability?: Capability;
  isAlwaysReviewed: boolean;
}

/** Those that a manager has set, and those that the agent listed or called, by name. */
export async function toolsOf(organization: Organization, agent: Agent): Promise<AgentTool[]> {
  const seen = await db().tool.findMany({ where: { agentId: agent.id } });
  const descriptions = new Map(seen.map(({ name, description }) => [name, description]));
  const chosen = new Map(Object.entries(capabilitiesOf(agent)));
  const names = new Set([...chosen.keys(), ...descriptions.keys(), ...agent.irreversible]);
  return [...names].sort().map((name) => ({
    name,
    description: descriptions.get(name),
    capability: chosen.get(name),
    isAlwaysReviewed: isAlwaysReviewed(organization, name),
  }));
}
