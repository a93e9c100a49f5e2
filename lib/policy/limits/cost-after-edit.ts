import { isJsonNumber, isJsonObject, type Json, numberText } from "../../json/value";

/** Each number in a value, also one written as text, by its path. */
function numbersIn(value: Json, path = "", found = new Map<string, number>()): Map<string, number> {
  if (Array.isArray(value) || isJsonObject(value)) {
    for (const [key, item] of Object.entries(value)) numbersIn(item, `${path}/${key}`, found);
  } else if (isJsonNumber(value) || (typeof value === "string" && value.trim() !== "")) {
    const number = Number(typeof value === "string" ? value : numberText(value));
    if (Number.isFinite(number)) found.set(path, number);
  }
  return found;
}

/** Known only where the cost was one of the arguments, and no other number was edited. */
export function costAfterEdit(cost: number, proposed: Json, edited: Json): number | undefined {
  const [before, after] = [numbersIn(proposed), numbersIn(edited)];
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  const sources = paths.filter((path) => before.get(path) === cost);
  const others = paths.filter((path) => before.get(path) !== cost);
  if (others.some((path) => before.get(path) !== after.get(path))) return undefined;
  const [only, another] = new Set(sources.map((path) => after.get(path)));
  return another === undefined && only !== undefined && only >= 0 ? only : undefined;
}
