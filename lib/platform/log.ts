import pino from "pino";
import { singleton } from "./singleton";

/** A database error's detail can quote a row, so only its name, code and stack frames are kept. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const frames = error.stack?.split("\n").filter((line) => line.startsWith("    at "));
  return { type: error.name, code: "code" in error ? error.code : undefined, frames };
}

export const REQUEST_ID = "x-request-id";

export const log = singleton("log", () =>
  pino({ base: null, serializers: { error: describeError } }, process.stderr),
);
