import type { Readable } from "node:stream";
import { parseJson } from "../../sdk/typescript/src/json";

export type Id = string | number;

export interface Params {
  name?: unknown;
  arguments?: unknown;
  requestId?: Id;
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

export interface Result {
  content?: unknown[];
  structuredContent?: unknown;
  isError?: boolean;
  /** A task that has begun, in the 2025 design and in the 2026 one. */
  task?: { taskId?: unknown };
  taskId?: unknown;
  /** In the 2026 design, what a finished task returned. */
  result?: Result;
  resultType?: string;
  requestState?: unknown;
  protocolVersion?: string;
  tools?: ListedTool[];
}

/** A JSON-RPC message, as far as the gate reads it. The rest is carried along. */
export interface Message {
  jsonrpc: "2.0";
  id?: Id | null;
  method?: string;
  params?: Params;
  result?: Result;
  error?: { code: number; message: string };
}

/** The server behind the gate. */
export interface Upstream {
  send(message: Message): void;
  close(): Promise<void>;
}

export const INVALID_REQUEST = -32600;
const INTERNAL_ERROR = -32603;
/** What the official SDKs say of a closed connection. The call may or may not have run. */
export const NO_REPLY = -32000;

/** Every number keeps its digits. Undefined for anything but one JSON object. */
export function readMessage(text: string): Message | undefined {
  try {
    const value = parseJson(text, true);
    return value?.constructor === Object ? (value as Message) : undefined;
  } catch {
    return undefined;
  }
}

/** From 2026-07-28 on, each request names its revision. */
export function revisionOf({ params }: Message): string | undefined {
  const revision = params?._meta?.["io.modelcontextprotocol/protocolVersion"];
  return typeof revision === "string" ? revision : undefined;
}

export function errorReply(id: Message["id"], code: number, message: string): Message {
  return { jsonrpc: "2.0", id, error: { code, message } };
}

/** As an error, or a client would demand the `structuredContent` of the tool's output schema. */
export function notRunReply(request: Message, text: string): Message {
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
