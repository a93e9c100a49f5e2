import type { Action } from "../api-types.js";
import { isSameCall } from "../open-calls.js";

interface Message {
  tool_calls?: { id?: string; name: string; args: unknown }[];
  tool_call_id?: string;
  status?: string;
  content?: unknown;
}

/** As much of a graph's result as is read here. */
export interface GraphState {
  __interrupt__?: { id?: string; value?: unknown; response_schema?: unknown }[];
  messages?: Message[];
}

/** A batched interrupt leaves out its calls' ids, but the model's last message has them. */
export function callIdsOf({ messages }: GraphState, actions: (Action | undefined)[]) {
  const last = Array.isArray(messages)
    ? messages.findLast((one) => one.tool_calls?.length)
    : undefined;
  const unclaimed = [...(last?.tool_calls ?? [])];
  return actions.map((action) => {
    const index = unclaimed.findIndex(
      ({ name, args }) => action && isSameCall(action, { tool: name, arguments: args }),
    );
    return index === -1 ? undefined : unclaimed.splice(index, 1)[0]?.id;
  });
}

export function toolMessageOf({ messages }: GraphState, callId?: string): Message | undefined {
  if (!callId || !Array.isArray(messages)) return undefined;
  return messages.findLast(({ tool_call_id }) => tool_call_id === callId);
}
