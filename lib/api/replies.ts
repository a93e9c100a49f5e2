import { z } from "zod";
import { escalationSchema } from "../escalations/schema/escalation";
import { withoutSecrets } from "../evidence/secrets";
import { config } from "../platform/config";
import { PROBLEMS, type ProblemCode } from "../platform/errors";
import { toProblem } from "../platform/failure";
import { stringifyJson } from "../platform/json/stringify";
import type { HttpReply } from "./transport";

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(PROBLEMS) as [ProblemCode]),
    detail: z.string(),
    errors: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
    escalation: escalationSchema.optional().describe("With a 409: the escalation in the way."),
  })
  .meta({ id: "Problem" });

const PRIVATE = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

export function jsonReply(value: unknown, status = 200): HttpReply {
  const headers = { "content-type": "application/json", ...PRIVATE };
  return { status, headers, body: stringifyJson(value) };
}

/** An RFC 9457 problem for any error. */
export function problemReply(error: unknown, requestId?: string | null): HttpReply {
  const { code, message, extras } = toProblem(error, requestId);
  const { status, title } = PROBLEMS[code];
  const headers: HttpReply["headers"] = { "content-type": "application/problem+json", ...PRIVATE };
  if (extras.retryAfterSeconds) headers["retry-after"] = String(extras.retryAfterSeconds);
  if (code === "unauthenticated") headers["www-authenticate"] = "Bearer";
  const body = stringifyJson({
    type: `${config().url}/api/v1/docs#${code}`,
    title,
    status,
    code,
    detail: withoutSecrets(message),
    errors: extras.errors?.map((field) => ({
      path: withoutSecrets(field.path),
      message: withoutSecrets(field.message),
    })),
    escalation: extras.escalation,
  });
  return { status, headers, body };
}
