import { randomUUID } from "node:crypto";
import type { Call, Escalation, GateReply, GateRequest, ResultRequest } from "./api-types.js";
import type { Connection } from "./connection.js";
import { hasCode } from "./errors.js";
import { isWaiting, pathOf, settled, tryAcknowledge, type WaitOptions } from "./escalations.js";
import { type KeyOptions, sendKeyed } from "./keys.js";

/** The key may be left to the SDK. */
export type CallRequest = Omit<GateRequest, "key"> & { key?: string };

export interface ClearOptions extends WaitOptions, KeyOptions {
  /** Whether the preconditions still hold. It gets the final arguments, just before they run. */
  recheck?: (values: unknown) => boolean | Promise<boolean>;
  /** Names this one execution, to whoever must find its approval again. By default it is random. */
  holder?: string;
  /** What the call costs with a reviewer's edited arguments. */
  costOf?: (values: unknown) => number | undefined;
  /** Called when the call starts to wait for a person. */
  onPending?: (escalation: Escalation) => void;
}

/** What the gate says, short of redeeming. With `go`, an approval still has to be taken. */
export interface Ruling {
  status: "go" | "pending" | "refused";
  /** Ready for the model. */
  message: string;
  escalation: Escalation | null;
}

/** With `go`, the call may run once, now, with these arguments. */
export interface Clearance extends Ruling {
  arguments: unknown;
}

export function finalArguments({ action, decision }: Escalation): unknown {
  return decision?.verdict === "edit" ? decision.arguments : action?.arguments;
}

export function rulingOn(escalation: Escalation): Ruling {
  const { decision, redeemedAt, result, message } = escalation;
  if (isWaiting(escalation)) return { status: "pending", message, escalation };
  const isApproved = decision?.verdict === "approve" || decision?.verdict === "edit";
  return { status: isApproved && !redeemedAt && !result ? "go" : "refused", message, escalation };
}

export function sendResult(connection: Connection, id: string, body: ResultRequest) {
  return connection.send<Escalation>(pathOf(id, "result"), { body });
}

/** Re-checks and redeems. Throws `agent_suspended` while the agent is. */
export async function redeem(
  connection: Connection,
  escalation: Escalation,
  { recheck, costOf, signal, holder = randomUUID() }: ClearOptions,
): Promise<Clearance> {
  const { id, preconditions = [] } = escalation;
  if (preconditions.length > 0 && !recheck) {
    throw new TypeError("This approval has preconditions, so it needs `recheck` to run.");
  }
  const refused = (latest: Escalation, message = latest.message): Clearance => {
    return { status: "refused", message, escalation: latest, arguments: undefined };
  };
  try {
    if (recheck && !(await recheck(finalArguments(escalation)))) {
      return refused(await sendResult(connection, id, { status: "stale" }));
    }
    signal?.throwIfAborted();
    const isEdited = escalation.decision?.verdict === "edit";
    const cost = isEdited ? costOf?.(finalArguments(escalation)) : undefined;
    // Never aborted: a reply that no one reads would use the approval up.
    const body = { holder, preconditionsHold: true, cost };
    const call = await connection.send<Call>(pathOf(id, "redeem"), { body });
    return { ...rulingOn(escalation), arguments: call.arguments };
  } catch (error) {
    // The cost of an edit is missing or unusable. The approval is not used up.
    if (hasCode(error, "invalid_input"))
      return refused(escalation, `The call did not run. ${error.message}`);
    if (!hasCode(error, "already_redeemed", "approval_void", "not_approved")) throw error;
    return refused(error.escalation ?? escalation, error.escalation?.message ?? error.message);
  }
}

/** One call's way through the gate: `decide`, then `clear`. */
export async function approach(connection: Connection, given: CallRequest, options: ClearOptions) {
  const { tool, arguments: proposed } = given.action;
  const keyed = await sendKeyed<GateReply>(connection, "/gate", given, tool, options);
  const deadline = Date.now() + (options.wait ?? Infinity) * 1000;
  const { signal } = options;

  async function follow({ result, message, escalation }: GateReply): Promise<Ruling> {
    if (result === "allow") return { status: "go", message, escalation: null };
    if (result !== "escalated" || !escalation) return { status: "refused", message, escalation };
    if (isWaiting(escalation)) options.onPending?.(escalation);
    const wait = Math.max(0, (deadline - Date.now()) / 1000);
    const latest = await settled(connection, escalation, { wait, signal });
    if (latest.kind !== "alert" || latest.status === "pending") return rulingOn(latest);
    // A suspension has ended, and the call is gated afresh.
    await tryAcknowledge(connection, latest);
    return decideAgain();
  }

  async function decideAgain(): Promise<Ruling> {
    return follow(await keyed.sendAgain());
  }

  async function clear(ruling: Ruling): Promise<Clearance> {
    if (ruling.status !== "go" || !ruling.escalation) return { ...ruling, arguments: proposed };
    try {
      return await redeem(connection, ruling.escalation, options);
    } catch (error) {
      if (!hasCode(error, "agent_suspended")) throw error;
      return clear(await decideAgain());
    }
  }

  return { keyed, decide: () => follow(keyed.reply), decideAgain, clear };
}

export async function clearCall(connection: Connection, given: CallRequest, options: ClearOptions) {
  const { keyed, decide, clear } = await approach(connection, given, options);
  try {
    const clearance = await clear(await decide());
    if (clearance.status !== "pending") keyed.finish();
    return clearance;
  } finally {
    keyed.release();
  }
}

/** Reports and acknowledges. It never throws, as the caller would think that the call had failed. */
export async function conclude(
  connection: Connection,
  { status, escalation }: Pick<Ruling, "status" | "escalation">,
  result?: ResultRequest,
): Promise<void> {
  if (status === "go" && escalation && result) {
    await sendResult(connection, escalation.id, result).catch(connection.warn);
  }
  await tryAcknowledge(connection, escalation);
}
