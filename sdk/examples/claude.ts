// Claude Agent SDK. It needs ANTHROPIC_API_KEY. Stop it while it waits and run it again with the
// session id that it printed: the refund still happens once.
import { randomUUID } from "node:crypto";
import { createSdkMcpServer, query, tool } from "@anthropic-ai/claude-agent-sdk";
import { Holdpoint } from "@holdpoint/sdk";
import { claudeOptions } from "@holdpoint/sdk/claude";
import { z } from "zod";

const earlier = process.argv[2];
const session = earlier ?? randomUUID();
console.log(`Session ${session}`);

const refund = tool(
  "refund",
  "Refund an order.",
  { order: z.number(), amount: z.number() },
  async ({ order, amount }) => {
    console.log(`Refunded ${amount} on order ${order}`);
    return { content: [{ type: "text", text: "Refunded." }] };
  },
);

for await (const message of query({
  prompt: earlier ? "Carry on." : "Ask me how to pay, then refund 90 on order 812.",
  options: {
    ...claudeOptions(new Holdpoint(), { run: session }),
    ...(earlier ? { resume: session } : { sessionId: session }),
    mcpServers: { shop: createSdkMcpServer({ name: "shop", tools: [refund] }) },
    tools: ["AskUserQuestion"],
    // What a setting approves never reaches the console.
    settingSources: [],
  },
})) {
  if (message.type === "result")
    console.log(message.subtype === "success" ? message.result : message.errors);
}
