import { type Actor, requireRole } from "../access/actor";
import { now } from "../clock";
import { parseInput } from "../input/parse";
import { changeEscalation } from "./change";
import { problemAbout } from "./hand-over";
import { confirmSchema } from "./schema/resume";
import type { Row } from "./store/row";
import { isApproved, isOnHold } from "./vocabulary";

/** A person says whether an approval from a backup was used after that backup was taken. */
export function confirmRestored(actor: Actor, id: string, body: unknown): Promise<Row> {
  return changeEscalation(actor, id, (row) => {
    requireRole(actor, "operator");
    const { ran } = parseInput(confirmSchema, body);
    if (!isOnHold(row)) {
      if (isApproved(row.verdict) && ran === (row.redeemedAt !== null)) return undefined;
      const message = "This is not on hold. A colleague may already have confirmed it.";
      throw problemAbout(actor, row, "conflict", message);
    }
    if (!ran) return { event: "confirmed_unused", set: { restoredAt: null } };
    const at = now();
    const used = { redeemedAt: at, resultStatus: "succeeded", resultAt: at } as const;
    return { event: "confirmed_ran", set: { restoredAt: null, ...used } };
  });
}
