import { join } from "node:path";
import { expect, test } from "vitest";
import { waysToConnect } from "@/components/agents/snippets";
import { root } from "@/scripts/run.mjs";
import { serveApi } from "@/tests/support/api";
import { openConsole } from "./support/console";
import { start, startPython } from "./support/program";

serveApi();

const programs = waysToConnect("http://console.example").flatMap(({ name, snippets }) =>
  snippets.filter(({ title }) => title === "Code").map(({ text }) => ({ name, text })),
);

function run(name: string, text: string, variables = {}) {
  if (name.includes("Python")) return startPython(["-c", text], variables);
  return start(["node", "--input-type=module", "--eval", text], variables, join(root, "sdk"));
}

test.each(programs)("the $name snippet imports what the SDK has", async ({ name, text }) => {
  const [imports] = text.split("\n\n");
  expect(imports).toContain("Holdpoint");
  await run(name, imports).finished();
});

test.each(programs.slice(0, 2))("the $name snippet runs as it is", async ({ name, text }) => {
  const { variables, answerNext } = await openConsole();
  const program = run(name, text, variables);
  await answerNext({ answers: [{ selected: ["EU"] }] });
  expect(await program.finished()).toContain("Chosen: EU");
});
