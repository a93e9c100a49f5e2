// Scores grouping on labelled questions, through a real server with its default model.
import { ok } from "node:assert";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { program } from "commander";
import { startServer } from "@/tests/support/server-process";

const MODEL_PATIENCE_MS = 120_000;

const { model } = program
  .name("npx tsx bench/repeats.ts")
  .argument("<file>", "JSON Lines of {raise, label}. Equal labels are the same decision")
  .option("--model <name>", "as HOLDPOINT_MODEL", "Xenova/all-MiniLM-L6-v2")
  .parse()
  .opts<{ model: string }>();

const text = await readFile(program.args[0] ?? "", "utf8");
const lines: { raise: object; label: string }[] = text
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const server = await startServer({ HOLDPOINT_MODEL: model });
let agentKey: string;

async function send(path: string, body?: object): Promise<{ id: string; group: string | null }> {
  const response = await fetch(`${server.url}/api/v1/escalations${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${agentKey}` },
    body: JSON.stringify(body),
  });
  ok(response.ok, `The server answered ${response.status}.`);
  return response.json();
}

async function groupOf(id: string): Promise<string> {
  for (;;) {
    const { group } = await send(`/${id}`);
    if (group) return group;
    await sleep(50);
  }
}

/** Two blockers that only the model can tell are one. Blockers never group with the questions. */
async function waitForModel(): Promise<void> {
  const first = await send("", { title: "The printer is out of paper" });
  const second = await send("", { title: "The printer has run out of paper" });
  const deadline = performance.now() + MODEL_PATIENCE_MS;
  while ((await groupOf(first.id)) !== (await groupOf(second.id))) {
    ok(performance.now() < deadline, "The model did not load.");
    await sleep(250);
  }
}

/** A line joins when its group holds an earlier one, rightly if their commonest label is its own. */
function score(groups: string[]): Record<string, number> {
  const labelsIn = new Map<string, Map<string, number>>();
  let [joins, right] = [0, 0];
  for (const [index, { label }] of lines.entries()) {
    const earlier = labelsIn.get(groups[index] ?? "") ?? new Map<string, number>();
    const own = earlier.get(label) ?? 0;
    if (earlier.size > 0) joins += 1;
    // A tie goes to the label that came first.
    const [commonest] = [...earlier].sort(([, left], [, other]) => other - left)[0] ?? [];
    if (commonest === label) right += 1;
    labelsIn.set(groups[index] ?? "", earlier.set(label, own + 1));
  }
  const repeats = lines.length - new Set(lines.map(({ label }) => label)).size;
  return { joins, right, repeats, precision: right / joins, recall: right / repeats };
}

try {
  ({ agentKey } = await server.createKeys());
  if (model !== "off") await waitForModel();
  const ids: string[] = [];
  for (const { raise } of lines) ids.push((await send("", raise)).id);
  const raised = performance.now();
  await groupOf(ids.at(-1) ?? "");
  const drainSeconds = Math.round(performance.now() - raised) / 1000;
  const groups: string[] = [];
  for (const id of ids) groups.push(await groupOf(id));
  console.log({ ...score(groups), drainSeconds });
} finally {
  await server.stop();
}
