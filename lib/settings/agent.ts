import { type Actor, requireRole } from "../access/actor";
import { findAgent } from "../access/agents";
import type { Agent } from "../generated/prisma/client";
import { invalid } from "../platform/errors";
import { parseChange, type Seen } from "../platform/input/rebase";
import { capabilitiesOf } from "./capabilities";
import type { Limits } from "./limits";
import { mergePatch } from "./merge-patch";
import { type AgentInOrganization, type FollowUp, saveAgentSettings } from "./save";
import { type AgentSettings, agentChangeSchema, MOST_TOOLS } from "./schema";
import { targetsOf } from "./thresholds";

function describeAgent({ organization, agent }: AgentInOrganization): AgentSettings {
  const { name, requiredEvidence, irreversible } = agent;
  const limits = agent.limits as Limits;
  const targets = targetsOf(organization, agent);
  return {
    name,
    capabilities: capabilitiesOf(agent),
    irreversible,
    limits,
    targets,
    requiredEvidence,
  };
}

/** As its forms show them: only its own targets, and "approve" for a tool that has no setting. */
function describeForForms(agent: Agent, seen: Seen = {}): object {
  const shown = "capabilities" in seen ? Object.keys(seen.capabilities ?? {}) : [];
  const unset = Object.fromEntries(shown.map((tool) => [tool, "approve"]));
  return { ...agent, capabilities: { ...unset, ...capabilitiesOf(agent) } };
}

export async function readAgentSettings(actor: Actor, name: string): Promise<AgentSettings> {
  const agent = await findAgent(actor, name);
  requireRole(actor, "viewer");
  return describeAgent({ organization: actor.organization, agent });
}

/** Call it through `updateAgent`, which makes pending escalations follow the change. */
export async function changeAgent(
  actor: Actor,
  name: string,
  input: unknown,
  { seen, followUp }: { seen?: Seen; followUp: FollowUp<AgentInOrganization> },
): Promise<AgentSettings> {
  const { id } = await findAgent(actor, name);
  requireRole(actor, "manager");
  const saved = await saveAgentSettings(actor, id, {
    prepare({ agent }) {
      const change = parseChange(agentChangeSchema, input, {
        seen,
        stored: describeForForms(agent, seen),
      });
      const capabilities = mergePatch(agent.capabilities, change.capabilities);
      if (Object.keys(capabilities).length > MOST_TOOLS) {
        throw invalid("capabilities", `An agent can have at most ${MOST_TOOLS} tools.`);
      }
      const columns = {
        ...change,
        capabilities,
        targets: mergePatch(agent.targets, change.targets),
        limits: change.limits && mergePatch(agent.limits, change.limits),
      };
      return { columns, detail: change };
    },
    describe: describeAgent,
    followUp,
  });
  return describeAgent(saved);
}
