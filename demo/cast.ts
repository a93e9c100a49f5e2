import type { Actor, AgentActor, MemberActor } from "@/lib/access/actor";
import { authenticateKey } from "@/lib/access/authenticate";
import { addMember, issueKey } from "@/lib/access/commands";
import { updateAgent, updateOrganizationPolicy } from "@/lib/escalations/update-settings";
import { BILLING } from "./agents/billing";
import { DEPLOY } from "./agents/deploy";
import { SUPPORT } from "./agents/support";
import { GATED_AGENT, setUpGate } from "./gates";
import { setUpRouting } from "./routing";

export const SCENARIOS = [...BILLING, ...DEPLOY, ...SUPPORT];

const ORGANIZATION = "Oak and Iron";
export const ADMIN_EMAIL = "admin@example.com";

export const SPECIALIST = "support-expert";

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

/** A fictional furniture shop, with its people and agents. An actor carries the settings it was read under. */
export async function assembleCast(password: string): Promise<() => Promise<Cast>> {
  const org = ORGANIZATION;
  const memberKeys: string[] = [];
  for (const person of PEOPLE) {
    await addMember({ org, ...person, password: person.role === "admin" ? password : undefined });
    memberKeys.push(await issueKey({ org, member: person.email }));
  }
  const agentKeys: string[] = [];
  for (const agent of new Set([
    SPECIALIST,
    GATED_AGENT,
    ...SCENARIOS.map((scenario) => scenario.agent),
  ])) {
    agentKeys.push(await issueKey({ org, agent }));
  }
  async function currentCast(): Promise<Cast> {
    const actorsOf = (keys: string[]): Promise<Actor[]> =>
      Promise.all(keys.map((key) => authenticateKey(key)));
    const [admin, ...reviewers] = (await actorsOf(memberKeys)) as [MemberActor, ...MemberActor[]];
    const agents = await actorsOf(agentKeys);
    return {
      admin,
      reviewers,
      agent: (name) => agents.find((agent) => agent.name === name) as AgentActor,
    };
  }
  const { admin, reviewers, agent } = await currentCast();
  await updateOrganizationPolicy(admin, { alwaysReview: ["update_payout_account"] });
  await updateAgent(admin, "deploy-agent", {
    capabilities: { run_shell: "approve", delete_volume: "deny" },
  });
  await setUpGate(admin);
  await setUpRouting(admin, reviewers, agent(SPECIALIST).id);
  return currentCast;
}
