import type { GateReply, RaiseRequest, RunRequest } from "./api-types.js";
import type { Connection } from "./connection.js";
import { HoldpointError, messageOf } from "./errors.js";
import { settled, tryAcknowledge } from "./escalations.js";
import { currentRun, KeySeries } from "./keys.js";

export interface RunOptions extends Pick<RaiseRequest, "goal" | "trigger" | "labels"> {
  /** Use the same id after a restart, and the run finds the decisions it was waiting for. */
  id: string;
  signal?: AbortSignal;
}

export type RunEnd = Pick<RunRequest, "reply" | "error" | "confidence" | "reasoning">;

/** Waits while the agent is suspended, and throws if it was stopped. */
export async function startRun(connection: Connection, id: string, signal?: AbortSignal) {
  for (;;) {
    const body: RunRequest = { id, event: "start" };
    const reply = await connection.send<GateReply>("/runs", { body, signal });
    const { result, message, escalation } = reply;
    if (result === "allow") return;
    if (result !== "escalated" || !escalation) {
      throw new HoldpointError("denied", message, escalation ?? undefined);
    }
    await tryAcknowledge(connection, await settled(connection, escalation, { signal }));
  }
}

export function endRun(connection: Connection, id: string, end: RunEnd): Promise<GateReply> {
  return connection.send("/runs", { body: { ...end, id, event: "end" } satisfies RunRequest });
}

/** `work` may fill in `end`. A string that it returns is taken as the run's reply. */
export async function withRun<Value>(
  connection: Connection,
  { id, signal, ...evidence }: RunOptions,
  work: (end: RunEnd) => Value | Promise<Value>,
): Promise<Value> {
  await startRun(connection, id, signal);
  const context = { connection, series: new KeySeries(id), evidence: { ...evidence, run: { id } } };
  const end: RunEnd = {};
  try {
    const value = await currentRun.run(context, work, end);
    if (typeof value === "string") end.reply ??= value;
    return value;
  } catch (error) {
    end.error ??= messageOf(error) || "It failed without a message.";
    throw error;
  } finally {
    await endRun(connection, id, end).catch(connection.warn);
  }
}
