import type { Kind, Verdict } from "../generated/prisma/enums";
import { sameWords } from "../text";
import { isEmptyChoice } from "./choices";
import type { Answer, Reply } from "./schema/escalation";
import type { Choice } from "./schema/questions";
import type { Suggestion } from "./schema/request";

function differs(suggested: Choice, { selected, text }: Answer): boolean {
  if (isEmptyChoice(suggested)) return false;
  const options = suggested.selected ?? [];
  if (options.length === 0)
    return selected.length > 0 || !sameWords(suggested.text ?? "", text ?? "");
  return options.length !== selected.length || options.some((label) => !selected.includes(label));
}

/** Whether a person's decision differs from the suggestion. Null where the rate leaves it out. */
export function isOverridden(
  kind: Kind,
  suggestion: Suggestion | undefined,
  verdict: Verdict,
  reply: Reply,
): boolean | null {
  if (verdict === "return") return null;
  if (kind === "approval") {
    // The proposed call is itself the suggestion, unless the agent advised against it.
    return (
      reply.assumptionWrong || verdict !== (suggestion?.verdict === "reject" ? "reject" : "approve")
    );
  }
  const guesses = suggestion?.answers?.some((choice) => !isEmptyChoice(choice));
  if (!suggestion || !(guesses || suggestion.verdict || suggestion.assumption)) return null;
  if (reply.assumptionWrong) return true;
  if (suggestion.verdict && suggestion.verdict !== verdict) return true;
  return (reply.answers ?? []).some((answer, index) =>
    differs(suggestion.answers?.[index] ?? {}, answer),
  );
}
