import type { Actor } from "../access/actor";
import { now } from "../clock";
import { Masker } from "../evidence/masker";
import { Vault } from "../evidence/vault";
import { parseInput } from "../input/parse";
import { stringifyJson } from "../json/stringify";
import { changeEscalation, requireOwnAsk } from "./change";
import { alreadyClosed } from "./hand-over";
import { withdrawSchema } from "./schema/resume";
import type { Row } from "./store/row";

export function withdraw(actor: Actor, id: string, body: unknown): Promise<Row> {
  return changeEscalation(actor, id, (row) => {
    requireOwnAsk(actor, row);
    const withdrawal = parseInput(withdrawSchema, body);
    if (row.status === "withdrawn") return undefined;
    if (row.status !== "pending") throw alreadyClosed(actor, row);
    const vault = new Vault(row.sealed);
    const reply = stringifyJson(new Masker(vault, actor.organization).mask(withdrawal, {}));
    return {
      event: "withdrawn",
      set: { status: "withdrawn", closedAt: now(), reply, sealed: vault.encrypted() },
    };
  });
}
