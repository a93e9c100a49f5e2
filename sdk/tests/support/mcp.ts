import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as FirstClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as FirstStdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as FirstHttp } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { InMemoryTaskStore } from "@modelcontextprotocol/sdk/experimental/tasks/stores/in-memory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { onTestFinished, vi } from "vitest";

const INFO = { name: "test", version: "1" };

/** The official clients: SDK 1 speaks the 2025 revisions, and SDK 2 prefers 2026-07-28. */
export const GENERATIONS = [
  {
    name: "SDK 1",
    create: (capabilities) => new FirstClient(INFO, { capabilities }),
    elicitation: ElicitRequestSchema,
    Http: FirstHttp,
    Stdio: FirstStdio,
    callTool: (client, call, options) => client.callTool(call, undefined, options),
  },
  {
    name: "SDK 2",
    create: (capabilities) =>
      new Client(INFO, { capabilities, versionNegotiation: { mode: "auto" } }),
    elicitation: "elicitation/create",
    Http: StreamableHTTPClientTransport,
    Stdio: StdioClientTransport,
    callTool: (client, call, options) => client.callTool(call, options),
  },
];

export async function connect(generation, transport, capabilities = {}) {
  const client = generation.create(capabilities);
  onTestFinished(() => client.close());
  await client.connect(transport);

  async function call(name: string, values = {}, options = {}) {
    const result = await generation.callTool(client, { name, arguments: values }, options);
    return { ...result, text: result.content.map(({ text }) => text).join("\n") };
  }
  return { client, call };
}

export async function listenOnLoopback(handle): Promise<string> {
  const http = createServer(handle);
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => http.close().closeAllConnections());
  return `http://127.0.0.1:${http.address().port}`;
}

/** A server on SDK 1 that keeps one session over HTTP. `addTools` gives it more than a greeting. */
export async function serverWithSession(addTools = (_server) => {}) {
  const onsessionclosed = vi.fn();
  const authorizations = new Set();
  let server: McpServer;
  let transport: StreamableHTTPServerTransport;
  async function restart() {
    const capabilities = { tasks: { requests: { tools: { call: {} } } } };
    server = new McpServer(INFO, { capabilities, taskStore: new InMemoryTaskStore() });
    server.registerTool("greet", {}, () => ({ content: [{ type: "text", text: "Hello" }] }));
    addTools(server);
    transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessionclosed,
    });
    await server.connect(transport);
  }
  await restart();
  const origin = await listenOnLoopback((request, response) => {
    authorizations.add(request.headers.authorization);
    const session = request.headers["mcp-session-id"];
    if (request.url === "/moved") response.writeHead(307, { location: "/mcp" }).end();
    else if (session && session !== transport.sessionId) response.writeHead(404).end();
    else transport.handleRequest(request, response);
  });
  return {
    url: `${origin}/mcp`,
    restart,
    authorizations,
    announce: () => server.server.sendToolListChanged(),
    hasEnded: () => onsessionclosed.mock.calls.length > 0,
  };
}
