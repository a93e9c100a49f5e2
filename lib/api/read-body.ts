import { isUtf8 } from "node:buffer";
import { ARGUMENTS_SYNONYMS } from "../escalations/schema/request";
import { Problem } from "../platform/errors";
import { parseJson } from "../platform/json/parse";
import type { Json, JsonPath } from "../platform/json/value";

// Drops a byte-order mark, and refuses what is not UTF-8 rather than altering it.
const utf8 = new TextDecoder("utf-8", { fatal: true });

const ARGUMENTS = new RegExp(
  `^(action\\.(arguments|${ARGUMENTS_SYNONYMS.join("|")})|arguments\\..*)$`,
  "is",
);

/** A raise's proposed call, or an answer's edit of it. */
export function isInArguments([first, second]: JsonPath): boolean {
  return ARGUMENTS.test(`${first}.${second}`);
}

export function parseBody(text: string): Json {
  return text.trim() === "" ? {} : parseJson(text, { uniqueKeysUnder: isInArguments });
}

/** Headers arrive a byte to a character. Some clients write UTF-8 in them, and some Latin-1. */
export function decodeHeader(value: string): string {
  const bytes = Buffer.from(value, "latin1");
  return isUtf8(bytes) ? bytes.toString() : value;
}

export function decodeBody(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Problem("malformed_json", "The body is not UTF-8. Send JSON in that encoding.");
  }
}
