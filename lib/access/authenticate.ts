import { z } from "zod";
import type { KeyKind, Organization } from "../generated/prisma/client";
import { inBackground } from "../platform/background";
import { now } from "../platform/clock";
import { db } from "../platform/db";
import { invalid, Problem } from "../platform/errors";
import { isCutOff } from "../platform/events/hub";
import { SYSTEM } from "../platform/history";
import { parseInput } from "../platform/input/parse";
import { followRestore } from "../platform/keyring";
import { runSeriallyOrRefuse } from "../platform/run-serially";
import type { Actor, AgentActor } from "./actor";
import { ensureAgent } from "./agents";
import { cachedUntilSettingsChange } from "./cache";
import { agentNameField } from "./fields";
import { findMemberActor } from "./member";
import { hashToken } from "./tokens";

export const AGENT_HEADER = "Holdpoint-Agent";

const agentHeader = z.object({ [AGENT_HEADER]: agentNameField });

/** The agent of that name, created if new, for a key that speaks for many. */
export async function ensureFleetAgent(
  organization: Organization,
  name: string,
): Promise<AgentActor> {
  const agent =
    (await db().agent.findFirst({ where: { organizationId: organization.id, name } })) ??
    (await db().$transaction((transaction) =>
      ensureAgent(transaction, { ...SYSTEM, organization }, name),
    ));
  return { ...agent, type: "agent", organization, test: false, fleet: true };
}

const UNKNOWN = "This key is unknown, or was revoked.";

const STRANGERS = { longest: 500, refusal: "Too many unknown keys are being tried." };

/** Keys that worked when last read. The rest share one connection, so wrong ones crowd no one out. */
const familiar = new Set<string>();

async function findKey(tokenHash: string, kinds: KeyKind[]) {
  const read = () =>
    db().apiKey.findFirst({
      where: { tokenHash, kind: { in: kinds }, revokedAt: null },
      include: { organization: true, agent: true },
    });
  const isQueued = !familiar.has(tokenHash) && !isCutOff();
  const key = await (isQueued ? runSeriallyOrRefuse("unknown keys", STRANGERS, read) : read());
  if (!key) {
    familiar.delete(tokenHash);
    throw new Problem("unauthenticated", UNKNOWN);
  }
  familiar.add(tokenHash);
  await followRestore();
  const used = db().apiKey.updateMany({ where: { id: key.id }, data: { lastUsedAt: now() } });
  inBackground("note a key's use", used);
  return key;
}

async function findActor(tokenHash: string, header?: string): Promise<Actor> {
  const { organization, agent, test, userId } = await findKey(tokenHash, [
    "agent",
    "fleet",
    "member",
  ]);
  if (userId) {
    const member = await findMemberActor({ organizationId: organization.id, userId });
    if (!member) throw new Problem("unauthenticated", UNKNOWN);
    return member;
  }
  const named = header && parseInput(agentHeader, { [AGENT_HEADER]: header })[AGENT_HEADER];
  if (!agent) {
    if (!named)
      throw invalid(AGENT_HEADER, "A fleet key needs this header, with the agent's name.");
    return ensureFleetAgent(organization, named);
  }
  if (named && named !== agent.name) {
    throw new Problem("forbidden", `This key is for ${agent.name} alone. Use a fleet key.`);
  }
  return { ...agent, type: "agent", organization, test, fleet: false };
}

// A key's last use is noted each time it is read afresh.
const cachedActor = cachedUntilSettingsChange(findActor);

export function authenticateKey(token: string, agentName?: string): Promise<Actor> {
  return cachedActor(hashToken(token), agentName);
}

const cachedHook = cachedUntilSettingsChange((tokenHash: string) => findKey(tokenHash, ["hook"]));

/** A hook token is good for its URL alone. */
export function authenticateHook(
  token: string,
): Promise<{ id: string; organization: Organization }> {
  return cachedHook(hashToken(token));
}
