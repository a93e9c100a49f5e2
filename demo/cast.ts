import type { AgentActor, MemberActor } from "@/lib/access/actor";
import { authenticateKey } from "@/lib/access/authenticate";
import { addMember, issueKey } from "@/lib/access/commands";
import { BILLING } from "./agents/billing";
import { DEPLOY } from "./agents/deploy";
import { SUPPORT } from "./agents/support";

export const SCENARIOS = [...BILLING, ...DEPLOY, ...SUPPORT];

const ORGANIZATION = "Oak and Iron";
export const ADMIN_EMAIL = "admin@example.com";

const PEOPLE = [
  { email: ADMIN_EMAIL, name: "Demo Admin", role: "admin" },
  { email: "mina@example.com", name: "Mina", role: "manager" },
  { email: "omar@example.com", name: "Omar", role: "operator" },
  { email: "priya@example.com", name: "Priya", role: "operator" },
];

export interface Cast {
  admin: MemberActor;
  reviewers: MemberActor[];
  agent: (name: string) => AgentActor;
}

/** A fictional furniture shop, with its people and agents. */
export async function assembleCast(password: string): Promise<Cast> {
  const org = ORGANIZATION;
  const members: MemberActor[] = [];
  for (const person of PEOPLE) {
    await addMember({ org, ...person, password: person.role === "admin" ? password : undefined });
    members.push(
      (await authenticateKey(await issueKey({ org, member: person.email }))) as MemberActor,
    );
  }
  const agents = new Map<string, AgentActor>();
  for (const agent of new Set(SCENARIOS.map((scenario) => scenario.agent))) {
    agents.set(agent, (await authenticateKey(await issueKey({ org, agent }))) as AgentActor);
  }
  const [admin, ...reviewers] = members as [MemberActor, ...MemberActor[]];
  return { admin, reviewers, agent: (name) => agents.get(name) as AgentActor };
}
