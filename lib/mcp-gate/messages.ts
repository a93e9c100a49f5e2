import type { Readable } from "node:stream";
import { parseJson } from "../../sdk/typescript/src/json";

export type RpcId = string | number;

export interface RpcParams {
  name?: unknown;
  arguments?: unknown;
  requestId?: RpcId;
  requestState?: unknown;
  inputResponses?: unknown;
  _meta?: Record<string, unknown>;
  [field: string]: unknown;
}

export interface ListedTool {
  name: string;
  description?: string;
  inputSchema?: unknown;
  outputSchema?: Record<string, unknown>;
}

export interface RpcResult {
  content?: unknown[];
  structuredContent?: unknown;
  isError?: boolean;
  /** A task that has begun, in the 2025 design and in the 2026 one. */
  task?: { taskId?: unknown };
  taskId?: unknown;
  /** In the 2026 design, what a finished task returned. */
  result?: RpcResult;
  resultType?: string;
  requestState?: unknown;
  protocolVersion?: string;
  tools?: ListedTool[];
}

/** A JSON-RPC message, as far as the gate reads it. The rest is carried along. */
export interface RpcMessage {
  jsonrpc: "2.0";
  id?: RpcId | null;
  method?: string;
  params?: RpcParams;
  result?: RpcResult;
  error?: { code: number; message: string };
}

/** The server behind the gate. */
export interface Upstream {
  send(message: RpcMessage): void;
  close(): Promise<void>;
}

export const INVALID_REQUEST = -32600;
const INTERNAL_ERROR = -32603;
/** What the official SDKs say of a closed connection. The call may or may not have run. */
export const NO_REPLY = -32000;

/** Every number keeps its digits. Undefined for anything but one JSON object. */
export function readMessage(text: string): RpcMessage | undefined {
  try {
    const value = parseJson(text, true);
    return value?.constructor === Object ? (value as RpcMessage) : undefined;
  } catch {
    return undefined;
  }
}

/** From 2026-07-28 on, each request names its revision. */
export function revisionOf({ params }: RpcMessage): string | undefined {
  const revision = params?._meta?.["io.modelcontextprotocol/protocolVersion"];
  return typeof revision === "string" ? revision : undefined;
}

export function errorReply(id: RpcMessage["id"], code: number, message: string): RpcMessage {
  return { jsonrpc: "2.0", id, error: { code, message } };
}

/** As an error, or a client would demand the `structuredContent` of the tool's output schema. */
export function notRunReply(request: RpcMessage, text: string): RpcMessage {
  // Such a request takes only a task or an error, and a client shows no words of a failed task.
  if (request.params?.task) return errorReply(request.id, INTERNAL_ERROR, text);
  const resultType = revisionOf(request) && "complete";
  const result = { content: [{ type: "text", text }], isError: true, resultType };
  return { jsonrpc: "2.0", id: request.id, result };
}

/** Not readline, which on some versions of Node also ends a line at U+2028 inside a string. */
export function onLines(stream: Readable, handle: (line: string) => void): void {
  let unfinished = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) handle(line);
  });
}
