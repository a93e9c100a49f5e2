import type { Actor } from "../access/actor";
import { changeEscalation } from "../escalations/change";
import { requireOwnAsk } from "../escalations/ownership";
import { alreadyClosedProblem } from "../escalations/pick-up";
import { withdrawSchema } from "../escalations/schema/resume";
import type { EscalationRow } from "../escalations/store/row";
import { Masker } from "../evidence/masker";
import { Vault } from "../evidence/vault";
import { now } from "../platform/clock";
import { parseInput } from "../platform/input/parse";
import { stringifyJson } from "../platform/json/stringify";

export function withdrawEscalation(
  actor: Actor,
  id: string,
  body: unknown,
): Promise<EscalationRow> {
  return changeEscalation(actor, id, (row) => {
    requireOwnAsk(actor, row);
    const withdrawal = parseInput(withdrawSchema, body);
    if (row.status === "withdrawn") return undefined;
    if (row.status !== "pending") throw alreadyClosedProblem(actor, row);
    const vault = new Vault(row.sealed);
    const reply = stringifyJson(new Masker(vault, actor.organization).mask(withdrawal, {}));
    return {
      event: "withdrawn",
      set: { status: "withdrawn", closedAt: now(), reply, sealed: vault.encrypted() },
    };
  });
}
