import type { Action, Escalation, GateReply, Guidance, RaiseRequest } from "./api-types.js";
import { type AskOptions, ask, type Reply } from "./ask.js";
import { type CallOptions, type CallOutcome, call, execute, type Tool } from "./call.js";
import { Connection, type ConnectionOptions } from "./connection.js";
import { acknowledge, pathOf, raise, type WaitOptions, waitFor } from "./escalations.js";
import type { CallRequest } from "./gate.js";
import { handleOutcomes, type OutcomeOptions } from "./outcomes.js";
import { endRun, type RunEnd, type RunOptions, startRun, withRun } from "./runs.js";

/** Anything the gate takes beside the call: `key`, `cost`, `preconditions`, evidence. */
export type Details = Omit<CallRequest, "action">;

export interface GatedOptions<Values>
  extends CallOptions<Values>,
    Pick<Action, "schema" | "editable"> {
  details?: (values: Values) => Details;
}

/** One agent's line to the console. */
export class Holdpoint {
  readonly connection: Connection;

  constructor(options: ConnectionOptions = {}) {
    this.connection = new Connection(options);
  }

  /** Raises and returns at once. Collect the outcome with `wait` or `onOutcome`. */
  async raise(
    request: RaiseRequest,
    { signal }: { signal?: AbortSignal } = {},
  ): Promise<Escalation> {
    return (await raise(this.connection, request, { signal })).reply;
  }

  /** Raises, waits for as long as it takes, and acknowledges. */
  ask(request: RaiseRequest, options: AskOptions = {}): Promise<Reply> {
    return ask(this.connection, request, options);
  }

  /** The escalation once it is no longer pending. With `wait: 0`, as it stands. */
  wait(id: string, options: WaitOptions = {}): Promise<Escalation> {
    return waitFor(this.connection, id, options);
  }

  acknowledge(id: string): Promise<Escalation> {
    return acknowledge(this.connection, id);
  }

  withdraw(id: string, reason?: string): Promise<Escalation> {
    return this.connection.send(pathOf(id, "withdraw"), { body: { reason } });
  }

  /**
   * Hands over each outcome, at least once, and acknowledges it when the handler returns. One whose
   * handler throws is tried again later, while the rest go on.
   */
  onOutcome(
    handler: (escalation: Escalation) => unknown,
    options: OutcomeOptions = {},
  ): Promise<void> {
    return handleOutcomes(this.connection, handler, options);
  }

  /** Puts a tool behind the gate. If the console cannot be reached, calling it throws. */
  gated<Values, Value>(
    name: string,
    tool: Tool<Values, Value>,
    { details, schema, editable, ...options }: GatedOptions<Values> = {},
  ): (values: Values, more?: Details & WaitOptions) => Promise<CallOutcome<Value>> {
    return async (values, { wait = options.wait, signal = options.signal, ...more } = {}) => {
      const action = { tool: name, arguments: values ?? {}, schema, editable };
      const request = { ...details?.(values), ...more, action };
      const costOf = (edited: Values) => ("cost" in more ? undefined : details?.(edited).cost);
      return call(this.connection, request, tool, { costOf, ...options, wait, signal });
    };
  }

  /** Runs the call of an approval that came from `onOutcome` or `wait`, at most once. */
  execute<Values, Value>(
    escalation: Escalation,
    tool: Tool<Values, Value>,
    options: Omit<CallOptions<Values>, "wait"> = {},
  ): Promise<CallOutcome<Value>> {
    return execute(this.connection, escalation, tool, options);
  }

  /** Reports the run's start and end. What is raised inside gets its keys and evidence from it. */
  run<Value>(
    run: RunOptions | string,
    work: (end: RunEnd) => Value | Promise<Value>,
  ): Promise<Value> {
    return withRun(this.connection, typeof run === "string" ? { id: run } : run, work);
  }

  /** Waits while the agent is suspended, and throws `denied` if it was stopped. */
  startRun(id: string, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
    return startRun(this.connection, id, signal);
  }

  endRun(id: string, end: RunEnd = {}): Promise<GateReply> {
    return endRun(this.connection, id, end);
  }

  /** Standing answers and capabilities. Put its `text` in the agent's prompt. */
  guidance(): Promise<Guidance> {
    return this.connection.send("/guidance");
  }
}
