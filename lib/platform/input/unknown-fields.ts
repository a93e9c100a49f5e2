import { formatPointer, isJsonObject, type Json, type JsonObject } from "../json/value";

export type UnknownField = [name: string, value: Json];

// An option, at /questions/0/options/0. Anything deeper is the caller's own JSON.
const DEEPEST_OWNER = 4;

// Zod tells a schema nothing of where it is. But it parses synchronously and depth first, so an
// object's unknown fields wait on a stack for its parsed copy, in which their path is then found.
let waiting: UnknownField[][] = [];
let byObject = new Map<object, UnknownField[]>();

export function forgetUnknownFields(): void {
  waiting = [];
  byObject = new Map();
}

/** Before an object is parsed. */
export function setUnknownFieldsAside(fields: UnknownField[]): void {
  waiting.push(fields);
}

/** After it was parsed. */
export function attachUnknownFields(parsed: object): void {
  const fields = waiting.pop();
  if (fields?.length) byObject.set(parsed, fields);
}

export function unknownFieldsIn(parsed: object): UnknownField[] {
  return byObject.get(parsed) ?? [];
}

/** The unknown fields of what was just parsed, by JSON Pointer. */
export function collectUnknownFields(parsed: unknown): JsonObject | undefined {
  if (byObject.size === 0) return undefined;
  const found: JsonObject = {};
  function visit(value: unknown, path: string[]): void {
    if (!Array.isArray(value) && !isJsonObject(value)) return;
    for (const [name, item] of unknownFieldsIn(value)) found[formatPointer([...path, name])] = item;
    for (const [name, item] of Object.entries(value)) {
      if (typeof item === "object" && path.length < DEEPEST_OWNER) visit(item, [...path, name]);
    }
  }
  visit(parsed, []);
  return found;
}
