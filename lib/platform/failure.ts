import { isProblem, Problem } from "./errors";
import { log } from "./log";

// Socket errors; PostgreSQL's classes 08, 53 and 57; Prisma's connection and pool errors.
const UNREACHABLE_CODE = /^(ECONN|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_|E\w+UNREACH|08|53|57P|P10|P2024)/;
// node-postgres and Prisma's adapter give these no code of their own.
const UNREACHABLE_MESSAGE =
  /connection (terminated|error)|timeout exceeded when trying to connect|terminating connection|database system is|reach database server|closed the connection|unable to start a transaction|connection is not queryable/i;

export function isDatabaseAway(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = "code" in error ? String(error.code) : "";
  return UNREACHABLE_CODE.test(code) || UNREACHABLE_MESSAGE.test(error.message);
}

/** What to tell the caller about any error. A fault's own message stays out of the reply. */
export function toProblem(error: unknown, requestId?: string | null): Problem {
  if (isProblem(error)) return error;
  if (isDatabaseAway(error)) {
    return new Problem("unavailable", "The database cannot be reached. Try again shortly.", {
      retryAfterSeconds: 1,
    });
  }
  log().error({ error, requestId }, "A request failed");
  return new Problem("internal", "Holdpoint failed on this request. Its log says where.");
}
