import type { Actor, AgentActor } from "../access/actor";
import { changeEscalation } from "../escalations/change";
import { holderHash } from "../escalations/hashes";
import { requireRaiser } from "../escalations/ownership";
import { notePickUp, presentAndPickUp, problemWithEscalation } from "../escalations/pick-up";
import { unsealedRequest } from "../escalations/present";
import { type ApprovedCall, redeemSchema } from "../escalations/schema/resume";
import type { EscalationRow } from "../escalations/store/row";
import { findObstacle, findOwnObstacle, type Obstacle } from "../gate/approval-obstacle";
import { chargeForEdit } from "../gate/edited-cost";
import { isHeld, readMeter } from "../gate/meter";
import { now } from "../platform/clock";
import { invalid, Problem } from "../platform/errors";
import { parseInput } from "../platform/input/parse";

function refuseToRedeem(agent: AgentActor, row: EscalationRow, [code, reason]: Obstacle): Problem {
  const detail = `Do not run it. ${reason}`;
  const escalation = presentAndPickUp(agent, row);
  // Its own message knows nothing of today's settings, and would tell the model to go ahead.
  if (code === "approval_void" && !findOwnObstacle(row)) escalation.message = detail;
  return new Problem(code, detail, { escalation });
}

/** Takes an approval for execution. Only one holder ever gets the call. */
export async function redeemApproval(
  actor: Actor,
  id: string,
  body: unknown,
): Promise<ApprovedCall> {
  const redeemed = await changeEscalation(actor, id, async (row) => {
    requireRaiser(actor, row);
    const { holder, preconditionsHold, cost } = parseInput(redeemSchema, body);
    const hash = holderHash(holder);
    // The winner's reply may have been lost on the way.
    if (row.holderHash === hash && !row.resultStatus && row.erased !== "everything")
      return undefined;
    const found = await findObstacle(actor, row);
    if (found) throw refuseToRedeem(actor, row, found);
    if (!(preconditionsHold ?? !unsealedRequest(row).preconditions?.length)) {
      throw invalid(
        "preconditionsHold",
        'Re-check the preconditions and send true. If one no longer holds, report the result "stale".',
      );
    }
    const hold = row.verdict === "edit" ? chargeForEdit(actor, row, cost) : readMeter(actor);
    if (isHeld(await hold)) {
      const message = `${actor.name} is suspended or stopped. Do not run it. The approval keeps until a person resumes the agent.`;
      throw problemWithEscalation(actor, row, "agent_suspended", message);
    }
    notePickUp(actor, row);
    return { event: "redeemed", set: { redeemedAt: now(), holderHash: hash } };
  });
  const { action, decision } = presentAndPickUp(actor, redeemed);
  if (!action || !decision) throw new Error("A redeemed escalation has no approved call.");
  const final = decision.verdict === "edit" ? decision : action;
  return { tool: action.tool, arguments: final.arguments };
}
