import type { FieldError, ProblemCode } from "./errors";

export interface ActionFailure {
  ok: false;
  code: ProblemCode;
  message: string;
  errors?: FieldError[];
}

/** What a server action returns. Next hides the message of anything thrown. */
export type ActionResult<Value = void> = { ok: true; value: Value } | ActionFailure;
