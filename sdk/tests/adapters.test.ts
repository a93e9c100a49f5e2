import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { root } from "@/scripts/run.mjs";
import { serveApi } from "@/tests/support/api";
import { createEmptyDatabase } from "@/tests/support/database";
import { APPROVE, emptyFolder, openConsole } from "./support/console";
import { onNode22, start, startPython, typescriptCommand } from "./support/program";

// Each example proposes two refunds at once, through the real framework and its scripted model.

serveApi();

const EXAMPLES = [
  { name: "Vercel AI SDK", file: "ai.ts", needsNode22: true },
  { name: "OpenAI Agents", file: "openai-agents.ts", needsNode22: true },
  { name: "LangChain", file: "langchain.ts", editable: true },
  { name: "LangChain, per call", file: "langchain.ts", mode: "per_call", editable: true },
  { name: "Agent Inbox", file: "langgraph.ts", editable: true, signs: true },
  { name: "Python LangChain", file: "langchain_agent.py", editable: true },
  {
    name: "Python LangChain, per call",
    file: "langchain_agent.py",
    mode: "per_call",
    editable: true,
  },
  { name: "Python Agent Inbox", file: "langgraph_inbox.py", editable: true, signs: true },
];

const refundsIn = (output: string) => output.match(/^Refunded .* on order .*/gm) ?? [];

async function setUp({ file, mode = "batched", needsNode22 = false }) {
  const team = await openConsole();
  const folder = await emptyFolder();
  const variables = { ...team.variables, CHECKPOINT_URL: await createEmptyDatabase() };
  const command = typescriptCommand(`sdk/examples/${file}`, "ticket", mode);
  const launch = () =>
    file.endsWith(".py")
      ? startPython([join(root, "sdk/python/examples", file), "ticket", mode], variables, folder)
      : start(needsNode22 ? onNode22(command) : command, variables, folder);
  return { ...team, launch };
}

describe.each(EXAMPLES)("$name", (example) => {
  test("parks, is killed, and a new process runs the approved call once", async () => {
    const { launch, pending, answer, answerNext, list, member, agent } = await setUp(example);
    const first = launch();
    // Parallel calls arrive in either order, and Python waits for the oldest first.
    const [approved, rejected] = await Promise.race([pending(2), first.finished()]);
    const { order, amount } = approved.action.arguments;
    expect(approved.action.editable).toBe(example.editable ?? false);
    // Decided while the first process lives, which must not use the approval up.
    const edit = `{"verdict": "edit", "arguments": {"order": ${order}, "amount": 19.50}}`;
    if (!example.editable)
      expect((await member.attempt("answer", approved.id, edit)).status).toBe(422);
    await answer(approved.id, example.editable ? edit : APPROVE);
    await expect
      .poll(async () => (await member.read(approved.id)).deliveredAt, { timeout: 30_000 })
      .toBeTruthy();
    await first.kill();
    await answer(rejected.id, { verdict: "reject", note: "Already credited" });

    const second = launch();
    if (example.signs)
      await Promise.race([answerNext({ answers: [{ text: "Ada" }] }), second.finished()]);
    const output = await second.finished();
    expect(refundsIn(first.output() + output)).toEqual([
      `Refunded ${example.editable ? 19.5 : amount} on order ${order}`,
    ]);
    expect(output).toContain("Already credited");
    if (example.signs) expect(output).toContain("Signed by Ada");
    expect(await list("?kind=approval")).toHaveLength(2);
    expect((await member.read(approved.id)).result.status).toBe("succeeded");
    expect(await agent.idsAt("/outcomes")).toEqual([]);
  });
});

test("a saved state that is resumed twice does not run its calls twice", async () => {
  const { launch, pending, answer } = await setUp({ file: "openai-agents.ts" });
  const first = launch();
  for (const { id } of await pending(2)) await answer(id, APPROVE);
  expect(refundsIn(await first.finished())).toHaveLength(2);
  const again = await launch().finished();
  expect(refundsIn(again)).toEqual([]);
  expect(again).toContain("It already ran and succeeded");
});

test.each(["langgraph.ts", "langgraph_inbox.py"])(
  "%s: a question that is returned leaves the graph parked, and is asked again",
  async (file) => {
    const { launch, configure, answerNext } = await setUp({ file });
    await configure({ capabilities: { refund: "allow" } });
    const first = launch();
    await answerNext({ verdict: "return", note: "Which reply?" });
    await expect(first.finished()).rejects.toThrow("Which reply?");
    expect(refundsIn(first.output())).toHaveLength(2);

    const second = launch();
    await answerNext({ answers: [{ text: "Ada" }] });
    expect((await second.finished()).trim()).toBe("Signed by Ada");
  },
);
