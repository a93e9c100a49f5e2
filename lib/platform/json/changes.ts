import { canonicalJson } from "./stringify";
import { childAt, isJsonObject, type Json, type JsonPath } from "./value";

export interface ValueChange {
  path: JsonPath;
  /** Undefined where the value was added. */
  before?: Json;
  /** Undefined where the value was removed. */
  after?: Json;
}

function keysOf(
  before: Json | undefined,
  after: Json | undefined,
): (string | number)[] | undefined {
  if (Array.isArray(before) && Array.isArray(after)) {
    return [...(before.length > after.length ? before : after).keys()];
  }
  if (!isJsonObject(before) || !isJsonObject(after)) return undefined;
  return [...new Set([...Object.keys(before), ...Object.keys(after)])];
}

/** The smallest values that differ, by the comparison that the server uses. */
export function changesBetween(
  before: Json | undefined,
  after: Json | undefined,
  path: JsonPath = [],
): ValueChange[] {
  const keys = keysOf(before, after);
  if (keys)
    return keys.flatMap((key) =>
      changesBetween(childAt(before, key), childAt(after, key), [...path, key]),
    );
  const same =
    before !== undefined && after !== undefined && canonicalJson(before) === canonicalJson(after);
  return same ? [] : [{ path, before, after }];
}
