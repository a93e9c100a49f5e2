import type { Agent, Organization } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { db, type Transaction } from "../platform/db";
import { invalid, Problem } from "../platform/errors";
import { type Author, recordHistory } from "../platform/history";
import { newId } from "../platform/ids";
import type { Actor } from "./actor";
import { agentNameField } from "./fields";

export async function ensureAgent(
  transaction: Transaction,
  author: Author & { organization: Organization },
  name: string,
  { mustBeNew = false } = {},
): Promise<Agent> {
  const organizationId = author.organization.id;
  const { count } = await transaction.agent.createMany({
    data: { id: newId(), organizationId, name, createdAt: now() },
    skipDuplicates: true,
  });
  if (count === 0 && mustBeNew) {
    throw invalid(
      "agent",
      `There is already an agent named ${name}. Choose another name, or make a key on that agent's Settings tab.`,
    );
  }
  if (count > 0) await recordHistory(transaction, author, "agent_created", { detail: { name } });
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
