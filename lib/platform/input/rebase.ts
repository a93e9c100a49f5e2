import type { z } from "zod";
import { Problem } from "../errors";
import { canonicalJson } from "../json/stringify";
import { isJsonObject } from "../json/value";
import { parseInput } from "./parse";

// The console sends each change with `seen`: the settings as its screen showed them. The HTTP API
// and the command line have no screen, so they send no `seen`, and their change applies as it is.

/** The part of the settings that a screen showed, in the shape of the change made on it. */
export type Seen = object;

/** A missing value and null are the same. */
export function isSameValue(left: unknown, right: unknown): boolean {
  return canonicalJson(left ?? null) === canonicalJson(right ?? null);
}

export function isNameList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** Adds to `current` what `wanted` added to `seen`, and removes what it removed. */
export function rebaseList(wanted: string[], seen: string[], current: string[]): string[] {
  const [before, after] = [new Set(seen), new Set(wanted)];
  const kept = current.filter((name) => after.has(name) || !before.has(name));
  return [...new Set([...kept, ...wanted.filter((name) => !before.has(name))])];
}

/** Refuses to replace a value that the person has not seen. Repeating a change is harmless. */
export function refuseIfStale(wanted: unknown, seen: unknown, stored: unknown): void {
  if (isSameValue(stored, seen) || isSameValue(stored, wanted)) return;
  throw new Problem(
    "stale",
    "Someone changed this in the meantime, so your change was not made. Check it and try again.",
  );
}

function readField(object: unknown, name: string): unknown {
  return isJsonObject(object) && Object.hasOwn(object, name) ? object[name] : undefined;
}

function rebaseValue(wanted: unknown, seen: unknown, stored: unknown): unknown {
  if (wanted === undefined) return undefined;
  if (isJsonObject(wanted)) {
    return Object.fromEntries(
      Object.entries(wanted).map(([name, value]) => [
        name,
        rebaseValue(value, readField(seen, name), readField(stored, name)),
      ]),
    );
  }
  if (isNameList(wanted) && isNameList(seen) && isNameList(stored)) {
    return rebaseList(wanted, seen, stored);
  }
  refuseIfStale(wanted, seen, stored);
  return wanted;
}

/**
 * Parses a change and fits it onto what is stored now. Lists of names are merged. Any other field
 * that it names is refused as `stale` if it has changed since it was seen. Call it under a lock.
 */
export function parseChange<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  { seen, stored }: { seen?: Seen; stored: object },
): z.output<Schema> {
  const change = parseInput(schema, input);
  // Parsed again, since a merged list may be too long.
  return seen ? parseInput(schema, rebaseValue(change, seen, stored)) : change;
}
