import { z } from "zod";
import { inBackground } from "../background";
import { now } from "../clock";
import { db } from "../db";
import { invalid, Problem } from "../errors";
import { listen } from "../events/hub";
import type { Organization } from "../generated/prisma/client";
import { SYSTEM } from "../history";
import { parseInput } from "../input/parse";
import { singleton } from "../singleton";
import type { Actor, AgentActor } from "./actor";
import { ensureAgent } from "./agents";
import { agentNameField } from "./fields";
import { asPerson } from "./sign-ins";
import { hashToken } from "./tokens";

export const AGENT_HEADER = "Holdpoint-Agent";

// Any change of access empties the cache. This bounds a lost notification, and times "last used".
const CACHE_MS = 5000;

const agentHeader = z.object({ [AGENT_HEADER]: agentNameField });

const cache = singleton("actors", () => {
  const actors = new Map<string, Promise<Actor>>();
  listen("access", () => actors.clear());
  setInterval(() => actors.clear(), CACHE_MS).unref();
  return actors;
});

async function fleetAgent(organization: Organization, name?: string): Promise<AgentActor> {
  if (!name) throw invalid(AGENT_HEADER, "A fleet key needs this header, with the agent's name.");
  const agent =
    (await db().agent.findFirst({ where: { organizationId: organization.id, name } })) ??
    (await db().$transaction((transaction) =>
      ensureAgent(transaction, { ...SYSTEM, organization }, name),
    ));
  return { ...agent, type: "agent", organization, test: false };
}

async function findActor(tokenHash: string, header?: string): Promise<Actor> {
  const key = await db().apiKey.findFirst({
    where: { tokenHash, revokedAt: null },
    include: { organization: true, agent: true, membership: { include: { user: true } } },
  });
  if (!key || (key.kind === "member" && !key.membership)) {
    throw new Problem("unauthenticated", "This key is unknown, or was revoked.");
  }
  const { id, organization, agent, membership, test } = key;
  const used = db().apiKey.updateMany({ where: { id }, data: { lastUsedAt: now() } });
  inBackground("note a key's use", used);

  if (membership) return { ...asPerson(membership.user), organization, role: membership.role };
  const named = header && parseInput(agentHeader, { [AGENT_HEADER]: header })[AGENT_HEADER];
  if (!agent) return fleetAgent(organization, named);
  if (named && named !== agent.name) {
    throw new Problem("forbidden", `This key is for ${agent.name} alone. Use a fleet key.`);
  }
  return { ...agent, type: "agent", organization, test };
}

export function authenticateKey(token: string, agentName?: string): Promise<Actor> {
  const tokenHash = hashToken(token);
  const entry = `${tokenHash} ${agentName ?? ""}`;
  let actor = cache().get(entry);
  if (!actor) {
    actor = findActor(tokenHash, agentName);
    cache().set(entry, actor);
    actor.catch(() => cache().delete(entry));
  }
  return actor;
}
