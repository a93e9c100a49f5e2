import { hasWildcard } from "../evidence/hidden-paths";
import type { Kind } from "../generated/prisma/enums";
import { describe } from "../input/parse";
import { parseEmbedded } from "../json/parse";
import { childAt, isJsonObject, type Json, parsePointer } from "../json/value";
import type { RaiseInput } from "./schema/request";

const MOST_POINTERS_NAMED = 5;

function strayPointers(request: RaiseInput): string[] {
  // Many pointers can lead into one long string, which is parsed once.
  const embedded = new Map<string, Json | undefined>();
  const step = (value: Json | undefined, part: string): Json | undefined => {
    if (typeof value !== "string") return childAt(value, part);
    if (!embedded.has(value)) embedded.set(value, parseEmbedded(value));
    return childAt(embedded.get(value), part);
  };
  return (request.sensitive ?? []).filter(
    (pointer) =>
      !hasWildcard(pointer) && parsePointer(pointer).reduce(step, request as Json) === undefined,
  );
}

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
    ...strayPointers(request)
      .slice(0, MOST_POINTERS_NAMED)
      .map((pointer) => `The sensitive path ${describe(pointer)} leads nowhere, and hid nothing.`),
  ];
  return warnings.filter((warning) => typeof warning === "string");
}
