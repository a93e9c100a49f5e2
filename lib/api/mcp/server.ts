import {
  type CallToolResult,
  type Tool as ListedTool,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import type { PresentedEscalation } from "../../escalations/present";
import { withoutSecrets } from "../../evidence/secrets";
import { toProblem } from "../../platform/failure";
import type { JsonObject } from "../../platform/json/value";
import { singleton } from "../../platform/singleton";
import { INSTRUCTIONS } from "./descriptions";
import { type Caller, describeEscalation, TOOLS, type Tool, type ToolReply } from "./tools";

/** Without references or lists of types, which several model providers refuse in a tool. */
function plainSchema(schema: z.ZodType): ListedTool["inputSchema"] {
  const { $defs = {}, ...root } = z.toJSONSchema(schema, { io: "input" });
  const text = JSON.stringify(root, (_key, value) => {
    if (!value?.$ref) return value;
    const { $ref, ...own } = value;
    return { ...$defs[$ref.split("/").at(-1)], ...own, type: "object" };
  });
  return JSON.parse(text);
}

const listing = singleton("mcpTools", (): ListedTool[] =>
  TOOLS.map(({ name, description, input, readOnly = false }) => ({
    name,
    description,
    inputSchema: plainSchema(input),
    annotations: { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false },
  })),
);

/** Arguments stay in the text, where numbers keep their digits. Some hosts show only one form. */
function resultOf({ text, escalations }: ToolReply): CallToolResult {
  const summaries = escalations?.map(({ id, url, status, decision }) => {
    return { id, url, status, verdict: decision?.verdict, answers: decision?.answers };
  });
  const structuredContent = summaries && { message: text, escalations: summaries };
  return { content: [{ type: "text", text }], structuredContent };
}

/** A refusal is a result, so that the model reads it and can fix its request. */
async function callTool(tool: Tool, caller: Caller, sent: JsonObject): Promise<CallToolResult> {
  try {
    return resultOf(await tool.call(caller, sent));
  } catch (error) {
    const { code, message, extras } = toProblem(error);
    const inTheWay =
      extras.escalation && describeEscalation(extras.escalation as PresentedEscalation);
    const text = [`${code}: ${withoutSecrets(message)}`, inTheWay].filter(Boolean).join("\n\n");
    return { content: [{ type: "text", text }], isError: true };
  }
}

/** A server for one request. `sent` is its tool arguments, with every digit. */
export function createMcpServer(caller: Caller, sent: JsonObject): Server {
  const server = new Server(
    { name: "holdpoint", version: manifest.version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler("tools/list", () => ({ tools: listing() }));
  server.setRequestHandler("tools/call", ({ params }) => {
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (tool) return callTool(tool, caller, sent);
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${params.name}.`);
  });
  return server;
}
