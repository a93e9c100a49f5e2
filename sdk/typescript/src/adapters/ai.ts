import { remarksOn, resultOf } from "../call.js";
import type { Holdpoint } from "../holdpoint.js";
import { type AdapterOptions, parkCall, resumeParked } from "./parked.js";

/** As much of the AI SDK's `ModelMessage` as is read here. */
interface Message {
  role: string;
  content: string | readonly Part[];
}

interface Part {
  type: string;
  approvalId?: string;
  toolCallId?: string;
  toolName?: string;
  input?: unknown;
  reason?: string;
  providerExecuted?: boolean;
  output?: { type: string; value?: unknown };
}

export interface ApprovalResponse {
  type: "tool-approval-response";
  approvalId: string;
  approved: boolean;
  reason?: string;
  providerExecuted?: boolean;
}

type Awaitable<Value> = Value | PromiseLike<Value>;

/** What `generateText` or `streamText` returns, in version 7 or else 6. */
type Generated =
  | { responseMessages: Awaitable<readonly Message[]> }
  | { response: Awaitable<{ messages: readonly Message[] }> };

/** In version 7, `response.messages` has only the last step, without the approved calls' results. */
async function readNewMessages(result: Generated): Promise<readonly Message[]> {
  return "responseMessages" in result ? result.responseMessages : (await result.response).messages;
}

export interface AiOptions<Result> extends AdapterOptions {
  /** Append the message to the history, and call `generateText` with that. */
  resume(message: { role: "tool"; content: ApprovalResponse[] }): Promise<Result>;
}

interface Resumed<Result> {
  result: Result;
  added: readonly Message[];
}

function partsOf(messages: readonly Message[]): Part[] {
  return messages.flatMap(({ content }) => (typeof content === "string" ? [] : content));
}

function unanswered(messages: readonly Message[]): Part[] {
  const parts = partsOf(messages);
  const responses = parts.filter(({ type }) => type === "tool-approval-response");
  const answered = new Set(responses.map(({ approvalId }) => approvalId));
  return parts.filter(
    (part) => part.type === "tool-approval-request" && !answered.has(part.approvalId),
  );
}

/** Whether the history ends in tool calls that wait for approval. */
export function awaitsApproval(messages: readonly Message[]): boolean {
  return unanswered(messages).length > 0;
}

/** Has the console decide every approval that the history waits for, then resumes it once. */
export async function resumeApprovals<Result extends Generated>(
  holdpoint: Holdpoint,
  messages: readonly Message[],
  options: AiOptions<Result>,
): Promise<Result> {
  const requests = unanswered(messages);
  if (requests.length === 0) throw new TypeError("These messages wait for no approval.");
  const parked = requests.map(async ({ approvalId = "", toolCallId, reason }) => {
    const isOwn = (type: string) => (part: Part) =>
      part.type === type && part.toolCallId === toolCallId;
    const call = partsOf(messages).findLast(isOwn("tool-call"));
    if (!call?.toolName) throw new TypeError(`The messages lack the tool call ${toolCallId}.`);
    return parkCall<ApprovalResponse, Resumed<Result>>(holdpoint, options, {
      id: approvalId,
      request: {
        action: { tool: call.toolName, arguments: call.input ?? {}, editable: false },
        summary: reason,
      },
      respond: ({ status, message, escalation }) => ({
        type: "tool-approval-response",
        approvalId,
        approved: status === "go",
        reason: status === "go" ? remarksOn(escalation) || undefined : message,
        ...(call.providerExecuted && { providerExecuted: true }),
      }),
      report({ added }) {
        const output = partsOf(added).find(isOwn("tool-result"))?.output;
        const isFailure = output && /^(error-|execution-denied)/.test(output.type);
        return output && resultOf(isFailure ? "failed" : "succeeded", output.value);
      },
    });
  });
  // All together: given only some, the AI SDK runs those and then throws.
  const resumed = await resumeParked(parked, async (content) => {
    const result = await options.resume({ role: "tool", content });
    return { result, added: await readNewMessages(result) };
  });
  return resumed.result;
}
