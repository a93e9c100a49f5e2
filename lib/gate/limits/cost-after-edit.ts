import { canonicalJson } from "../../platform/json/stringify";
import { isJsonNumber, type Json, numberText } from "../../platform/json/value";
import { valueAt } from "../../standing-answers/call-paths";
import { isProsePath, listPaths } from "../../standing-answers/propose-bounds";

function toNumber(value: Json | undefined): number {
  if (isJsonNumber(value)) return Number(numberText(value));
  return typeof value === "string" && value.trim() ? Number(value) : Number.NaN;
}

/** Known only where the edit changed nothing but prose, and the one argument that was the cost. */
export function costAfterEdit(cost: number, proposed: Json, edited: Json): number | undefined {
  const [before, after] = [{ arguments: proposed }, { arguments: edited }];
  const [changed, another] = listPaths([before, after]).filter(
    (path) =>
      !isProsePath(path) &&
      canonicalJson(valueAt(before, path)) !== canonicalJson(valueAt(after, path)),
  );
  if (changed === undefined) return cost;
  if (another !== undefined || toNumber(valueAt(before, changed)) !== cost) return undefined;
  const value = toNumber(valueAt(after, changed));
  return Number.isFinite(value) && value >= 0 ? value : undefined;
}
