import type { RaiseInput } from "../escalations/schema/request";
import type { Kind } from "../generated/prisma/enums";
import { isJsonObject } from "../platform/json/value";

/** What a reviewer will miss, and what will not work as the author may think. */
export function warningsFor(request: RaiseInput & { kind: Kind }): string[] {
  const { kind, action, suggestion } = request;
  const isAsk = kind !== "alert" && kind !== "record";
  const warnings = [
    isAsk &&
      !request.trigger &&
      "No trigger: the reviewer cannot check your account against the input that caused it.",
    kind === "blocker" &&
      !request.attempts?.length &&
      "No attempts: the reviewer cannot see what was already tried.",
    suggestion &&
      !suggestion.assumption?.trim() &&
      "The suggestion has no assumption: the reviewer cannot tell what would make it wrong.",
    kind === "approval" &&
      !request.key &&
      "No key: a retry will raise this approval again, and the call could run twice.",
    action &&
      !isJsonObject(action.arguments) &&
      "action.arguments is not an object. It is shown and returned exactly as it came.",
    (kind === "approval" || kind === "alert") &&
      request.questions &&
      `The questions on this ${kind} are shown but not answered. Raise them on their own.`,
    isAsk &&
      kind !== "approval" &&
      action &&
      `The action on this ${kind} is shown but cannot be approved. Raise it as an approval.`,
    kind !== "approval" && request.validFor && "validFor applies only to approvals.",
  ];
  return warnings.filter((warning) => typeof warning === "string");
}
