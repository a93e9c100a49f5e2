import { type Actor, type AgentActor, requireRole } from "../access/actor";
import { findAgent } from "../access/agents";
import { historyStatement } from "../platform/history";
import { parseInput } from "../platform/input/parse";
import { NO_LADDER } from "../routing/route";
import { draftSuspension } from "./alerts";
import { changeMeter } from "./change-meter";
import { isHeld } from "./meter";
import { suspendSchema } from "./schema";
import { type AgentStatus, statusOf } from "./status";

export async function findAgentToOperate(actor: Actor, name: string): Promise<AgentActor> {
  const agent = await findAgent(actor, name);
  requireRole(actor, "operator");
  return { ...agent, type: "agent", organization: actor.organization, test: false, fleet: false };
}

/** Raises the alert that the agent's calls wait on. Whoever did it knows, so it pages no one. */
export async function suspendAgent(
  actor: Actor,
  name: string,
  body: unknown,
): Promise<AgentStatus> {
  const agent = await findAgentToOperate(actor, name);
  const { note } = parseInput(suspendSchema, body);
  const finding = {
    title: `Suspended by ${actor.name}`,
    alert: {
      type: "manual",
      subject: "suspension",
      details: { by: actor.name, ...(note && { note }) },
    },
    urgency: "low",
  } as const;
  await changeMeter(agent, {}, async (reading) => {
    if (isHeld(reading)) return undefined;
    const { row, outbox } = await draftSuspension(agent, finding, {});
    const suspension = {
      row: { ...row, notified: [], step: NO_LADDER, nextStepAt: null },
      outbox: outbox.filter(({ event }) => event !== "raised"),
      statements: [historyStatement(actor, "suspended", { escalationId: row.id })],
    };
    return { suspension };
  });
  return statusOf(agent);
}
