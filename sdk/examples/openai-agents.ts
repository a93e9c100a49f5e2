// OpenAI Agents. Stop it while it waits and run it again: the refund still happens once.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Holdpoint } from "@holdpoint/sdk";
import { resumeApprovals } from "@holdpoint/sdk/openai-agents";
import { Agent, RunState, run, tool } from "@openai/agents";
import { z } from "zod";
import { scriptedModel } from "./scripted/openai-agents";

const ticket = process.argv[2] ?? "ticket-1";
const file = `${ticket}.json`;
const saved = existsSync(file) ? readFileSync(file, "utf8") : undefined;
const holdpoint = new Holdpoint();

const refund = tool({
  name: "refund",
  description: "Refund an order.",
  parameters: z.object({ order: z.number(), amount: z.number() }),
  needsApproval: true,
  async execute({ order, amount }) {
    console.log(`Refunded ${amount} on order ${order}`);
    return "Refunded.";
  },
});
const agent = new Agent({ name: "Billing", model: scriptedModel(!!saved), tools: [refund] });

let result = await run(
  agent,
  saved ? await RunState.fromString(agent, saved) : "Refund orders 812 and 813.",
);
while (result.interruptions.length > 0) {
  const { state } = result;
  writeFileSync(file, state.toString());
  result = await resumeApprovals(holdpoint, state, {
    run: ticket,
    resume: () => run(agent, state),
  });
}
console.log(result.finalOutput);
