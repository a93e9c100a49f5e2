import { Command, MemorySaver } from "@langchain/langgraph";
import * as agents from "@openai/agents";
import * as ai from "ai";
import * as langchain from "langchain";
import { expect, test } from "vitest";
import { z } from "zod";
import { serveApi } from "@/tests/support/api";
import { model as aiModel } from "../examples/scripted/ai";
import { model as langchainModel } from "../examples/scripted/langchain";
import { scriptedModel } from "../examples/scripted/openai-agents";
import { Holdpoint } from "../typescript/src";
import * as aiAdapter from "../typescript/src/adapters/ai";
import { resolveInterrupts } from "../typescript/src/adapters/langgraph";
import * as agentsAdapter from "../typescript/src/adapters/openai-agents";
import { APPROVE, openConsole } from "./support/console";

// Each framework catches a tool's exception, and shows it in its own way.

serveApi();

const options = { run: "ticket", details: { goal: "Settle it" } };
const schema = z.object({ order: z.number(), amount: z.number() });

async function execute({ order }) {
  if (order === 813) throw new Error("Card expired");
  return "Refunded.";
}

const FRAMEWORKS = {
  async "Vercel AI SDK"(holdpoint) {
    const tools = { refund: ai.tool({ inputSchema: schema, needsApproval: true, execute }) };
    const generate = (messages) => ai.generateText({ model: aiModel, tools, messages });
    const messages = [{ role: "user", content: "Refund." }];
    messages.push(...(await generate(messages)).response.messages);
    const resume = (answers) => generate([...messages, answers]);
    await aiAdapter.resumeApprovals(holdpoint, messages, { ...options, resume });
  },
  async "OpenAI Agents"(holdpoint) {
    const refund = { name: "refund", description: "", parameters: schema, needsApproval: true };
    const tools = [agents.tool({ ...refund, execute })];
    const agent = new agents.Agent({ name: "Billing", model: scriptedModel(false), tools });
    const { state } = await agents.run(agent, "Refund.");
    const resume = () => agents.run(agent, state);
    await agentsAdapter.resumeApprovals(holdpoint, state, { ...options, resume });
  },
  async LangChain(holdpoint) {
    const agent = langchain.createAgent({
      model: langchainModel,
      tools: [langchain.tool(execute, { name: "refund", schema })],
      middleware: [langchain.humanInTheLoopMiddleware({ interruptOn: { refund: true } })],
      checkpointer: new MemorySaver(),
    });
    const invoke = (input) => agent.invoke(input, { configurable: { thread_id: "ticket" } });
    const parked = await invoke({ messages: [{ role: "user", content: "Refund." }] });
    const resume = (values) => invoke(new Command({ resume: values }));
    await resolveInterrupts(holdpoint, parked, { ...options, resume });
  },
};

test.each(Object.keys(FRAMEWORKS))("%s: each call gets its own result", async (name) => {
  const { variables, pending, answer, list } = await openConsole();
  const holdpoint = new Holdpoint({ url: variables.HOLDPOINT_URL, key: variables.HOLDPOINT_KEY });
  const running = FRAMEWORKS[name](holdpoint);
  for (const { id } of await Promise.race([pending(2), running])) await answer(id, APPROVE);
  await running;
  const results = (await list()).map(({ action, result, goal }) => [
    action.arguments.order,
    result?.status,
    goal,
  ]);
  expect(results.sort()).toEqual([
    [812, "succeeded", "Settle it"],
    [813, "failed", "Settle it"],
  ]);
});
