import { callHash } from "../escalations/hashes";
import type { Action } from "../escalations/schema/request";
import type { EscalationRow } from "../escalations/store/row";
import { checkSchema, type Violation } from "../evidence/check-schema";
import { checkMarkersInPlace } from "../evidence/edit-markers";
import { hiddenMarkersIn } from "../evidence/markers";
import type { Vault } from "../evidence/vault";
import { type FieldError, invalid, invalidFields } from "../platform/errors";
import { canonicalJson, stringifyJson } from "../platform/json/stringify";
import { childAt, formatPath, isJsonObject, type Json, parsePointer } from "../platform/json/value";

// These only say that something inside them failed, and that failure is reported too.
const WRAPPERS = new Set(["properties", "items", "prefixItems", "allOf", "$ref", "false"]);

function explain(violations: Violation[], edited: Json, schemaHasMarkers: boolean): FieldError[] {
  const causes = violations.filter(({ keyword }) => !WRAPPERS.has(keyword));
  return (causes.length > 0 ? causes : violations).slice(0, 10).map((violation) => {
    const path: (string | number)[] = ["arguments"];
    let value: Json | undefined = edited;
    for (const part of parsePointer(decodeURI(violation.instanceLocation))) {
      const child: Json | undefined = childAt(value, part);
      if (child === undefined) break;
      path.push(Array.isArray(value) ? Number(part) : part);
      value = child;
    }
    // The validator quotes values and keys, and saw the real ones.
    const quotable = isJsonObject(value) ? Object.keys(value).join() : value;
    const isHidden = typeof quotable === "string" && hiddenMarkersIn(quotable).length > 0;
    const message =
      isHidden || schemaHasMarkers
        ? `Breaks the tool's "${violation.keyword}" rule.`
        : violation.error.replace(/^Instance/, "The value");
    return { path: formatPath(path), message };
  });
}

/** Checks edited arguments. Returns the hash of the new call, or nothing if it is the old one. */
export async function checkEdit(
  row: EscalationRow,
  action: Action,
  edited: Json,
  vault: Vault,
): Promise<string | undefined> {
  if (row.sealed)
    checkMarkersInPlace(edited, action.arguments, [row.request, row.trigger, row.attempts].join());
  if (canonicalJson(edited) === canonicalJson(action.arguments)) return undefined;
  if (action.editable === false) {
    throw invalid("verdict", "This agent cannot run edited arguments. Approve, reject or return.");
  }
  const real = vault.unseal(action);
  const realEdit = vault.unseal(edited);
  if (real.schema !== undefined) {
    const violations = await checkSchema(real.schema, realEdit);
    if (!violations) {
      throw invalid(
        "arguments",
        "The edit cannot be checked: the tool's schema is invalid, too slow, refers to another document, or has a number too long to compare. Approve, reject or return the call as it is.",
      );
    }
    const schemaHasMarkers = hiddenMarkersIn(stringifyJson(action.schema)).length > 0;
    if (violations.length > 0) throw invalidFields(explain(violations, edited, schemaHasMarkers));
  }
  // Compared last, so that a refusal never tells a right guess at a hidden value from a wrong one.
  if (canonicalJson(realEdit) === canonicalJson(real.arguments)) return undefined;
  return callHash({ ...real, arguments: realEdit });
}
