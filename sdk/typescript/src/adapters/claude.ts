import type { Holdpoint } from "../holdpoint.js";
import { ClaudeCalls, type HookInput, type Input } from "./claude-calls.js";
import type { AdapterOptions } from "./parked.js";

/**
 * Options for the Claude Agent SDK's `query`. Calls that would prompt go through the gate,
 * `AskUserQuestion` goes to the inbox, and the hooks report each approved call's result.
 */
export function claudeOptions(holdpoint: Holdpoint, options: Omit<AdapterOptions, "signal">) {
  const calls = new ClaudeCalls(holdpoint, options);

  async function canUseTool(tool: string, input: Input, { signal }: { signal: AbortSignal }) {
    const permission = await calls.permit(tool, input, { signal });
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
    PostToolUse: reporter("PostToolUse"),
    PostToolUseFailure: reporter("PostToolUseFailure"),
  };
  return { canUseTool, hooks };
}
