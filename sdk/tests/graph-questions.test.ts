import {
  Annotation,
  Command,
  interrupt,
  MemorySaver,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { serveApi } from "@/tests/support/api";
import { Holdpoint } from "../typescript/src";
import { resolveInterrupts } from "../typescript/src/adapters/langgraph";
// Python's tests read these too. A case without `resumes` must leave the graph parked.
import cases from "./graph-questions.json";
import { openConsole } from "./support/console";

serveApi();

async function parkGraph({ value, schema, freeText }) {
  const team = await openConsole();
  const holdpoint = new Holdpoint({
    url: team.variables.HOLDPOINT_URL,
    key: team.variables.HOLDPOINT_KEY,
  });
  const graph = new StateGraph(Annotation.Root({ heard: Annotation }))
    .addNode("ask", () => ({ heard: interrupt(value, { responseSchema: schema }) }))
    .addEdge(START, "ask")
    .compile({ checkpointer: new MemorySaver() });
  const invoke = (input) => graph.invoke(input, { configurable: { thread_id: "ticket" } });
  await invoke({});

  /** What the graph hears of this reply. */
  async function hear(reply) {
    const resume = (values) => invoke(new Command({ resume: values }));
    const resolving = resolveInterrupts(holdpoint, await invoke(null), {
      run: "ticket",
      resume,
      freeText,
    });
    return (await Promise.all([resolving, team.answerNext(reply)]))[0].heard;
  }
  return { ...team, hear };
}

test.each(cases)("a graph's own question: $name", async ({ reply, resumes, ...asked }) => {
  const { hear } = await parkGraph(asked);
  if (resumes === undefined)
    await expect(hear(reply)).rejects.toMatchObject({ code: "unanswered" });
  else expect(await hear(reply)).toEqual(resumes);
});

test("the details are part of the ask, and words that it cannot take are asked for again", async () => {
  const { hear, list } = await parkGraph({ value: { question: "Go ahead?", amount: 90 } });
  await expect(hear({ answers: [{ text: "Stop" }] })).rejects.toThrow("freeText");
  expect(await hear({ answers: [{ selected: ["No"] }] })).toBe(false);
  const asked = { title: "Go ahead?", action: { arguments: { amount: 90 } } };
  expect(await list()).toMatchObject([asked, asked]);
});

test("an answer that the graph's schema refuses is asked for again", async () => {
  const schema = z.object({ approved: z.boolean(), days: z.number().max(30) });
  const { hear } = await parkGraph({ value: "Extend it?", schema });
  const reply = (text: string) => ({ answers: [{ selected: ["Yes"] }, { text }] });
  await expect(hear(reply("90"))).rejects.toThrow("30");
  expect(await hear(reply("9"))).toEqual({ approved: true, days: 9 });
});
