import { isProblem, Problem } from "@/lib/platform/errors";
import { changesBetween } from "@/lib/platform/json/changes";
import { parseJson } from "@/lib/platform/json/parse";
import { prettyJson, stringifyJson } from "@/lib/platform/json/stringify";
import {
  childAt,
  formatPath,
  isJsonNumber,
  type Json,
  type JsonObject,
  type JsonPath,
  setKey,
} from "@/lib/platform/json/value";
import { isContainer } from "../value/shape";

export interface Edit {
  /** The arguments as JSON text, which may be half typed. */
  json: string;
  /** What was typed into single fields since, by `fieldName`. Untouched ones keep every digit. */
  fields: Record<string, string>;
  step: "fields" | "json" | "review";
}

export interface Leaf {
  path: JsonPath;
  value: Json;
}

const MOST_FIELDS = 200;

export const fieldName = (path: JsonPath): string => JSON.stringify(path);

export function leavesOf(value: Json, path: JsonPath = []): Leaf[] {
  if (!isContainer(value)) return [{ path, value }];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return entries.flatMap(([key, item]) => leavesOf(item, [...path, key]));
}

export function fitsInFields(value: Json): boolean {
  return isContainer(value) && leavesOf(value).length <= MOST_FIELDS;
}

export function startEdit(value: Json): Edit {
  return { json: prettyJson(value), fields: {}, step: fitsInFields(value) ? "fields" : "json" };
}

export function parseArguments(json: string): Json {
  return parseJson(json, { uniqueKeysUnder: () => true });
}

/** The value, or why there is none. */
export function orReason<Value>(read: () => Value): { value: Value } | { reason: string } {
  try {
    return { value: read() };
  } catch (error) {
    if (isProblem(error)) return { reason: error.message };
    throw error;
  }
}

/** What was typed, as the type that the field had. */
function typedLike(original: Json, typed: string, path: JsonPath): Json {
  if (typeof original === "string") {
    // A text box turns every line end into a plain newline.
    const hadOnlyCrlf = original.includes("\r\n") && !/(?<!\r)\n/.test(original);
    return hadOnlyCrlf ? typed.replace(/\r?\n/g, "\r\n") : typed;
  }
  const parsed = orReason(() => parseArguments(typed));
  const wantsNumber = isJsonNumber(original);
  if ("value" in parsed && (!wantsNumber || isJsonNumber(parsed.value))) return parsed.value;
  const expected = wantsNumber
    ? "a number, such as 12 or 0.50"
    : 'JSON, such as null, 12 or "text"';
  throw new Problem("invalid_input", `${formatPath(path)} must be ${expected}.`);
}

/** Throws a problem while the edit is not valid. */
export function editedValue({ json, fields }: Edit): Json {
  const value = parseArguments(json);
  for (const [name, typed] of Object.entries(fields)) {
    const path: JsonPath = JSON.parse(name);
    const key = String(path.at(-1));
    const parent = path.slice(0, -1).reduce<Json | undefined>(childAt, value);
    setKey(parent as JsonObject, key, typedLike(childAt(parent, key) ?? null, typed, path));
  }
  return value;
}

export function describeEdit(edit: Edit, proposed: Json): string {
  const edited = orReason(() => editedValue(edit));
  if ("reason" in edited) return [edit.json, ...Object.values(edit.fields)].join("\n");
  const changes = changesBetween(proposed, edited.value);
  return changes
    .map(
      ({ path, after }) =>
        `${formatPath(path)}: ${after === undefined ? "removed" : stringifyJson(after)}`,
    )
    .join("\n");
}
