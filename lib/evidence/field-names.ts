import type { Json, JsonObject } from "../platform/json/value";
import { looksLikePassword } from "./detectors/appearance";
import { secretNamed } from "./detectors/named";

// The name that a value goes by, which is not always its own key.

// A name is read again for each item in its list, so only its end is used to judge them.
const TELLING_CHARACTERS = 64;
const VALUE_FIELD = /^(parameter)?value$/i;
const NAME_FIELDS = ["name", "Name", "key", "Key", "ParameterKey", "header"];
const HOLDS_SECRETS = /(secrets|credentials|passwords|api_?keys)$/i;

/** In `{"name": "DB_PASSWORD", "value": …}` it is a sibling, and in `{"secrets": {"db": …}}` partly the parent. */
export function nameOfField(object: JsonObject, key: string, parentName: string): string {
  const sibling =
    VALUE_FIELD.test(key) &&
    NAME_FIELDS.map((field) => object[field]).find((name) => typeof name === "string");
  const name = sibling || key;
  return (HOLDS_SECRETS.test(parentName) ? `secret_${name}` : name).slice(-TELLING_CHARACTERS);
}

/** In `["x-api-key", …]` and `["login", "--password", …]` it is the item before. */
export function nameOfItem(list: Json[], index: number, listName: string): string {
  const [before, item] = [list[index - 1], list[index]];
  if (typeof before !== "string" || typeof item !== "string") return listName;
  const mayBeName = (list.length === 2 || before.startsWith("--")) && /^[\w-]{1,64}$/.test(before);
  // Two names of columns are no pair.
  const isPair =
    mayBeName &&
    looksLikePassword(item.replace(/^\w+ /, "")) &&
    !/^-|^[a-z]+([A-Z][a-z]+)+$/.test(item);
  return isPair && !secretNamed(listName, item) ? before.replace(/^--/, "") : listName;
}
