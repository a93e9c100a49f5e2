// LangChain's human-in-the-loop middleware. With a PostgreSQL address in CHECKPOINT_URL, you can
// stop it while it waits and run it again: the refund still happens once.
import { Holdpoint } from "@holdpoint/sdk";
import { resolveInterrupts } from "@holdpoint/sdk/langgraph";
import { Command } from "@langchain/langgraph";
import { createAgent, humanInTheLoopMiddleware, tool } from "langchain";
import { z } from "zod";
import { checkpointer, model } from "./scripted/langchain";

const [thread = "ticket-1", mode] = process.argv.slice(2);
const config = { configurable: { thread_id: thread } };

const refund = tool(
  ({ order, amount }) => {
    console.log(`Refunded ${amount} on order ${order}`);
    return "Refunded.";
  },
  { name: "refund", schema: z.object({ order: z.number(), amount: z.number() }) },
);
const approvals = humanInTheLoopMiddleware({
  interruptOn: { refund: true },
  interruptMode: mode === "per_call" ? mode : "batched",
});
const { graph } = createAgent({ model, tools: [refund], middleware: [approvals], checkpointer });

const hasBegun = await checkpointer.get(config);
const input = { messages: [{ role: "user", content: "Refund orders 812 and 813." }] };
const result = await resolveInterrupts(
  new Holdpoint(),
  await graph.invoke(hasBegun ? null : input, config),
  {
    run: thread,
    resume: (resume) => graph.invoke(new Command({ resume }), config),
  },
);
console.log(result.messages.at(-1)?.text);
