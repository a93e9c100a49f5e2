import type { Actor } from "../access/actor";
import { changeEscalation } from "../escalations/change";
import { holderHash } from "../escalations/hashes";
import { requireRaiser } from "../escalations/ownership";
import { problemWithEscalation } from "../escalations/pick-up";
import { resultSchema } from "../escalations/schema/resume";
import type { EscalationRow } from "../escalations/store/row";
import { isApproved } from "../escalations/vocabulary";
import { Masker } from "../evidence/masker";
import { Vault } from "../evidence/vault";
import { now } from "../platform/clock";
import { parseInput } from "../platform/input/parse";
import { stringifyJson } from "../platform/json/stringify";

export function reportResult(actor: Actor, id: string, body: unknown): Promise<EscalationRow> {
  return changeEscalation(actor, id, (row) => {
    requireRaiser(actor, row);
    const { status, detail, holder } = parseInput(resultSchema, body);
    if (!isApproved(row.verdict)) {
      throw problemWithEscalation(
        actor,
        row,
        "not_approved",
        "Only an approved call has a result.",
      );
    }
    if (row.resultStatus === status) return undefined;
    if (status !== "stale" && !row.redeemedAt) {
      throw problemWithEscalation(
        actor,
        row,
        "not_redeemed",
        "Redeem the approval before running it.",
      );
    }
    // A precondition can be false because the call ran. Only its holder knows that it did not.
    if (
      status === "stale" &&
      row.redeemedAt &&
      !row.resultStatus &&
      row.holderHash !== holderHash(holder ?? "")
    ) {
      const message =
        "The approval was redeemed, so the call may have run. Find out, and report succeeded or failed. Only its holder can say stale.";
      throw problemWithEscalation(actor, row, "already_redeemed", message);
    }
    if (row.resultStatus) {
      const message = `The result was already reported as ${row.resultStatus}.`;
      throw problemWithEscalation(actor, row, "result_conflict", message);
    }
    const vault = new Vault(row.sealed);
    const masker = new Masker(vault, actor.organization);
    // Erasure and retention do not come back to a row, so a late detail is not kept.
    const resultDetail = row.erased
      ? null
      : stringifyJson(masker.mask(detail, { forGood: true, free: true }));
    return {
      event: status,
      set: {
        resultStatus: status,
        resultDetail,
        resultAt: now(),
        restoredAt: null,
        sealed: vault.encrypted(),
      },
    };
  });
}
