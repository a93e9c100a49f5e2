import { type Actor, requireRole } from "../access/actor";
import { changeEscalation } from "../escalations/change";
import { problemWithEscalation } from "../escalations/pick-up";
import { confirmSchema } from "../escalations/schema/resume";
import type { EscalationRow } from "../escalations/store/row";
import { isApproved, isOnHold } from "../escalations/vocabulary";
import { now } from "../platform/clock";
import { parseInput } from "../platform/input/parse";

/** A person says whether an approval from a backup was used after that backup was taken. */
export function confirmRestored(actor: Actor, id: string, body: unknown): Promise<EscalationRow> {
  return changeEscalation(actor, id, (row) => {
    requireRole(actor, "operator");
    const { ran } = parseInput(confirmSchema, body);
    if (!isOnHold(row)) {
      if (isApproved(row.verdict) && ran === (row.redeemedAt !== null)) return undefined;
      const message = "This is not on hold. A colleague may already have confirmed it.";
      throw problemWithEscalation(actor, row, "conflict", message);
    }
    if (!ran) return { event: "confirmed_unused", set: { restoredAt: null } };
    const at = now();
    const used = { redeemedAt: at, resultStatus: "succeeded", resultAt: at } as const;
    return { event: "confirmed_ran", set: { restoredAt: null, ...used } };
  });
}
