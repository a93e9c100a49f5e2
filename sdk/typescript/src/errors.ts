import type { Escalation, Problem } from "./api-types.js";

/** One of the API's problem codes, or one of the SDK's own. */
export type ErrorCode =
  Problem["code"] | "unreachable" | "unexpected_reply" | "denied" | "unanswered";

export class HoldpointError extends Error {
  override name = "HoldpointError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** The escalation in the way. Its `message` says where the matter stands. */
    readonly escalation?: Escalation,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is HoldpointError {
  return error instanceof HoldpointError && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
