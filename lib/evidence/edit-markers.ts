import { invalid } from "../platform/errors";
import {
  childAt,
  formatPath,
  isJsonObject,
  type Json,
  type JsonPath,
} from "../platform/json/value";
import { HIDDEN_MARKER, hiddenMarkersIn } from "./markers";

const MARKER_START = /\[\s*hidden\s*:/gi;
const TAG = /[0-9a-f]{8}/g;

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

function checkText(edited: string, proposed: string, tags: Set<string>, path: JsonPath): void {
  if (edited === proposed) return;
  const unused = new Map<string, number>();
  for (const marker of hiddenMarkersIn(proposed)) unused.set(marker, (unused.get(marker) ?? 0) + 1);
  const rest = edited.replace(HIDDEN_MARKER, (marker) => {
    const left = unused.get(marker) ?? 0;
    unused.set(marker, left - 1);
    return left > 0 ? "" : marker;
  });
  const literalStarts = count(proposed.replace(HIDDEN_MARKER, ""), MARKER_START);
  const strayTag = rest.match(TAG)?.some((tag) => tags.has(tag));
  if (strayTag || count(rest, MARKER_START) > literalStarts) {
    throw invalid(
      formatPath(path),
      "A hidden value's marker was moved or altered. Leave it as it is, or replace all of it.",
    );
  }
}

/**
 * A marker stands for its value only where it was proposed. Anywhere else it would send the
 * secret somewhere new, and altered it would reach the tool as text.
 */
export function checkMarkersInPlace(edited: Json, proposed: Json, requestText: string): void {
  const tags = new Set([...requestText.matchAll(HIDDEN_MARKER)].map((match) => match[2] ?? ""));

  function check(value: Json, before: Json | undefined, path: JsonPath): void {
    if (typeof value === "string") {
      checkText(value, typeof before === "string" ? before : "", tags, path);
    } else if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) {
        check(item, childAt(before, index), [...path, index]);
      }
    } else if (isJsonObject(value)) {
      for (const [key, item] of Object.entries(value)) {
        const earlier = childAt(before, key);
        if (earlier === undefined) checkText(key, "", tags, [...path, key]);
        check(item, earlier, [...path, key]);
      }
    }
  }

  check(edited, proposed, ["arguments"]);
}
