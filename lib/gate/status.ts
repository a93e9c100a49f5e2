import { z } from "zod";
import { type Actor, requireRole } from "../access/actor";
import { findAgent } from "../access/agents";
import { db } from "../platform/db";
import { type AgentUsage, type Hold, usageOfToday } from "./meter";

const state = z.enum(["running", "suspended", "stopped"]);

export const agentStatusSchema = z
  .object({
    name: z.string(),
    state,
    testState: state.describe("Of its test keys, which are counted apart."),
    alert: z.uuid().nullable().describe("The alert that suspended or stopped it."),
    today: z
      .object({ runs: z.int(), toolCalls: z.int(), cost: z.number(), irreversible: z.int() })
      .describe("Since midnight, UTC."),
  })
  .meta({ id: "AgentStatus" });

export type AgentStatus = z.output<typeof agentStatusSchema>;
export type AgentState = AgentStatus["state"];

function stateOf(hold?: Hold): AgentState {
  if (hold?.stopId) return "stopped";
  return hold?.alertId ? "suspended" : "running";
}

export async function statusOf({ id, name }: { id: string; name: string }): Promise<AgentStatus> {
  const meters = await db().meter.findMany({ where: { agentId: id } });
  const live = meters.find(({ test }) => !test);
  return {
    name,
    state: stateOf(live),
    testState: stateOf(meters.find(({ test }) => test)),
    alert: live?.stopId ?? live?.alertId ?? null,
    today: usageOfToday(live?.tallies as AgentUsage | undefined).spent,
  };
}

export async function readAgentStatus(actor: Actor, name: string): Promise<AgentStatus> {
  const agent = await findAgent(actor, name);
  requireRole(actor, "viewer");
  return statusOf(agent);
}

/** The agents of an organization that are not running, by name. */
export async function heldAgents(organizationId: string): Promise<Record<string, AgentState>> {
  const meters = await db().meter.findMany({
    where: {
      test: false,
      agent: { organizationId },
      OR: [{ alertId: { not: null } }, { stopId: { not: null } }],
    },
    select: { alertId: true, stopId: true, agent: { select: { name: true } } },
  });
  return Object.fromEntries(meters.map((meter) => [meter.agent.name, stateOf(meter)]));
}
