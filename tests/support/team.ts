import { randomUUID } from "node:crypto";
import type { AgentActor, MemberActor } from "@/lib/access/actor";
import { authenticateKey } from "@/lib/access/authenticate";
import { addMember, issueKey } from "@/lib/access/commands";
import type { Role } from "@/lib/generated/prisma/enums";
import { clientFor } from "./client";

async function holderOf<Actor>(key: string) {
  return { ...clientFor(key), actor: (await authenticateKey(key)) as Actor };
}

/**
 * An organization of its own, with the admin Ada and the agent billing-bot. Each is an HTTP client
 * that also carries its `actor`, for operations that only the console calls.
 */
export async function createTeam() {
  const org = `acme-${randomUUID().slice(0, 8)}`;

  async function newMember(role: Role, name: string = role) {
    const email = `${name.toLowerCase()}@${org}.example`;
    await addMember({ org, email, role, name });
    return holderOf<MemberActor>(await issueKey({ org, member: email }));
  }

  async function newAgent(name: string, { test = false } = {}) {
    return holderOf<AgentActor>(await issueKey({ org, agent: name, test }));
  }

  const member = await newMember("admin", "Ada");
  const agent = await newAgent("billing-bot");

  /** Raises and answers. Returns the escalation as the member then sees it. */
  async function decided(request: unknown, answer: unknown) {
    return member.perform("answer", (await agent.raise(request)).id, answer);
  }

  return { org, member, agent, newMember, newAgent, decided };
}
