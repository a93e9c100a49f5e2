import type { AgentActor } from "../access/actor";
import { findEscalation } from "../escalations/change";
import type { EscalationRow } from "../escalations/store/row";
import { waitForOutcome } from "../escalations/wait";
import type { WaitOptions } from "../platform/events/poll";
import type { Hold } from "./meter";
import type { GATE_RESULTS } from "./schema";

export interface GateResult {
  result: (typeof GATE_RESULTS)[number];
  /** Absent where the escalation's own message says it all. */
  message?: string;
  row?: EscalationRow;
}

/** What a suspended or stopped agent is told, whatever it asked. */
export async function resultWhileHeld(
  agent: AgentActor,
  hold: Hold,
): Promise<GateResult | undefined> {
  const id = hold.stopId ?? hold.alertId;
  if (!id) return undefined;
  const row = await findEscalation(agent, id);
  if (!hold.stopId) return { result: "escalated", row };
  const message = `${row.decidedByName} stopped ${agent.name}. Nothing may run until a person resumes it. Tell the user, and end your turn.`;
  return { result: "deny", message, row };
}

/** Waits for whatever was escalated. Once a suspension ends, the request is ruled on afresh. */
export async function waitForGateResult(
  agent: AgentActor,
  { seconds, signal }: WaitOptions,
  rule: () => Promise<GateResult>,
): Promise<GateResult> {
  const deadline = performance.now() + seconds * 1000;
  for (;;) {
    const gateResult = await rule();
    if (gateResult.result !== "escalated" || !gateResult.row) return gateResult;
    const left = Math.max(0, deadline - performance.now()) / 1000;
    const row =
      left > 0
        ? await waitForOutcome(agent, gateResult.row.id, { seconds: left, signal })
        : gateResult.row;
    // A caller that has gone must not be counted.
    if (row.kind !== "alert" || row.status === "pending" || signal?.aborted) {
      return { ...gateResult, row };
    }
  }
}
