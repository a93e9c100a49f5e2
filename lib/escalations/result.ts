import { type Actor, requireAgent } from "../access/actor";
import { now } from "../clock";
import { Masker } from "../evidence/masker";
import { Vault } from "../evidence/vault";
import { parseInput } from "../input/parse";
import { stringifyJson } from "../json/stringify";
import { changeEscalation } from "./change";
import { problemAbout } from "./hand-over";
import { resultSchema } from "./schema/resume";
import type { Row } from "./store/row";
import { isApproved } from "./vocabulary";

export function reportResult(actor: Actor, id: string, body: unknown): Promise<Row> {
  return changeEscalation(actor, id, (row) => {
    requireAgent(actor);
    const { status, detail } = parseInput(resultSchema, body);
    if (!isApproved(row.verdict)) {
      throw problemAbout(actor, row, "not_approved", "Only an approved call has a result.");
    }
    if (row.resultStatus === status) return undefined;
    if (status !== "stale" && !row.redeemedAt) {
      throw problemAbout(actor, row, "not_redeemed", "Redeem the approval before running it.");
    }
    // One worker may call it stale while the holder is running it. What really happened wins.
    if (row.resultStatus && row.resultStatus !== "stale") {
      const message = `The result was already reported as ${row.resultStatus}.`;
      throw problemAbout(actor, row, "result_conflict", message);
    }
    const vault = new Vault(row.sealed);
    const masker = new Masker(vault, actor.organization);
    const resultDetail = stringifyJson(masker.mask(detail, { forGood: true, free: true }));
    return {
      event: status,
      set: { resultStatus: status, resultDetail, resultAt: now(), sealed: vault.encrypted() },
    };
  });
}
