import type { Actor, AgentActor } from "../access/actor";
import { agentNotices } from "../deliveries/audience";
import { findEscalation } from "../escalations/change";
import { readMeter } from "../gate/meter";
import { type AgentStatus, statusOf } from "../gate/status";
import { findAgentToOperate } from "../gate/suspend";
import { db } from "../platform/db";
import { isProblem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import { refuseIfStale } from "../platform/input/rebase";
import { enqueueDeliveries } from "../platform/outbox";
import { directoryOf } from "../settings/directory";
import { answerEscalation } from "./answer";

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
    await recordHistory(transaction, actor, "agent_resumed", { escalationId: stopId });
    await enqueueDeliveries(transaction, notices);
  });
  publish(`organization:${agent.organizationId}`);
}

/** Lifts a suspension or a stop, for the agent's live keys and its test keys alike. */
export async function resumeAgent(
  actor: Actor,
  name: string,
  seen?: Pick<AgentStatus, "alert">,
): Promise<AgentStatus> {
  const live = await findAgentToOperate(actor, name);
  for (const agent of [live, { ...live, test: true }]) {
    const { alertId, stopId } = await readMeter(agent);
    if (seen && !agent.test) refuseIfStale(null, seen.alert, stopId ?? alertId);
    if (alertId) {
      await answerEscalation(actor, alertId, { verdict: "resume" }).catch((error: unknown) => {
        if (!isProblem(error) || error.code !== "already_closed") throw error;
      });
    }
    if (stopId) await liftStop(actor, agent, stopId);
  }
  return statusOf(live);
}
