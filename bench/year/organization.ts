import type { AgentActor, MemberActor } from "@/lib/access/actor";
import { authenticateKey } from "@/lib/access/authenticate";
import { addMember, issueKey } from "@/lib/access/commands";
import { saveTeam } from "@/lib/access/teams";
import { saveRoutingRule } from "@/lib/routing/manage";
import { createRule } from "@/lib/standing-answers/manage";
import { OPTIONS, REGIONS, TOOLS, wording } from "./requests";

export const ORG = "acme";
export const PASSWORD = "a password for the benchmark";
export const ADMIN = "ada@example.com";
export const OPERATOR = "operator-1@example.com";
export const AGENT_NAMES = Array.from({ length: 200 }, (_, place) => `agent-${place + 1}`);

const OPERATORS = 20;
const TEAMS = 5;

async function memberWith(email: string, role: string): Promise<MemberActor> {
  const password = [ADMIN, OPERATOR].includes(email) ? PASSWORD : undefined;
  await addMember({ org: ORG, email, role, password });
  return (await authenticateKey(await issueKey({ org: ORG, member: email }))) as MemberActor;
}

async function addStandingAnswers(admin: MemberActor): Promise<void> {
  for (let place = 0; place < 50; place += 1) {
    const where = [{ path: "/amount", op: "lte", value: 40 }];
    await createRule(admin, {
      match: { tool: TOOLS[place], where, free: ["/order", "/reason"] },
      answer: { verdict: "approve" },
    });
    const answer = { answers: [{ selected: [OPTIONS[0]] }] };
    await createRule(admin, { match: { question: wording(2 * place + 1, "{id}") }, answer });
  }
}

async function addRouting(admin: MemberActor, operators: MemberActor[]): Promise<void> {
  const teams: string[] = [];
  while (teams.length < TEAMS) {
    const members = operators
      .filter((_one, place) => place % TEAMS === teams.length)
      .map(({ id }) => id);
    teams.push(await saveTeam(admin, { name: `Team ${teams.length + 1}`, members }));
  }
  for (let place = 0; place < 50; place += 1) {
    const match = [
      { tools: [TOOLS[place]] },
      { agents: [AGENT_NAMES[place]] },
      { labels: [`region=${REGIONS[place % REGIONS.length]}`], urgencies: ["high"] },
    ][place % 3];
    const restricted = place === 9 || place === 18;
    const team = { type: "team", id: teams[place % TEAMS] };
    const owner =
      restricted || place % 2 ? team : { type: "user", id: operators[place % OPERATORS]?.id };
    await saveRoutingRule(admin, { name: `Rule ${place + 1}`, match, owner, restricted });
  }
}

/** 200 agents, 20 operators in five teams, 100 standing answers and 50 routing rules. */
export async function setUpOrganization(): Promise<{
  agents: AgentActor[];
  operators: MemberActor[];
}> {
  const admin = await memberWith(ADMIN, "admin");
  const operators: MemberActor[] = [];
  while (operators.length < OPERATORS) {
    operators.push(await memberWith(`operator-${operators.length + 1}@example.com`, "operator"));
  }
  const keys: string[] = [];
  for (const agent of AGENT_NAMES) keys.push(await issueKey({ org: ORG, agent }));
  await addStandingAnswers(admin);
  await addRouting(admin, operators);
  const agents = (await Promise.all(keys.map((key) => authenticateKey(key)))) as AgentActor[];
  return { agents, operators };
}
