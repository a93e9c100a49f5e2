// A graph written for Agent Inbox, with two interrupts in parallel and then a question in free text.
// With a PostgreSQL address in CHECKPOINT_URL, you can stop it while it waits and run it again.
import { Holdpoint } from "@holdpoint/sdk";
import { resolveInterrupts } from "@holdpoint/sdk/langgraph";
import { Annotation, Command, interrupt, START, StateGraph } from "@langchain/langgraph";
import type { HumanInterrupt, HumanResponse } from "@langchain/langgraph/prebuilt";
import { z } from "zod";
import { checkpointer } from "./scripted/langchain";

const thread = process.argv[2] ?? "ticket-1";
const config = { configurable: { thread_id: thread } };

const refund = (order: number, amount: number) => () => {
  const request: HumanInterrupt = {
    action_request: { action: "refund", args: { order, amount } },
    config: { allow_accept: true, allow_edit: true, allow_respond: true, allow_ignore: true },
  };
  const [response] = interrupt<HumanInterrupt[], HumanResponse[]>([request]);
  if (typeof response?.args === "object" && response.args) {
    console.log(`Refunded ${response.args.args.amount} on order ${response.args.args.order}`);
  } else {
    console.log(`Not refunded: ${response?.args}`);
  }
  return {};
};

const graph = new StateGraph(Annotation.Root({ signature: Annotation<string> }))
  .addNode("first", refund(812, 90))
  .addNode("second", refund(813, 40))
  .addNode("sign", () => ({
    signature: interrupt("Who signs the reply?", { responseSchema: z.string() }),
  }))
  .addEdge(START, "first")
  .addEdge(START, "second")
  .addEdge(["first", "second"], "sign")
  .compile({ checkpointer });

const hasBegun = await checkpointer.get(config);
const result = await resolveInterrupts(
  new Holdpoint(),
  await graph.invoke(hasBegun ? null : {}, config),
  {
    run: thread,
    resume: (resume) => graph.invoke(new Command({ resume }), config),
  },
);
console.log(`Signed by ${result.signature}`);
