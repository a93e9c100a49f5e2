import { randomUUID } from "node:crypto";
import type { AgentActor } from "@/lib/access/actor";
import { redeemApproval } from "@/lib/answering/redeem";
import { reportResult } from "@/lib/answering/result";
import { acknowledgeOutcome } from "@/lib/escalations/outcomes";
import { notePickUp } from "@/lib/escalations/pick-up";
import type { EscalationRow } from "@/lib/escalations/store/row";
import { isApproved } from "@/lib/escalations/vocabulary";
import type { Dice } from "./dice";

/** What a well-behaved agent does with an outcome, unless it crashes while running the call. */
export async function pickUp(
  agent: AgentActor,
  row: EscalationRow,
  dice: Dice,
  crashes = false,
): Promise<void> {
  notePickUp(agent, row);
  if (isApproved(row.verdict) && !row.redeemedAt) {
    await redeemApproval(agent, row.id, { holder: randomUUID(), preconditionsHold: true });
    if (crashes) return;
    const failure = { status: "failed", detail: "The provider answered 502 Bad Gateway." };
    await reportResult(agent, row.id, dice.chance(0.04) ? failure : { status: "succeeded" });
  }
  await acknowledgeOutcome(agent, row.id);
}
