import { type Actor, type AgentActor, requireRole } from "../../access/actor";
import { findAgent } from "../../access/agents";
import { db } from "../../db";
import { agentNotices } from "../../deliveries/audience";
import { isProblem } from "../../errors";
import { publish } from "../../events/publish";
import { record, recording } from "../../history";
import { parseInput } from "../../input/parse";
import { refuseIfStale } from "../../input/rebase";
import { enqueue } from "../../outbox";
import { directoryOf } from "../../policy/directory";
import { answer } from "../answer";
import { findEscalation } from "../change";
import { NO_LADDER } from "../routing/route";
import { suspensionFor } from "./alerts";
import { isHeld, readMeter } from "./meter";
import { suspendSchema } from "./schema";
import { type AgentStatus, statusOf } from "./status";
import { takeTurn } from "./turn";

async function agentNamed(actor: Actor, name: string): Promise<AgentActor> {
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
  const agent = await agentNamed(actor, name);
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
  await takeTurn(agent, {}, async (reading) => {
    if (isHeld(reading)) return undefined;
    const { row, outbox } = await suspensionFor(agent, finding, {});
    const suspension = {
      row: { ...row, notified: [], step: NO_LADDER, nextStepAt: null },
      outbox: outbox.filter(({ event }) => event !== "raised"),
      statements: [recording(actor, "suspended", { escalationId: row.id })],
    };
    return { suspension };
  });
  return statusOf(agent);
}

async function liftStop(actor: Actor, agent: AgentActor, stopId: string): Promise<void> {
  // Only those who may see why it was stopped may lift the stop.
  await findEscalation(actor, stopId);
  const data = { by: actor.name, escalation: stopId };
  const notices = agentNotices(agent, "resumed", data, await directoryOf(agent.organizationId));
  await db().$transaction(async (transaction) => {
    const { count } = await transaction.meter.updateMany({
      where: { agentId: agent.id, stopId },
      data: { stopId: null, version: { increment: 1 } },
    });
    if (count === 0) return;
    await record(transaction, actor, "agent_resumed", { escalationId: stopId });
    await enqueue(transaction, notices);
  });
  publish(`organization:${agent.organizationId}`);
}

/** Lifts a suspension or a stop, for the agent's live keys and its test keys alike. */
export async function resumeAgent(
  actor: Actor,
  name: string,
  seen?: Pick<AgentStatus, "alert">,
): Promise<AgentStatus> {
  const live = await agentNamed(actor, name);
  for (const agent of [live, { ...live, test: true }]) {
    const { alertId, stopId } = await readMeter(agent);
    if (seen && !agent.test) refuseIfStale(null, seen.alert, stopId ?? alertId);
    if (alertId) {
      await answer(actor, alertId, { verdict: "resume" }).catch((error: unknown) => {
        if (!isProblem(error) || error.code !== "already_closed") throw error;
      });
    }
    if (stopId) await liftStop(actor, agent, stopId);
  }
  return statusOf(live);
}
