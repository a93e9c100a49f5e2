import { Command, MemorySaver } from "@langchain/langgraph";
import * as agents from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import * as ai from "ai";
import * as ai6 from "ai-6";
import { MockLanguageModelV3 } from "ai-6/test";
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

function refundingAgent(settings = {}) {
  const refund = { name: "refund", description: "", parameters: schema, needsApproval: true };
  const tools = [agents.tool({ ...refund, execute, ...settings })];
  return new agents.Agent({ name: "Billing", model: scriptedModel(false), tools });
}

/** Its call has the same id as one of the inner agent's. */
function delegatingAgent(inner, settings = {}) {
  const call = functionCall("billing", { input: "Refund." }, { callId: "call_1" });
  const model = new ScriptedModel([[call], [assistantMessage("Done.")]]);
  const tools = [inner.asTool({ toolName: "billing", toolDescription: "", ...settings })];
  return new agents.Agent({ name: "Desk", model, tools });
}

async function runOpenAiAgent(holdpoint, agent) {
  let result = await agents.run(agent, "Refund.");
  while (result.interruptions.length > 0) {
    const state = await agents.RunState.fromString(agent, result.state.toString());
    const resume = () => agents.run(agent, state);
    result = await agentsAdapter.resumeApprovals(holdpoint, state, { ...options, resume });
  }
}

const FRAMEWORKS = {
  async "Vercel AI SDK 7"(holdpoint) {
    const tools = { refund: ai.tool({ inputSchema: schema, execute }) };
    const toolApproval = { refund: "user-approval" };
    const generate = (messages) =>
      ai.generateText({ model: aiModel, tools, toolApproval, messages });
    const messages = [{ role: "user", content: "Refund." }];
    messages.push(...(await generate(messages)).responseMessages);
    const resume = (answers) => generate([...messages, answers]);
    await aiAdapter.resumeApprovals(holdpoint, messages, { ...options, resume });
  },
  async "Vercel AI SDK 6"(holdpoint) {
    const model = new MockLanguageModelV3({ doGenerate: (call) => aiModel.doGenerate(call) });
    const tools = { refund: ai6.tool({ inputSchema: schema, needsApproval: true, execute }) };
    const generate = (messages) => ai6.generateText({ model, tools, messages });
    const messages = [{ role: "user", content: "Refund." }];
    messages.push(...(await generate(messages)).response.messages);
    const resume = (answers) => generate([...messages, answers]);
    await aiAdapter.resumeApprovals(holdpoint, messages, { ...options, resume });
  },
  "OpenAI Agents": (holdpoint) => runOpenAiAgent(holdpoint, refundingAgent()),
  "OpenAI Agents, inside asTool": (holdpoint) =>
    runOpenAiAgent(holdpoint, delegatingAgent(refundingAgent())),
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

/** Approves each round of this many calls, and returns every call's result. */
async function resultsOf(runAgent, rounds = [2]) {
  const { variables, pending, answer, list } = await openConsole();
  const holdpoint = new Holdpoint({ url: variables.HOLDPOINT_URL, key: variables.HOLDPOINT_KEY });
  const running = runAgent(holdpoint);
  for (const count of rounds) {
    for (const { id, goal } of await Promise.race([pending(count), running])) {
      expect(goal).toBe("Settle it");
      await answer(id, APPROVE);
    }
  }
  await running;
  const results = (await list()).map(({ action, result }) => [
    action.arguments.order ?? action.tool,
    result?.status ?? "unknown",
  ]);
  return Object.fromEntries(results);
}

test.each(Object.keys(FRAMEWORKS))("%s: each call gets its own result", async (name) => {
  expect(await resultsOf(FRAMEWORKS[name])).toEqual({ 812: "succeeded", 813: "failed" });
});

test.each([
  { wording: "the usual", settings: {} },
  { wording: "its own", settings: { timeoutErrorFunction: () => "Still busy." } },
])(
  "OpenAI Agents: a timeout in $wording words leaves the outcome unknown",
  async ({ settings }) => {
    const agent = refundingAgent({
      ...settings,
      timeoutMs: 1000,
      execute: ({ order }) => (order === 813 ? new Promise(() => {}) : "Refunded."),
    });
    const results = await resultsOf((holdpoint) => runOpenAiAgent(holdpoint, agent));
    expect(results).toEqual({ 812: "succeeded", 813: "unknown" });
  },
);

test("OpenAI Agents: a call that a guardrail stops has failed", async () => {
  const run = async () => ({ behavior: { type: "rejectContent", message: "Not today." } });
  const agent = refundingAgent({ inputGuardrails: [{ name: "closed", run }] });
  const results = await resultsOf((holdpoint) => runOpenAiAgent(holdpoint, agent));
  expect(results).toEqual({ 812: "failed", 813: "failed" });
});

test("OpenAI Agents: an approved agent that stops for its own approvals has a result", async () => {
  const agent = delegatingAgent(refundingAgent(), { needsApproval: true });
  const results = await resultsOf((holdpoint) => runOpenAiAgent(holdpoint, agent), [1, 2]);
  expect(results).toEqual({ billing: "succeeded", 812: "succeeded", 813: "failed" });
});
