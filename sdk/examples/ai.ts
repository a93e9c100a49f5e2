// Vercel AI SDK 7. Stop it while it waits and run it again: the refund still happens once.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Holdpoint } from "@holdpoint/sdk";
import { awaitsApproval, resumeApprovals } from "@holdpoint/sdk/ai";
import { generateText, isStepCount, type ModelMessage, tool } from "ai";
import { z } from "zod";
import { model } from "./scripted/ai";

const run = process.argv[2] ?? "ticket-1";
const file = `${run}.json`;
const holdpoint = new Holdpoint();

const refund = tool({
  inputSchema: z.object({ order: z.number(), amount: z.number() }),
  async execute({ order, amount }) {
    console.log(`Refunded ${amount} on order ${order}`);
    return "Refunded.";
  },
});

const messages: ModelMessage[] = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : [];

async function generate(message: ModelMessage) {
  messages.push(message);
  const result = await generateText({
    model,
    tools: { refund },
    toolApproval: { refund: "user-approval" },
    messages,
    stopWhen: isStepCount(9),
  });
  messages.push(...result.responseMessages);
  writeFileSync(file, JSON.stringify(messages));
  console.log(result.text);
  return result;
}

if (messages.length === 0) await generate({ role: "user", content: "Refund orders 812 and 813." });
while (awaitsApproval(messages)) {
  await resumeApprovals(holdpoint, messages, { run, resume: generate });
}
await generate({ role: "user", content: "What happened?" });
