import type { Holdpoint } from "../holdpoint.js";
import { ClaudeCalls, type HookInput, type Input } from "./claude-calls.js";
import type { AdapterOptions } from "./parked.js";

interface Asking {
  signal: AbortSignal;
  toolUseID: string;
  agentID?: string;
}

const NO_FOLDER =
  "The call was not cleared, because its folder is unknown. The program must keep the PreToolUse hook of claudeOptions.";

/**
 * Options for the Claude Agent SDK's `query`. Calls that would prompt go through the gate,
 * `AskUserQuestion` goes to the inbox, and the hooks report each approved call's result.
 */
export function claudeOptions(holdpoint: Holdpoint, options: Omit<AdapterOptions, "signal">) {
  const calls = new ClaudeCalls(holdpoint, options);

  /** Only hooks are told the folder. Keyed by the subagent, if it is one, since each has its own. */
  const folders = new Map<string | undefined, string>();

  async function noteFolder({ agent_id, cwd }: HookInput) {
    folders.set(agent_id, cwd);
    return {};
  }

  async function canUseTool(tool: string, input: Input, { signal, toolUseID, agentID }: Asking) {
    const cwd = folders.get(agentID);
    if (!cwd) return { behavior: "deny" as const, message: NO_FOLDER };
    const permission = await calls.permit({ tool, input, id: toolUseID, cwd }, { signal });
    if (permission.behavior === "deny") return permission;
    return { behavior: permission.behavior, updatedInput: permission.updatedInput };
  }

  function reporter<Event extends string>(hookEventName: Event) {
    async function hook(event: HookInput) {
      const additionalContext = await calls.report(event).catch(holdpoint.connection.warn);
      return additionalContext ? { hookSpecificOutput: { hookEventName, additionalContext } } : {};
    }
    return [{ hooks: [hook] }];
  }

  const hooks = {
    PreToolUse: [{ hooks: [noteFolder] }],
    PostToolUse: reporter("PostToolUse"),
    PostToolUseFailure: reporter("PostToolUseFailure"),
    PostToolBatch: reporter("PostToolBatch"),
  };
  // Left out, the mode may be "auto", in which a model approves calls and no person sees them.
  return { canUseTool, hooks, permissionMode: "default" as const };
}
