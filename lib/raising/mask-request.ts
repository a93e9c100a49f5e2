import { isInsideEvidence } from "../escalations/ask";
import type { Attempt, RaiseRequest, StoredRequest, Trigger } from "../escalations/schema/request";
import { Masker, type MaskingOptions, type MaskingPolicy, type MaskPart } from "../evidence/masker";
import type { Vault } from "../evidence/vault";
import { formatPointer, isJsonObject, type JsonObject, parsePointer } from "../platform/json/value";

export type MaskedRequest = StoredRequest & { trigger?: Trigger; attempts?: Attempt[] };

const FREE: MaskingOptions = { free: true };

const REQUEST: MaskingOptions = {
  fields: {
    key: { unnamed: true },
    goal: { forGood: true },
    summary: { forGood: true },
    trigger: { forGood: true, fields: { content: FREE } },
    attempts: { forGood: true, fields: { arguments: FREE, result: FREE, error: FREE } },
    questions: { fields: { options: { fields: { value: FREE } } } },
    action: { isCall: true, fields: { arguments: FREE, schema: FREE } },
    alert: { fields: { details: FREE } },
    suggestion: { fields: { verdict: { keep: true }, evidence: FREE } },
  },
};

/** A suggested option must read as that option does, or it would give a hidden label away. */
function matchSuggestionToOptions(masked: MaskedRequest, request: RaiseRequest): void {
  for (const [index, choice] of (masked.suggestion?.answers ?? []).entries()) {
    const options = request.questions?.[index]?.options ?? [];
    const maskedQuestion = masked.questions?.[index];
    if (choice.question !== undefined) choice.question = maskedQuestion?.question;
    choice.selected = request.suggestion?.answers?.[index]?.selected?.map((label, place) => {
      const position = options.findIndex((option) => option.label === label);
      const shown = maskedQuestion?.options?.[position]?.label;
      return (shown === label ? choice.selected?.[place] : shown) ?? "";
    });
  }
}

/** Each is masked under its own name and in its own place, where hidden paths expect it. */
function maskUnknownFields(fields: JsonObject, mask: MaskPart): JsonObject {
  const masked: JsonObject = {};
  for (const [pointer, given] of Object.entries(fields)) {
    // It may be a second copy of the arguments, in which the same paths must be hidden.
    const isCopy = isJsonObject(given) && !isInsideEvidence(pointer);
    const value = isCopy ? mask(given, FREE, ["action", "arguments"]) : given;
    const owner = parsePointer(pointer);
    const name = owner.pop() ?? "";
    const treatment = { forGood: isInsideEvidence(pointer), free: true };
    for (const [shownName, shown] of Object.entries(mask({ [name]: value }, treatment, owner))) {
      masked[formatPointer([...owner, shownName])] = shown;
    }
  }
  return masked;
}

/** The request as people see it, without the run's state and what has a column of its own. */
export function maskRequest(
  request: RaiseRequest,
  policy: MaskingPolicy,
  vault: Vault,
): MaskedRequest {
  const {
    kind,
    urgency,
    gap,
    expiresAt,
    supersedes,
    cost,
    run,
    sensitive,
    warnings,
    unknownFields,
    ...rest
  } = request;
  const shown = { ...rest, run: run && { id: run.id, step: run.step } };
  const masked = new Masker(vault, policy, sensitive).maskParts((mask) => {
    const parts: MaskedRequest = {
      ...mask(shown, REQUEST, []),
      ...mask({ sensitive, warnings }, {}),
    };
    if (unknownFields) parts.unknownFields = maskUnknownFields(unknownFields, mask);
    return parts;
  });
  matchSuggestionToOptions(masked, request);
  return masked;
}
