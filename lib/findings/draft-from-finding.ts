import { type MemberActor, requireRole } from "../access/actor";
import { toArgumentRows } from "../insights/draft-call";
import { BLANK_DRAFT, draftRule, type RuleDraft } from "../insights/draft-rule";
import { Problem } from "../platform/errors";
import { stringifyJson } from "../platform/json/stringify";
import { collectFindings } from "./findings";

/** The fix that a finding offers, as the form for standing answers holds it. */
export async function draftFromFinding(actor: MemberActor, id: string): Promise<RuleDraft> {
  requireRole(actor, "manager");
  const found = (await collectFindings(actor)).find((one) => one.id === id);
  const fix = found?.fix;
  const agent = found?.agent ?? "";
  if (fix?.type === "instruction") {
    return { ...BLANK_DRAFT, type: "instruction", instruction: fix.text, agent, finding: id };
  }
  if (fix?.type === "write_answer") {
    // People have not decided these in one way, so the manager must choose.
    return { ...(await draftRule(actor, fix.from)), agent, verdict: "", selected: [], text: "" };
  }
  if (fix?.type !== "standing_answer")
    throw new Problem("not_found", "That finding no longer exists.");
  const { match = {}, answer, perDay, repeatable = false } = fix.draft;
  const [{ selected = [], text = answer?.note ?? "" } = {}] = answer?.answers ?? [];
  const wordings = match.question ?? [];
  return {
    ...(await draftRule(actor, fix.from)),
    ...{ agent, wordings, ticked: wordings.length, selected, text, repeatable },
    title: match.title?.[0] ?? "",
    header: match.header?.[0] ?? "",
    knownOptions: stringifyJson(match.options ?? []),
    maxAmount: String(match.maxAmount ?? ""),
    keepsTitle: !!match.title,
    arguments: toArgumentRows(match.where ?? [], match.free ?? []),
    perDay: String(perDay ?? ""),
    verdict: answer?.verdict ?? "",
  };
}
