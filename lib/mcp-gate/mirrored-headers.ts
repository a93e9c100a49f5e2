import { type RpcMessage, revisionOf } from "./messages";

// From 2026-07-28 on, an HTTP request repeats parts of its body in headers, for proxies to route on.

interface Schema {
  properties?: Record<string, Schema>;
  "x-mcp-header"?: string;
}

function headerValue(value: unknown): string {
  const text = String(value);
  const isPlain = /^[!-~]([\t -~]*[!-~])?$/.test(text) && !/^=\?base64\?.*\?=$/.test(text);
  return isPlain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

function argumentHeaders(schema: Schema | undefined, value: unknown): [string, string][] {
  if (!schema || value === undefined || value === null) return [];
  const name = schema["x-mcp-header"];
  if (name) return [[`mcp-param-${name}`, headerValue(value)]];
  return Object.entries(schema.properties ?? {}).flatMap(([field, inner]) =>
    argumentHeaders(inner, (value as Record<string, unknown>)[field]),
  );
}

export function mirroredHeaders(message: RpcMessage, inputSchema: unknown): Record<string, string> {
  const revision = revisionOf(message);
  const { method, params } = message;
  if (!revision || !method) return {};
  const subject = params?.name ?? params?.uri ?? params?.taskId;
  const values = method === "tools/call" ? params?.arguments : undefined;
  return {
    "mcp-protocol-version": revision,
    "mcp-method": method,
    ...(subject !== undefined && { "mcp-name": headerValue(subject) }),
    ...Object.fromEntries(argumentHeaders(inputSchema as Schema | undefined, values)),
  };
}
