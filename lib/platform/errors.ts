export const PROBLEMS = {
  malformed_json: { status: 400, title: "The body is not valid JSON" },
  unauthenticated: { status: 401, title: "Not signed in, or no valid key" },
  forbidden: { status: 403, title: "Not allowed" },
  not_found: { status: 404, title: "Not found" },
  key_conflict: { status: 409, title: "The key already names another ask" },
  already_closed: { status: 409, title: "The escalation is already closed" },
  still_pending: { status: 409, title: "The escalation has no outcome yet" },
  already_superseded: { status: 409, title: "The escalation already has a successor" },
  already_redeemed: { status: 409, title: "The approval was already redeemed" },
  already_approved: { status: 409, title: "A second person must approve it" },
  already_claimed: { status: 409, title: "Someone else has claimed it" },
  not_approved: { status: 409, title: "The call was not approved" },
  not_redeemed: { status: 409, title: "The approval was not redeemed" },
  agent_suspended: { status: 409, title: "The agent is suspended or stopped" },
  approval_void: { status: 409, title: "The approval is void" },
  approval_held: { status: 409, title: "The approval waits for a person to confirm it" },
  stale: { status: 409, title: "It has changed since you read it" },
  result_conflict: { status: 409, title: "Another result was already reported" },
  conflict: { status: 409, title: "That conflicts with what is stored" },
  too_large: { status: 413, title: "The request is too large" },
  invalid_input: { status: 422, title: "The request is not valid" },
  rate_limited: { status: 429, title: "Too many requests" },
  internal: { status: 500, title: "Something went wrong in Holdpoint" },
  unavailable: { status: 503, title: "The database cannot be reached" },
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

export interface FieldError {
  path: string;
  message: string;
  /** For forms, which restate a limit in their field's unit. It completes "This must be". */
  expected?: { words: string; limit?: number };
}

export interface ProblemExtras {
  errors?: FieldError[];
  /** The escalation in the way, as the caller may see it. */
  escalation?: object;
  retryAfterSeconds?: number;
}

/** A refusal whose message is meant for the caller. */
export class Problem extends Error {
  override name = "Problem";

  constructor(
    readonly code: ProblemCode,
    message: string,
    readonly extras: ProblemExtras = {},
  ) {
    super(message);
  }
}

/** By name, since each bundle has a class of its own. */
export function isProblem(error: unknown): error is Problem {
  return error instanceof Error && error.name === "Problem";
}

export function invalidFields(errors: FieldError[]): Problem {
  const sentences = errors.map(({ path, message }) => (path ? `${path}: ${message}` : message));
  return new Problem("invalid_input", sentences.join(" "), { errors });
}

export function invalid(path: string, message: string): Problem {
  return invalidFields([{ path, message }]);
}
