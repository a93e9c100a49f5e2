import { childAt, isJsonObject, type Json, parsePointer } from "../platform/json/value";

/** As a free path, it stands for every argument and all of the context. */
export const EVERY_PATH = "*";
export const CONTEXT_PATH = "/$context";

const MOST_REPORTED = 10;

export interface CallValues {
  arguments: Json;
  context?: Record<string, string>;
}

export function isWithin(path: string, parent: string): boolean {
  return path === parent || path.startsWith(`${parent}/`);
}

export function isContextPath(path: string): boolean {
  return isWithin(path, CONTEXT_PATH);
}

export function childPath(path: string, name: string): string {
  return `${path}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

/** A JSON Pointer reads the arguments, unless it starts with `/$context`. */
export function valueAt(call: CallValues, path: string): Json | undefined {
  const names = parsePointer(path);
  return isContextPath(path)
    ? names.slice(1).reduce<Json | undefined>(childAt, call.context)
    : names.reduce<Json | undefined>(childAt, call.arguments);
}

export function describePath(path: string): string {
  const names = parsePointer(path);
  if (!isContextPath(path)) return names.join(".") || "the set of arguments";
  return names.length > 1 ? `the context's ${names.slice(1).join(".")}` : "the context";
}

/** The first few parts of a call that lie within none of the named paths. */
export function findUnnamedPaths(call: CallValues, named: string[]): string[] {
  if (named.includes(EVERY_PATH)) return [];
  const unnamed: string[] = [];

  function visit(value: Json, path: string, known: string[], isRoot = false): void {
    if (known.includes(path)) return;
    const isOpened = isRoot || known.some((one) => isWithin(one, path));
    if (!isOpened || !(isJsonObject(value) || Array.isArray(value))) {
      unnamed.push(path);
      return;
    }
    for (const name of Object.keys(value)) {
      if (unnamed.length >= MOST_REPORTED) return;
      visit(childAt(value, name) as Json, childPath(path, name), known);
    }
  }

  // Apart, so that an argument called "$context" cannot pass for the context.
  const argumentPaths = named.filter((path) => !isContextPath(path));
  visit(call.arguments, "", argumentPaths, true);
  visit(call.context ?? {}, CONTEXT_PATH, named.filter(isContextPath), true);
  return unnamed;
}
