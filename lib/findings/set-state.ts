import { z } from "zod";
import { type MemberActor, requireRole } from "../access/actor";
import { now } from "../platform/clock";
import { db } from "../platform/db";
import { Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import { oneOf } from "../platform/input/fields";
import { parseInput } from "../platform/input/parse";
import { stringifyJson } from "../platform/json/stringify";
import { toStorableText } from "../platform/text";
import { collectFindings, presentFinding } from "./findings";
import { type FindingSnapshot, FixesInForce } from "./in-force";
import { FINDING_STATES } from "./schema";

const settlement = z.object({
  id: z.string().max(1000).transform(toStorableText),
  state: oneOf(FINDING_STATES),
  /** The instruction that fixes it. Revoking that opens the finding again. */
  ruleId: z.uuid().optional(),
});

/** Marks a finding fixed or dismissed, keeping it as it was found, or opens it again. */
export async function setFindingState(actor: MemberActor, input: unknown): Promise<void> {
  requireRole(actor, "manager");
  const { id, state, ruleId } = parseInput(settlement, input);
  const organizationId = actor.organization.id;
  const candidate = state !== "open" && (await collectFindings(actor)).find((one) => one.id === id);
  const found: FindingSnapshot | undefined = candidate
    ? { ...presentFinding(candidate), ruleId }
    : undefined;
  if (candidate && found && state === "fixed") {
    const fixes = await FixesInForce.read(actor);
    // It is listed as fixed for as long as that rule is in force.
    if (fixes.findDecidingRule(candidate.samples)) return;
    if (!fixes.holds(found)) {
      const message =
        "Nothing in force would decide these escalations yet. Apply the fix, or dismiss the finding.";
      throw new Problem("conflict", message);
    }
  }
  await db().$transaction(async (transaction) => {
    const where = { organizationId, id };
    const { count } = await transaction.settledFinding.deleteMany({ where });
    if (!found && (state !== "open" || count === 0)) {
      throw new Problem("not_found", "That finding no longer exists.");
    }
    if (found) {
      const data = {
        ...where,
        state,
        finding: stringifyJson(found),
        byName: actor.name,
        at: now(),
      };
      await transaction.settledFinding.createMany({ data, skipDuplicates: true });
    }
    await recordHistory(transaction, actor, `finding_${state}`, { detail: { id } });
  });
  publish(`organization:${organizationId}`);
}
