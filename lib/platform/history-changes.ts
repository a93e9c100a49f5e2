import { canonicalJson } from "./json/stringify";
import { childAt, isJsonObject, type Json } from "./json/value";

/** Null stands for a value that was not set. */
export interface SettingChange {
  field: string;
  from: Json;
  to: Json;
}

function compare(from: Json, to: Json, path: string[]): SettingChange[] {
  if (isJsonObject(from) && isJsonObject(to)) {
    return Object.keys({ ...from, ...to }).flatMap((key) =>
      compare(childAt(from, key) ?? null, childAt(to, key) ?? null, [...path, key]),
    );
  }
  return canonicalJson(from) === canonicalJson(to) ? [] : [{ field: path.join("."), from, to }];
}

/** For an audit entry's `changes`. A list counts as one value, so that it reads whole. */
export function listChanges(before: object, after: object): SettingChange[] {
  return compare(before as Json, after as Json, []);
}
