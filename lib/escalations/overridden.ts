import type { Kind, Verdict } from "../generated/prisma/enums";
import { sameWords } from "../platform/text";
import { isEmptyChoice } from "./choices";
import type { Answer, StoredReply } from "./schema/escalation";
import type { Choice } from "./schema/questions";
import type { Suggestion } from "./schema/request";
import { OVERRIDE_WAYS, type OverrideWay } from "./vocabulary";

function wayOfAnswer(suggested: Choice, { selected, text }: Answer): OverrideWay | false {
  if (isEmptyChoice(suggested) || isEmptyChoice({ selected, text })) return false;
  const options = suggested.selected ?? [];
  if (selected.length === 0) {
    return (options.length > 0 || !sameWords(suggested.text ?? "", text ?? "")) && "own_words";
  }
  const isSame =
    options.length === selected.length && options.every((label) => selected.includes(label));
  return !isSame && "other_option";
}

function wayOfVerdict(suggested: Verdict | undefined, verdict: Verdict): OverrideWay | false {
  if (!suggested || suggested === verdict) return false;
  if (verdict === "reject") return "rejection";
  return verdict === "edit" ? "edit" : "other_option";
}

/** A proposed call is itself the suggestion, unless the agent advised against it. */
export function suggestedVerdictOf(kind: Kind, suggestion?: Suggestion): Verdict | undefined {
  if (kind !== "approval") return suggestion?.verdict;
  return suggestion?.verdict === "reject" ? "reject" : "approve";
}

/** How a person's decision differs from the suggestion, if it does. Null where the rate leaves it out. */
export function overrideOf(
  kind: Kind,
  suggestion: Suggestion | undefined,
  verdict: Verdict,
  reply: StoredReply,
): OverrideWay | false | null {
  const suggested = suggestedVerdictOf(kind, suggestion);
  const guesses = suggestion?.answers?.some((choice) => !isEmptyChoice(choice));
  if (verdict === "return" || !(suggested || guesses || suggestion?.assumption)) return null;
  const ways = [
    wayOfVerdict(suggested, verdict),
    ...(reply.answers ?? []).map((answer, index) =>
      wayOfAnswer(suggestion?.answers?.[index] ?? {}, answer),
    ),
    reply.assumptionWrong && "assumption",
  ];
  return OVERRIDE_WAYS.find((way) => ways.includes(way)) ?? false;
}
