import type { Escalation, RaiseRequest } from "../api-types.js";
import type { CallRequest, Clearance } from "../gate.js";
import { type QuestionAsk, readGraphQuestion, WORDING_FIELDS } from "./graph-questions.js";
import type { Schema } from "./typed-answers.js";

/** One thing to put to a person, and how the graph wants to hear the decision. */
export type Ask =
  | {
      call: CallRequest;
      inMessages: boolean;
      callId?: string;
      respond(clearance: Clearance): unknown;
    }
  | QuestionAsk;

export interface Reading {
  asks: Ask[];
  /** The interrupt's resume value, from a response to each ask. */
  combine(responses: unknown[]): unknown;
}

interface ToolCall {
  name: string;
  args: unknown;
  description?: string;
}

interface Batch {
  actionRequests: ToolCall[];
  reviewConfigs: { actionName: string; allowedDecisions: string[]; argsSchema?: unknown }[];
}

interface InboxRequest {
  action_request: { action: string; args: unknown };
  config: Partial<Record<`allow_${"accept" | "edit" | "respond" | "ignore"}`, boolean>>;
  description?: string;
}

function has<Shape>(value: unknown, field: keyof Shape): value is Shape {
  return typeof value === "object" && value !== null && field in value;
}

function replyOf({ decision }: Escalation): string {
  return decision?.note ?? "";
}

const isEdited = ({ escalation }: Clearance) => escalation?.decision?.verdict === "edit";

function inWords({ name, args, description }: ToolCall): RaiseRequest {
  return { title: name, summary: description, trigger: { source: name, content: args } };
}

/** The middleware's own description repeats the arguments, which the console shows better. */
function summaryOf({ description }: ToolCall): string | undefined {
  return description?.split("\n\nTool: ")[0] || undefined;
}

function middlewareAsk(
  call: ToolCall,
  allowed: string[],
  editField: string,
  more: { schema?: unknown; callId?: string },
): Ask {
  const { name, args } = call;
  const editable = allowed.includes("edit");
  if (!allowed.includes("approve") && !editable) {
    const type = allowed.includes("respond") ? "respond" : "reject";
    return {
      question: inWords(call),
      respond: (answered: Escalation) => ({ type, message: replyOf(answered) }),
    };
  }
  return {
    call: {
      action: { tool: name, arguments: args, editable, schema: more.schema },
      summary: summaryOf(call),
    },
    inMessages: true,
    callId: more.callId,
    respond(clearance: Clearance) {
      if (clearance.status !== "go") {
        // Where neither is allowed, the middleware throws, and the tool does not run.
        const type =
          allowed.includes("respond") && !allowed.includes("reject") ? "respond" : "reject";
        return { type, message: clearance.message };
      }
      if (allowed.includes("approve") && !isEdited(clearance)) return { type: "approve" };
      return { type: "edit", [editField]: { name, args: clearance.arguments } };
    },
  };
}

function inboxAsk({ action_request: { action, args }, config, description }: InboxRequest): Ask {
  const { allow_accept, allow_edit = false, allow_respond, allow_ignore } = config;
  const ignore = { type: "ignore", args: null };
  if (!allow_accept && !allow_edit) {
    return {
      question: inWords({ name: action, args, description }),
      respond: (answered: Escalation) =>
        allow_respond ? { type: "response", args: replyOf(answered) } : ignore,
    };
  }
  return {
    call: { action: { tool: action, arguments: args, editable: allow_edit }, summary: description },
    inMessages: false,
    respond(clearance: Clearance) {
      if (clearance.status === "go") {
        const type = allow_accept && !isEdited(clearance) ? "accept" : "edit";
        return { type, args: { action, args: clearance.arguments } };
      }
      const hasWords = clearance.escalation?.decision?.note || !allow_ignore;
      if (allow_respond && hasWords) return { type: "response", args: clearance.message };
      if (allow_ignore) return ignore;
      throw new Error(`The interrupt allows no way to refuse ${action}. ${clearance.message}`);
    },
  };
}

/** A call in per-call mode lists what it allows only in the schema of its response. */
function allowedBy(schema: unknown): string[] {
  const text = JSON.stringify(schema ?? {});
  const named = ["approve", "edit", "reject", "respond"].filter((type) =>
    text.includes(`"const":"${type}"`),
  );
  return named.length > 0 ? named : ["approve", "reject"];
}

/** Tells the middleware's two formats and Agent Inbox's from a graph's own questions. */
export function readInterrupt(
  value: unknown,
  responseSchema: unknown,
  takesText: (value: unknown) => boolean,
): Reading {
  if (has<Batch>(value, "actionRequests")) {
    const asks = value.actionRequests.map((call) => {
      const config = value.reviewConfigs.find(({ actionName }) => actionName === call.name);
      return middlewareAsk(call, config?.allowedDecisions ?? [], "editedAction", {
        schema: config?.argsSchema,
      });
    });
    return { asks, combine: (decisions) => ({ decisions }) };
  }
  const listed: unknown[] = [value].flat();
  if (listed.length > 0 && listed.every((one) => has<InboxRequest>(one, "action_request"))) {
    return { asks: listed.map(inboxAsk), combine: (responses) => responses };
  }
  // One with a wording is the graph's own, which would take the middleware's rejection for a yes.
  const ask =
    has<ToolCall & { tool_call_id: string }>(value, "tool_call_id") &&
    !WORDING_FIELDS.some((name) => name in value)
      ? middlewareAsk(value, allowedBy(responseSchema), "edited_action", {
          callId: value.tool_call_id,
        })
      : readGraphQuestion(value, responseSchema as Schema | undefined, takesText(value));
  return { asks: [ask], combine: ([response]) => response };
}
