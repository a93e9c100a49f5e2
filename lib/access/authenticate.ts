import { z } from "zod";
import { inBackground } from "../background";
import { now } from "../clock";
import { db } from "../db";
import { invalid, Problem } from "../errors";
import type { Organization } from "../generated/prisma/client";
import { SYSTEM } from "../history";
import { parseInput } from "../input/parse";
import type { Actor, AgentActor } from "./actor";
import { ensureAgent } from "./agents";
import { cachedUntilAccessChanges } from "./cache";
import { agentNameField } from "./fields";
import { findMemberActor } from "./member";
import { hashToken } from "./tokens";

export const AGENT_HEADER = "Holdpoint-Agent";

const agentHeader = z.object({ [AGENT_HEADER]: agentNameField });

async function fleetAgent(organization: Organization, name?: string): Promise<AgentActor> {
  if (!name) throw invalid(AGENT_HEADER, "A fleet key needs this header, with the agent's name.");
  const agent =
    (await db().agent.findFirst({ where: { organizationId: organization.id, name } })) ??
    (await db().$transaction((transaction) =>
      ensureAgent(transaction, { ...SYSTEM, organization }, name),
    ));
  return { ...agent, type: "agent", organization, test: false, fleet: true };
}

async function findActor(tokenHash: string, header?: string): Promise<Actor> {
  const key = await db().apiKey.findFirst({
    where: { tokenHash, revokedAt: null },
    include: { organization: true, agent: true },
  });
  const member =
    key?.userId &&
    (await findMemberActor({ organizationId: key.organizationId, userId: key.userId }));
  if (!key || (key.kind === "member" && !member)) {
    throw new Problem("unauthenticated", "This key is unknown, or was revoked.");
  }
  const { id, organization, agent, test } = key;
  const used = db().apiKey.updateMany({ where: { id }, data: { lastUsedAt: now() } });
  inBackground("note a key's use", used);

  if (member) return member;
  const named = header && parseInput(agentHeader, { [AGENT_HEADER]: header })[AGENT_HEADER];
  if (!agent) return fleetAgent(organization, named);
  if (named && named !== agent.name) {
    throw new Problem("forbidden", `This key is for ${agent.name} alone. Use a fleet key.`);
  }
  return { ...agent, type: "agent", organization, test, fleet: false };
}

// A key's last use is noted each time it is read afresh.
const cachedActor = cachedUntilAccessChanges(findActor);

export function authenticateKey(token: string, agentName?: string): Promise<Actor> {
  return cachedActor(hashToken(token), agentName);
}
