import { z } from "zod";
import { now } from "../clock";
import { db, type Transaction } from "../db";
import { Problem } from "../errors";
import { publish } from "../events/publish";
import type { Agent, Organization } from "../generated/prisma/client";
import { type Author, record } from "../history";
import { newId } from "../ids";
import { listOf, oneOf } from "../input/fields";
import { exactObject } from "../input/objects";
import { parseInput } from "../input/parse";
import { type Actor, requireRole } from "./actor";
import { agentNameField } from "./fields";

export const EVIDENCE_FIELDS = [
  "goal",
  "summary",
  "trigger",
  "attempts",
  "suggestion",
  "preconditions",
] as const;

export type EvidenceField = (typeof EVIDENCE_FIELDS)[number];

export const agentSettingsSchema = exactObject({
  requiredEvidence: listOf("requiredEvidence", oneOf(EVIDENCE_FIELDS), { most: 20 })
    .optional()
    .describe("Fields without which this agent's escalations are refused. Alerts are exempt."),
});

export const agentSchema = z.object({
  name: z.string(),
  requiredEvidence: z.array(z.string()),
});

export async function ensureAgent(
  transaction: Transaction,
  author: Author & { organization: Organization },
  name: string,
): Promise<Agent> {
  const organizationId = author.organization.id;
  const { count } = await transaction.agent.createMany({
    data: { id: newId(), organizationId, name, createdAt: now() },
    skipDuplicates: true,
  });
  if (count > 0) await record(transaction, author, "agent_created", { detail: { name } });
  return transaction.agent.findFirstOrThrow({ where: { organizationId, name } });
}

export async function findAgent(actor: Actor, name: string): Promise<Agent> {
  const { data } = agentNameField.safeParse(name);
  const agent = await db().agent.findFirst({
    where: { organizationId: actor.organization.id, name: data ?? "" },
  });
  if (!agent) throw new Problem("not_found", "There is no agent of that name.");
  return agent;
}

export async function updateAgent(
  actor: Actor,
  name: string,
  input: unknown,
): Promise<z.output<typeof agentSchema>> {
  const { id } = await findAgent(actor, name);
  requireRole(actor, "manager");
  const data = parseInput(agentSettingsSchema, input);
  const agent = await db().$transaction(async (transaction) => {
    await record(transaction, actor, "agent_changed", { detail: { name, ...data } });
    return transaction.agent.update({ where: { id }, data });
  });
  publish("access");
  return agentSchema.parse(agent);
}
