import type { ResultRequest } from "../api-types.js";
import { resultOf } from "../call.js";

// Unless a tool has its own errorFunction, this is the only sign that it threw.
const TOOL_ERROR = /^An error occurred while (running the tool|parsing tool arguments)/;
/** How an exception reads in the agent's event, when the tool has no errorFunction at all. */
const UNCAUGHT_ERROR = /^\w*Error: /;
const TIMED_OUT = /^(\w*Error: )?Tool '.*' timed out after [\d.]+ms\.$/;
/** A timer may fire this much before its time. */
const TIMER_SLACK_MS = 1;

export interface RawItem {
  type?: string;
  callId?: string | null;
  id?: string;
}

interface Tool {
  type: string;
  timeoutMs?: number;
  timeoutErrorFunction?: unknown;
}

interface Details {
  toolCall: RawItem;
}

type OnStart = (context: unknown, tool: Tool, details: Details) => void;
type OnEnd = (context: unknown, tool: Tool, output: string, details: Details) => void;
type Subscribe = {
  (event: "agent_tool_start", listener: OnStart): unknown;
  (event: "agent_tool_end", listener: OnEnd): unknown;
};

/** As much of `Agent` as is used here. */
export interface Agent {
  on: Subscribe;
  off: Subscribe;
}

export interface Resumed {
  newItems: {
    type: string;
    agent?: unknown;
    rawItem?: RawItem;
    output?: unknown;
    executionStatus?: string;
  }[];
}

export function callIdOf(rawItem: RawItem = {}): string | undefined {
  return rawItem.callId ?? rawItem.id;
}

/** Follows one call. Inside `agent.asTool()`, it shows only in its own agent's events. */
export class CallWatcher {
  #startedAt = Infinity;
  #ending?: { output: string; hasTimedOut: boolean };

  constructor(
    private readonly agent: Agent,
    private readonly id: string | undefined,
  ) {}

  readonly #onStart: OnStart = (_context, _tool, { toolCall }) => {
    if (callIdOf(toolCall) === this.id)
      this.#startedAt = Math.min(this.#startedAt, performance.now());
  };

  readonly #onEnd: OnEnd = (_context, tool, output, { toolCall }) => {
    // Only the first, since the model may use the id again.
    if (callIdOf(toolCall) !== this.id || this.#ending) return;
    const elapsed = performance.now() - this.#startedAt + TIMER_SLACK_MS;
    // A tool's own wording for a timeout could be anything, so only the clock tells.
    const isOverdue = !!tool.timeoutErrorFunction && elapsed >= (tool.timeoutMs ?? Infinity);
    this.#ending = { output, hasTimedOut: isOverdue || TIMED_OUT.test(output) };
  };

  start(): void {
    this.agent.on("agent_tool_start", this.#onStart);
    this.agent.on("agent_tool_end", this.#onEnd);
  }

  stop(): void {
    this.agent.off("agent_tool_start", this.#onStart);
    this.agent.off("agent_tool_end", this.#onEnd);
  }

  /** Nothing after a timeout: the framework stops waiting, but the tool may still finish. */
  report({ newItems }: Resumed): ResultRequest | undefined {
    if (this.#ending?.hasTimedOut) return undefined;
    const own = newItems.findLast(
      ({ type, agent, rawItem }) =>
        type === "tool_call_output_item" && agent === this.agent && callIdOf(rawItem) === this.id,
    );
    if (own) {
      const wasStopped = own.rawItem?.type === "function_call_result" && !own.executionStatus;
      const threw = typeof own.output === "string" && TOOL_ERROR.test(own.output);
      return resultOf(wasStopped || threw ? "failed" : "succeeded", own.output);
    }
    if (!this.#ending) return undefined;
    const { output } = this.#ending;
    const threw = TOOL_ERROR.test(output) || UNCAUGHT_ERROR.test(output);
    return resultOf(threw ? "failed" : "succeeded", output);
  }
}
