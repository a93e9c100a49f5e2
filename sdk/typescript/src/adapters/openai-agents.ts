import { resultOf } from "../call.js";
import type { Holdpoint } from "../holdpoint.js";
import { parseJson } from "../json.js";
import { type AdapterOptions, parkCall, resumeParked } from "./parked.js";

// Unless a tool has its own errorFunction, this is the only sign that it threw.
const TOOL_ERROR = /^An error occurred while (running the tool|parsing tool arguments)/;

/** As much of `RunToolApprovalItem` as is read here. */
interface Approval {
  name?: string;
  arguments?: string;
  rawItem: object;
}

interface State<Item> {
  getInterruptions(): Item[];
  approve(item: Item): void;
  reject(item: Item, options: { message: string }): void;
}

interface Resumed {
  newItems: { type: string; rawItem?: object; output?: unknown }[];
}

export interface OpenAiOptions<Result> extends AdapterOptions {
  /** Run the agent on the same state, which by then holds the decisions. */
  resume(): Promise<Result>;
}

function callIdOf(rawItem: { callId?: string; id?: string } = {}): string | undefined {
  return rawItem.callId ?? rawItem.id;
}

/** Shell, patch and computer calls have no `arguments`, so the reviewer sees the whole item. */
function argumentsOf({ arguments: text, rawItem }: Approval): unknown {
  if (text === undefined) return rawItem;
  try {
    return parseJson(text, true);
  } catch {
    return text;
  }
}

/** Has the console decide every approval that the state waits for, then resumes it once. */
export async function resumeApprovals<Item extends Approval, Result extends Resumed>(
  holdpoint: Holdpoint,
  state: State<Item>,
  options: OpenAiOptions<Result>,
): Promise<Result> {
  const parked = state.getInterruptions().map((item) => {
    const id = callIdOf(item.rawItem);
    const action = { tool: item.name ?? "unnamed", arguments: argumentsOf(item), editable: false };
    return parkCall<void, Result>(holdpoint, options, {
      id: id ?? "call",
      request: { action },
      respond: ({ status, message }) =>
        status === "go" ? state.approve(item) : state.reject(item, { message }),
      report({ newItems }) {
        const own = newItems.findLast(
          ({ type, rawItem }) => type === "tool_call_output_item" && callIdOf(rawItem) === id,
        );
        const isFailure = typeof own?.output === "string" && TOOL_ERROR.test(own.output);
        return own && resultOf(isFailure ? "failed" : "succeeded", own.output);
      },
    });
  });
  return resumeParked(parked, () => options.resume());
}
