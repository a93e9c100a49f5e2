import type { RaiseInput } from "../escalations/schema/request";
import { hasWildcard } from "../evidence/hidden-paths";
import { invalid } from "../platform/errors";
import { describeValue } from "../platform/input/parse";
import { parseEmbedded } from "../platform/json/parse";
import { childAt, formatPointer, type Json, parsePointer } from "../platform/json/value";

const MOST_POINTERS_NAMED = 5;

/** Says whether a path leads to a value, also through JSON in a string. */
function pathTester(document: unknown): (path: string[]) => boolean {
  // Many pointers can lead into one long string, which is parsed once.
  const embedded = new Map<string, Json | undefined>();
  const step = (value: Json | undefined, part: string): Json | undefined => {
    if (typeof value !== "string") return childAt(value, part);
    if (!embedded.has(value)) embedded.set(value, parseEmbedded(value));
    return childAt(embedded.get(value), part);
  };
  return (path) => path.reduce(step, document as Json) !== undefined;
}

/** Warns of paths that hide nothing, and refuses one whose value was read under another name. */
export function checkSensitivePaths(request: RaiseInput, sent: unknown): string[] {
  const { sensitive = [], unknownFields = {} } = request;
  if (sensitive.length === 0) return [];
  const [isInRequest, wasSent] = [pathTester(request), pathTester(sent)];
  const warnings: string[] = [];
  for (const [index, pointer] of sensitive.entries()) {
    const parts = parsePointer(pointer);
    const path = hasWildcard(pointer) ? parts.slice(0, parts.indexOf("*")) : parts;
    const isUnknownField = path.some(
      (_, end) => formatPointer(path.slice(0, end + 1)) in unknownFields,
    );
    if (isUnknownField || isInRequest(path)) continue;
    if (wasSent(path) && path.reduce<Json | undefined>(childAt, sent as Json) !== null) {
      throw invalid(
        `sensitive[${index}]`,
        `${describeValue(pointer)} would hide nothing, because a field on that path is read under another name. Use the API's own names, such as /action/arguments or /questions/0/options.`,
      );
    }
    if (!hasWildcard(pointer)) {
      warnings.push(`The sensitive path ${describeValue(pointer)} leads nowhere, and hid nothing.`);
    }
  }
  return warnings.slice(0, MOST_POINTERS_NAMED);
}
