import type { Holdpoint } from "../holdpoint.js";
import { parseJson } from "../json.js";
import { type Agent, CallWatcher, callIdOf, type RawItem, type Resumed } from "./openai-results.js";
import { type AdapterOptions, parkCall, resumeParked } from "./parked.js";

/** As much of `RunToolApprovalItem` as is read here. */
interface Approval {
  name?: string;
  arguments?: string;
  rawItem: RawItem;
  agent: Agent;
}

interface State<Item> {
  getInterruptions(): Item[];
  approve(item: Item): void;
  reject(item: Item, options: { message: string }): void;
}

export interface OpenAiOptions<Result> extends AdapterOptions {
  /** Run the agent on the same state, which by then holds the decisions. */
  resume(): Promise<Result>;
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
  const watchers: CallWatcher[] = [];
  const parked = state.getInterruptions().map((item) => {
    const id = callIdOf(item.rawItem);
    const action = { tool: item.name ?? "unnamed", arguments: argumentsOf(item), editable: false };
    const watcher = new CallWatcher(item.agent, id);
    watchers.push(watcher);
    return parkCall<void, Result>(holdpoint, options, {
      id: id ?? "call",
      request: { action },
      respond: ({ status, message }) =>
        status === "go" ? state.approve(item) : state.reject(item, { message }),
      report: (result) => watcher.report(result),
    });
  });
  return resumeParked(parked, async () => {
    for (const watcher of watchers) watcher.start();
    try {
      return await options.resume();
    } finally {
      for (const watcher of watchers) watcher.stop();
    }
  });
}
