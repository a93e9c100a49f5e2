import type { Escalation, ResultRequest } from "./api-types.js";
import type { Connection } from "./connection.js";
import { messageOf } from "./errors.js";
import type { WaitOptions } from "./escalations.js";
import { unshownIn } from "./faithful.js";
import { type CallRequest, type Clearance, clearCall, conclude, redeem, rulingOn } from "./gate.js";
import { stringifyJson } from "./json.js";

const LONGEST_DETAIL = 20_000;

export type Tool<Values, Value> = (values: Values) => Value | Promise<Value>;

export interface CallOptions<Values> extends WaitOptions {
  /** Whether an approval's preconditions still hold. It gets the final arguments. */
  recheck?: (values: Values) => boolean | Promise<boolean>;
  /** What the call costs with a reviewer's edited arguments. By default, what `details` says. */
  costOf?: (values: Values) => number | undefined;
}

export type CallOutcome<Value> = {
  /** Ready for the model: why the call did not run, or what the reviewer changed or added. */
  message: string;
  escalation: Escalation | null;
} & ({ status: "ran"; value: Value } | { status: "pending" | "refused"; value?: undefined });

/** A tool may return anything, and its result must be reported all the same. */
export function resultOf(status: "succeeded" | "failed", detail: unknown): ResultRequest {
  try {
    const text = stringifyJson(detail);
    // Not cut short, which could leave half a secret that masking would miss.
    if (text.length > LONGEST_DETAIL) return { status, detail: `${text.length} characters.` };
    return { status, detail };
  } catch {
    return { status };
  }
}

/** What the model must hear beside the tool's own result. Empty if there is nothing. */
export function remarksOn(escalation: Escalation | null): string {
  const { verdict, by, note, arguments: edited } = escalation?.decision ?? {};
  const lines = [
    verdict === "edit" && `${by?.name} edited the call, so it ran with: ${stringifyJson(edited)}`,
    note && `${by?.name} approved it with this note: ${note}`,
  ];
  return lines.filter(Boolean).join("\n");
}

async function runCleared<Values, Value>(
  connection: Connection,
  clearance: Clearance,
  tool: Tool<Values, Value>,
): Promise<CallOutcome<Value>> {
  const { status, message, escalation } = clearance;
  if (status !== "go") {
    await conclude(connection, clearance);
    return { status, message, escalation };
  }
  let value: Value;
  try {
    value = await tool(clearance.arguments as Values);
  } catch (error) {
    await conclude(connection, clearance, resultOf("failed", messageOf(error)));
    throw error;
  }
  if (escalation) await conclude(connection, clearance, resultOf("succeeded", value));
  return { status: "ran", value, message: remarksOn(escalation), escalation };
}

export async function call<Values, Value>(
  connection: Connection,
  request: CallRequest,
  tool: Tool<Values, Value>,
  options: CallOptions<Values>,
): Promise<CallOutcome<Value>> {
  if (request.preconditions?.length && !options.recheck) {
    throw new TypeError("A call with preconditions needs `recheck`.");
  }
  const own = request.action.arguments;
  const proposed = stringifyJson(own);
  const clearance = await clearCall(connection, request, options as CallOptions<unknown>);
  // The caller's own values keep types that JSON lacks, unless they changed during the wait.
  const isEdited = clearance.escalation?.decision?.verdict === "edit";
  const isIntact = !isEdited && stringifyJson(own) === proposed && !unshownIn(own);
  return runCleared(connection, isIntact ? { ...clearance, arguments: own } : clearance, tool);
}

export async function execute<Values, Value>(
  connection: Connection,
  escalation: Escalation,
  tool: Tool<Values, Value>,
  options: CallOptions<Values>,
): Promise<CallOutcome<Value>> {
  const ruling = rulingOn(escalation);
  const clearance =
    ruling.status === "go"
      ? await redeem(connection, escalation, options as CallOptions<unknown>)
      : { ...ruling, arguments: undefined };
  return runCleared(connection, clearance, tool);
}
