// An upstream on the official SDK, for both generations: on stdio, or with a port on HTTP.
import { serve } from "@hono/node-server";
import {
  acceptedContent,
  createMcpHandler,
  fromJsonSchema,
  inputRequired,
  McpServer,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const refunds: unknown[] = [];
const say = (value: unknown) => ({ content: [{ type: "text", text: JSON.stringify(value) }] });

function build() {
  const server = new McpServer({ name: "shop", version: "1" });
  const properties = {
    amount: { type: "number" },
    region: { type: "string", "x-mcp-header": "Region" },
  };
  const inputSchema = fromJsonSchema({ type: "object", properties });
  server.registerTool("refund", { inputSchema }, (values) => {
    if (values.amount < 0) throw new Error("Negative amount");
    refunds.push(values);
    return say("Refunded");
  });
  server.registerTool("confirm", {}, ({ mcpReq }) => {
    const given = acceptedContent(mcpReq.inputResponses, "word");
    if (given) return say(given);
    const requestedSchema = { type: "object", properties: { word: { type: "string" } } };
    return inputRequired({
      inputRequests: { word: inputRequired.elicit({ message: "Sure?", requestedSchema }) },
    });
  });
  server.registerTool("ledger", {}, async ({ mcpReq }) => {
    const progressToken = mcpReq._meta?.progressToken;
    if (progressToken !== undefined) {
      await mcpReq.notify({
        method: "notifications/progress",
        params: { progressToken, progress: 1 },
      });
      // It ends only when it is cancelled.
      await new Promise((resolve) => mcpReq.signal.addEventListener("abort", resolve));
    }
    return say({ refunds, key: process.env.HOLDPOINT_KEY });
  });
  server.registerResource("policy", "shop://policy", {}, ({ href }) => ({
    contents: [{ uri: href, text: "Thirty days" }],
  }));
  return server;
}

const port = Number(process.argv[2]);
if (port) {
  const handler = createMcpHandler(build);
  const fetch = (request: Request) =>
    request.headers.get("authorization") === "Bearer shop"
      ? handler.fetch(request)
      : new Response(null, { status: 401 });
  serve({ fetch, port, hostname: "127.0.0.1" }, () => console.log("Listening"));
} else {
  serveStdio(build);
}
